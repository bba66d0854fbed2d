"""How tables come together. Each way is a function of a world, a game's id and a variant."""

from datetime import datetime
from functools import partial
from math import inf

from paizhuo.games import load_game
from tests.games.kit import kit_for
from tests.simulation.people import routes
from tests.simulation.people.accounts import App, Player
from tests.simulation.people.challenges import EntrantsDevice, await_daily, look_at_others, open_challenge
from tests.simulation.people.clubs import Club
from tests.simulation.people.devices import ChatDevice, Device
from tests.simulation.people.errands import run_errand
from tests.simulation.people.reviews import review
from tests.simulation.people.talk import maybe_talk

NEVER_FILLS = 0.04
ALL_FALL_SILENT = 0.15
"""Only the sweep can finish such a table, or put it to sleep."""
SILENCE_COMES = (30, 90)
FALLS_SILENT = 0.05
HAS_TWO_DEVICES = 0.4
REVIEWS = 0.3
PLAYS_LIVE = 0.3
IS_DELETED_IN_PLAY = 0.03
IS_DELETED_AFTER_PLAY = 0.1
CLOSES_THE_CLUB = 0.1
WANTS_A_REMATCH = 0.2
BLOCKS_ANOTHER = 0.3
MEETS_EXPERTS = 0.3
CHALLENGES = ("open", "club's", "daily")
ENTRANTS = 4
COMES_LATE = 0.1
LEAVES_AN_ENTRY = 0.1


def by_invite(world, game_id, variant):
    """A host, guests who race for seats and change their minds, and an onlooker."""
    rng, party = world.rng, Party(world, game_id, variant)
    bots = rng.choice((0, 0, 0, 1, rng.randrange(party.seats)))
    if party.level == "expert":
        bots = rng.randrange(1, party.seats)
    host, onlooker, *guests = party.pick(party.seats - bots + 2)
    asked = party.wish | {
        "bots": bots,
        "bot_level": party.level,
        "seat": rng.randrange(party.seats),
        "public": world.chance(0.5),
        "clock": {"turn_seconds": rng.choice((15, 60, 600)), "bank_seconds": rng.choice((0, 0, 30))},
        "orders": {"forced": world.chance(0.2), "win": world.chance(0.8)},
    }
    made = host.ask(routes.CREATE, body=asked, headers=world.idempotency_key())
    if not made.succeeded or world.chance(NEVER_FILLS):
        return
    for guest in guests:
        world.scheduler.start(party.join, guest, made.answer)
    if party.silent_from == inf:
        world.scheduler.start(_watch, onlooker, made.answer["id"])
    party.play(host, made.answer["id"])


def by_quick_match(world, game_id, variant):
    """They all ask at once. One more than a table holds may come, and is then left with bots."""
    party = Party(world, game_id, variant)

    def seek(player):
        world.sleep(world.rng.uniform(0, 0.1))
        found = player.ask(routes.MATCH, body=party.wish, headers=world.idempotency_key())
        if found.succeeded:
            party.play(player, found.answer["id"])

    def block(player, other):
        world.sleep(world.rng.uniform(0, 0.1))
        player.ask(routes.BLOCK, body={"player": other.id})

    people = party.pick(party.seats + world.chance(0.3))
    for player in people:
        world.scheduler.start(seek, player)
    if world.chance(BLOCKS_ANOTHER):
        world.scheduler.start(block, *people[:2])


def in_chat(world, game_id, variant):
    """A room of one app's users. Of a variant's options, they type only the number of deals."""
    party, room = Party(world, game_id, variant), f"room {world.rng.randbytes(4).hex()}"
    app, deals = App(world), party.wish["options"].get("deals")
    app.listen()
    host, *guests = (
        Player(world, f"user {seat}", app, by_key=True) for seat in range(world.rng.randint(2, 4))
    )
    opened = host.say(f"new {game_id} clock=10m" + (f" deals={deals}" if deals else ""), room)
    if not opened.succeeded:
        return

    def join(guest):
        guest.say("join", room)
        party.play(guest, opened.answer["table"], room)

    for guest in guests:
        world.scheduler.start(join, guest)
    party.play(host, opened.answer["table"], room)


