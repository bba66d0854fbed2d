"""Opening a challenge, and what its entrants do there."""

from random import Random

from paizhuo.times import DAY, HOUR
from paizhuo_api.service.challenges.daily import STOPS_AFTER
from tests.games.kit import kit_for
from tests.simulation.people import routes
from tests.simulation.people.devices import Device

OPEN_FOR = (90, HOUR, 3 * HOUR, DAY, DAY)
PLAYS_BY_ROTE = 0.7
LETS_THE_DAILY_LAPSE = 0.05


def open_challenge(host, wish):
    asked = wish | {"open_seconds": host.world.rng.choice(OPEN_FOR)}
    made = host.ask(routes.NEW_CHALLENGE, body=asked, headers=host.world.idempotency_key())
    return made.answer if made.succeeded else None


def await_daily(club, wish):
    """The first one, once it has opened."""
    world, founder = club.world, club.founder
    club.ask(founder, routes.CHANGE_CLUB, {"rules": {wish["game"]: {"options": wish["options"]}}})
    club.ask(founder, routes.SET_DAILY, {"game": wish["game"], "hour": 1})
    days = STOPS_AFTER + 3 if world.chance(LETS_THE_DAILY_LAPSE) else world.rng.uniform(0, 1.5)
    world.scheduler.after(days * DAY, lambda: world.scheduler.start(club.ask, founder, routes.END_DAILY))
    world.sleep(HOUR + 600)
    return next(iter(club.ask(founder, routes.CLUB_CHALLENGES).answer.get("challenges", [])), None)


def look_at_others(player, challenge_id):
    player.ask(routes.RANKING, path={"challenge_id": challenge_id})
    number = str(player.world.rng.randrange(3))
    player.ask(routes.ENTRY_REPLAY, path={"challenge_id": challenge_id, "number": number})


class EntrantsDevice(Device):
    """Most play by rote, and so make the same moves as each other."""

    def __init__(self, player, table_id, silent_from):
        super().__init__(player, table_id, silent_from)
        self.by_rote = self.world.chance(PLAYS_BY_ROTE)

    def choose(self):
        if not (self.by_rote and self.is_asked()):
            return super().choose()
        table, seat = self.stored, self.view["seat"]
        decision = str(table.taken[seat].asked)
        action = kit_for(table.game_id).random_action(table.state, seat, Random(decision))
        return {"decision": decision, "action": action}

    def fidget(self):
        if self.world.chance(0.1):
            look_at_others(self.player, self.stored.challenge.id)
        super().fidget()

    @property
    def turn(self):
        """The only deadline is the close."""
        return max(self.stored.challenge.ends_at - self.world.now, 2)
