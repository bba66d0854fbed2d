"""A table whose players keep proposing and voting, while outsiders ask for its seats."""

from tests.simulation.people import routes
from tests.simulation.people.accounts import Player
from tests.simulation.people.parties import Party

TURNS = (15, 30, 60)
AGREES = 0.88
IGNORES = 0.06
HAS_A_NUISANCE = 0.3
LEAVES = 0.01
MOST_ROUNDS = 150
KINDS = {"pause": 6, "clock": 3, "remove": 2, "end": 0.3, "resume": 0.5}


def by_vote(world, game_id, variant):
    """Its people sit nowhere else, and at least one seat is a bot's."""
    rng, party = world.rng, Party(world, game_id, variant)
    party.wants_a_rematch = False
    bots = rng.randint(1, max(1, party.seats - 3))
    host, *guests = people = [Player(world, f"voter {number}") for number in range(party.seats - bots + 1)]
    outsiders = [Player(world, f"outsider {number}") for number in range(2)]
    for player in *people, *outsiders:
        player.maybe_subscribe()
    clock = {"turn_seconds": rng.choice(TURNS), "bank_seconds": rng.choice((0, 30))}
    asked = party.wish | {"bots": bots, "bot_level": party.level, "public": world.chance(0.3), "clock": clock}
    made = host.ask(routes.CREATE, body=asked, headers=world.idempotency_key())
    if not made.succeeded:
        return
    for guest in guests:
        world.scheduler.start(party.join, guest, made.answer)
    world.scheduler.start(_arrange, host, made.answer)
    nuisance = world.chance(HAS_A_NUISANCE) and rng.choice(people)
    for player in *people, *outsiders:
        kind = Nuisance if player is nuisance else Voter
        world.scheduler.start(kind(player, party, made.answer).run)
    party.play(host, made.answer["id"])


def _arrange(host, table):
    """Races the guests as they sit down."""
    world, seats = host.world, range(len(table["seats"]))
    for _ in range(3):
        world.sleep(world.rng.uniform(0, 0.2))
        host.ask(routes.SWAP, table["id"], {"swap": world.rng.sample(seats, 2)}, world.idempotency_key())
        guests = [each for each in world.tables[table["id"]].players.items() if each[0] != host.id]
        if guests and world.chance(0.2):
            player_id, seat = world.rng.choice(guests)
            host.ask(routes.REMOVE, path={"table_id": table["id"], "seat": str(seat)}, player=player_id)


class Voter:
    """It leaves the cards to the player's devices. Without a seat, it asks for one and tries to look."""

    def __init__(self, player, party, table):
        self.player, self.party, self.world = player, party, player.world
        self.table_id, self.code = table["id"], table["code"]
        self.has_asked = False

    @property
    def stored(self):
        return self.world.tables[self.table_id]

    def ask(self, route, body=None):
        key = self.world.idempotency_key() if self.world.chance(0.7) else None
        return self.player.ask(route, self.table_id, body, key)

    def run(self):
        for _ in range(MOST_ROUNDS):
            self.world.sleep(self.world.rng.expovariate(1 / 3))
            if not self.stored.live or self.player.is_deleted:
                return
            if self.player.id not in self.stored.players:
                self.from_outside()
            elif self.has_asked:
                self.has_asked = False
                self.world.scheduler.start(self.party.play, self.player, self.table_id)
            elif self.world.now < self.party.silent_from:
                self.at_the_table()

    def from_outside(self):
        rng, chance = self.world.rng, self.world.chance
        if chance(0.1):
            self.has_asked = True
            seat = rng.choice((None, rng.randrange(len(self.stored.seats))))
            self.ask(routes.PROPOSE, {"type": "substitute", "code": self.code, "seat": seat})
        if self.stored.is_asked_by(self.player.id) and chance(0.3):
            self.ask(rng.choice((routes.LOOK, routes.EVENTS, routes.HINT)))
            self.vote(agree=chance(0.9))

    def at_the_table(self):
        table, chance = self.stored, self.world.chance
        if table.open_proposal:
            self.consider(table.open_proposal)
        elif table.paused_until and chance(0.3):
            self.ask(routes.PROPOSE, {"type": "resume"})
        elif chance(0.12):
            self.propose()
        if chance(0.05):
            self.ask(routes.NUDGE, {})
        if chance(LEAVES):
            self.ask(routes.LEAVE)

    def consider(self, proposal):
        """Some wait for the moment at which it lapses, or at which somebody's time runs out."""
        world, table = self.world, self.stored
        if table.players[self.player.id] in proposal.agreed:
            return
        if world.chance(IGNORES):
            deadlines = [seat.timer.deadline for seat in table.taken.values() if seat.timer]
            moment = world.rng.choice([proposal.until, *deadlines])
            world.sleep(max(0, moment - world.now + world.rng.uniform(-0.5, 0.5)))
        self.vote(world.chance(AGREES), proposal)

    def vote(self, agree, proposal=None):
        self.ask(routes.VOTE, {"proposal": str((proposal or self.stored.proposal).number), "agree": agree})

    def propose(self):
        rng = self.world.rng
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        terms = {
            "pause": {"seconds": rng.choice((5, 40, 200))},
            "clock": {"clock": {"turn_seconds": rng.choice(TURNS), "bank_seconds": rng.choice((0, 30))}},
            "remove": {"seat": rng.randrange(len(self.stored.seats))},
        }
        self.ask(routes.PROPOSE, {"type": kind, **terms.get(kind, {})})


class Nuisance(Voter):
    """Refuses to resume, and takes the one place for a proposal whenever it is free."""

    def at_the_table(self):
        if (proposal := self.stored.open_proposal) is None:
            self.ask(routes.PROPOSE, {"type": "pause", "seconds": 200})
        elif proposal.type == "resume" or self.stored.players[self.player.id] == proposal.by:
            self.vote(False, proposal)
        else:
            self.consider(proposal)