def in_a_club(world, game_id, variant):
    """The same members play two tables at once, and meanwhile come and go. Some are deleted as one ends."""
    rng, party = world.rng, Party(world, game_id, variant)
    founder, *others = people = [Player(world, f"member {seat}") for seat in range(party.seats)]
    club = Club(founder)
    wish = party.wish | {"club": club.id}
    if not all(club.take_in(each).succeeded for each in others):
        return
    asked = wish | {"clock": {"turn_seconds": 60}}
    invite = founder.ask(routes.CREATE, body=asked, headers=world.idempotency_key()).answer
    seats = [(each, each.ask(routes.JOIN, body={"code": invite["code"]})) for each in people]
    seats += [(each, each.ask(routes.MATCH, body=wish, headers=world.idempotency_key())) for each in people]

    def play_and_maybe_go(player, table_id):
        party.play(player, table_id)
        if world.chance(IS_DELETED_AFTER_PLAY):
            player.delete()
        elif player is founder and world.chance(CLOSES_THE_CLUB):
            club.ask(founder, routes.CLOSE_CLUB)

    for player, seated in seats:
        world.scheduler.start(play_and_maybe_go, player, seated.answer["id"])
    # Going would cost a player their place at a rematch, which the audit of seats knows nothing of.
    for player in Player(world, "drifter"), *rng.sample(people, 0 if party.wants_a_rematch else 2):
        world.scheduler.start(club.come_and_go, player)


def in_a_challenge(world, game_id, variant):
    """A club's, its daily one, or nobody's. They enter at once or near the close, and some leave or go."""
    rng, party, kind = world.rng, Party(world, game_id, variant), world.rng.choice(CHALLENGES)
    wish = party.wish | {"options": party.wish["options"] | load_game(game_id).one_deal}
    host, *_ = people = [Player(world, "host"), *party.pick(ENTRANTS - 1)]
    host.maybe_subscribe()
    if club := kind != "open" and Club(host):
        for each in people:
            club.take_in(each)
        world.scheduler.start(club.come_and_go, people[-1])
        wish["club"] = club.id
    if not (challenge := await_daily(club, wish) if kind == "daily" else open_challenge(host, wish)):
        return
    closes_at = datetime.fromisoformat(challenge["closes_at"]).timestamp()

    def at_about_the_close(act, *arguments):
        world.sleep(max(closes_at + rng.uniform(-2, rng.choice((1, 90))) - world.now, 0))
        act(*arguments)

    def enter(player):
        if (entered := player.ask(routes.ENTER, body={"code": challenge["code"]})).succeeded:
            if world.chance(LEAVES_AN_ENTRY):
                leave = partial(world.scheduler.start, player.ask, routes.LEAVE, entered.answer["id"])
                world.scheduler.after(rng.uniform(0, 40), leave)
            party.play(player, entered.answer["id"])
            player.ask(routes.ENTER, body={"code": challenge["code"]})
        look_at_others(player, challenge["id"])

    for player in people:
        world.scheduler.start(*[at_about_the_close] * world.chance(COMES_LATE), enter, player)
        if world.chance(IS_DELETED_AFTER_PLAY):
            world.scheduler.start(at_about_the_close, player.delete)
    if club and world.chance(CLOSES_THE_CLUB):
        world.scheduler.start(at_about_the_close, club.ask, host, routes.CLOSE_CLUB)


def closing_time(world):
    """Errands are in flight, some of them a user's very first, while a player or an app is deleted."""
    rng, app = world.rng, App(world)
    if world.chance(0.5):
        app.listen()
    people = [Player(world, "Mei"), Player(world, "by token", app)]
    people += [Player(world, f"user {number}", app, by_key=True) for number in range(4)]

    def in_a_moment(act, *arguments):
        world.sleep(rng.uniform(0, 0.6))
        act(*arguments)

    for player in people[1:3]:
        world.scheduler.start(
            in_a_moment, player.ask, routes.CREATE, None, {"game": "wushik"}, world.idempotency_key()
        )
    for player in people * 3:
        world.scheduler.start(in_a_moment, run_errand, player)
    for account in [people[0], *rng.sample(people[1:], 2), *[app] * world.chance(0.6)]:
        world.scheduler.start(in_a_moment, account.delete)


