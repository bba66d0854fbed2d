"""What people do in a club, besides playing there."""

from tests.simulation.people import routes


class Club:
    def __init__(self, founder):
        self.world, self.founder = founder.world, founder
        made = founder.ask(routes.NEW_CLUB, body={"name": "Tea house"}, headers=self.world.idempotency_key())
        self.id, self.code = (made.answer["id"], made.answer["code"]) if made.succeeded else ("none", "none")
        self.world.clubs.append(self)

    def take_in(self, player):
        return player.ask(routes.JOIN_CLUB, body={"code": self.code})

    def ask(self, who, route, body=None, about=None):
        return who.ask(
            route, body=body, path={"club_id": self.id} | ({"player_id": about.id} if about else {})
        )

    def come_and_go(self, player):
        """The player is put through some of all that can happen to a member, and mostly ends up in."""
        rng, founder = self.world.rng, self.founder
        steps = (
            lambda: self.take_in(player),
            lambda: self.ask(player, routes.LEAVE_CLUB),
            lambda: self.ask(founder, routes.REMOVE_MEMBER, about=player),
            lambda: self.ask(founder, routes.CHANGE_MEMBER, {"barred": self.world.chance(0.5)}, player),
            lambda: self.ask(founder, routes.CHANGE_MEMBER, {"admin": self.world.chance(0.7)}, player),
            lambda: self.ask(founder, routes.CHANGE_CLUB, {"name": f"Tea house {rng.randrange(9)}"}),
            self._change_code,
        )
        for step in (*rng.choices(steps, k=3), steps[0]):
            self.world.sleep(rng.uniform(0, 20))
            step()

    def _change_code(self):
        changed = self.ask(self.founder, routes.NEW_CLUB_CODE)
        self.code = changed.answer["code"] if changed.succeeded else self.code