class Party:
    def __init__(self, world, game_id, variant):
        kit = kit_for(game_id)
        self.world, self.wish = world, {"game": game_id, "options": kit.all_variants[variant]}
        self.seats = load_game(game_id).seats(kit.options(variant))
        self.silent_from = (
            world.now + world.rng.uniform(*SILENCE_COMES) if world.chance(ALL_FALL_SILENT) else inf
        )
        self.level = "expert" if world.chance(MEETS_EXPERTS) else "normal"
        self.wants_a_rematch = world.chance(WANTS_A_REMATCH)

    def pick(self, how_many):
        return self.world.rng.sample(self.world.regulars, how_many)

    def join(self, guest, table):
        world, rng = self.world, self.world.rng
        world.sleep(rng.uniform(0, 0.5))
        anywhere = {"code": table["code"], "entropy": rng.randbytes(4).hex()}
        joined = guest.ask(routes.JOIN, body=anywhere | {"seat": rng.randrange(len(table["seats"]))})
        if joined.succeeded and joined.answer["status"] == "waiting" and world.chance(0.1):
            guest.ask(routes.LEAVE, table["id"])
        if guest.ask(routes.JOIN, body=anywhere).succeeded:
            self.play(guest, table["id"])

    def play(self, player, table_id, room=None, *, is_rematch=False):
        world, silent_from = self.world, self.silent_from
        if world.chance(FALLS_SILENT):
            silent_from = min(silent_from, world.now + world.rng.uniform(0, 200))
        kind = EntrantsDevice if world.tables[table_id].challenge else Device
        device = (
            ChatDevice(player, table_id, silent_from, room) if room else kind(player, table_id, silent_from)
        )
        if world.chance(HAS_TWO_DEVICES):
            world.scheduler.start(kind(player, table_id, silent_from).run)
        if world.chance(IS_DELETED_IN_PLAY):
            world.scheduler.after(world.rng.uniform(0, 100), lambda: world.scheduler.start(player.delete))
        if world.chance(PLAYS_LIVE):
            world.scheduler.start(player.open_a_socket)
        world.scheduler.start(_fill_with_bots, player, table_id, room, self.level)
        maybe_talk(player, table_id, room)
        device.run()
        if world.chance(REVIEWS):
            world.scheduler.start(review, player, table_id)
        if self.wants_a_rematch and not is_rematch and not world.tables[table_id].live:
            self._play_again(player, table_id, room)

    def _play_again(self, player, table_id, room):
        """Some ask at once. The rest find an invitation, and take it up, turn it down or let it lie."""
        world, seated = self.world, None
        if world.chance(0.5):
            seated = player.ask(routes.REMATCH, table_id)
        else:
            world.sleep(world.rng.uniform(0, 10))
            for invitation in player.ask(routes.INBOX).answer.get("invitations", [])[:1]:
                code = {"code": invitation["code"]}
                if world.chance(0.5):
                    seated = player.ask(routes.JOIN, body=code)
                elif world.chance(0.7):
                    player.ask(routes.DECLINE, path=code)
        if seated and seated.succeeded:
            self.play(player, seated.answer["id"], is_rematch=True)


def _fill_with_bots(player, table_id, room, level):
    world = player.world
    world.sleep(world.rng.uniform(3, 40))
    table = world.tables[table_id]
    if table.host is not None and table.players.get(player.id) == table.host:
        player.say(f"bots {level}", room) if room else player.ask(routes.BOTS, table_id, {"bot_level": level})


def _watch(onlooker, table_id):
    """Has no seat, so is shown a public table as a spectator, and a private one not at all."""
    looks = (routes.LOOK, routes.LOOK, routes.EVENTS, routes.RECORD, routes.HINT)
    maybe_talk(onlooker, table_id)
    for _ in range(12):
        onlooker.world.sleep(onlooker.world.rng.uniform(0, 30))
        onlooker.ask(onlooker.world.rng.choice(looks), table_id)
