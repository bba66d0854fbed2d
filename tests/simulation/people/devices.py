"""A player at a table. They may sit at several, and at each with two devices that do not confer."""

from math import inf
from typing import NamedTuple

from paizhuo.games import load_notation
from paizhuo.tiles import TILES
from paizhuo.times import DAY
from tests.games.kit import kit_for
from tests.simulation.cloud.network import Exchange
from tests.simulation.people.errands import run_errand
from tests.simulation.people.reviews import review
from tests.simulation.people.routes import ACT, EVENTS, HINT, INBOX, LEAVE, LOOK, ORDER, RECORD

MOST_IDLE_LOOKS = 300
COMES_BACK = 0.4
HANDS_OVER_THE_DEAL = 0.003


class Device:
    """Plays one seat until the table ends, the player leaves, or `silent_from` comes."""

    def __init__(self, player, table_id, silent_from):
        self.player, self.world, self.table_id = player, player.world, table_id
        self.silent_from = silent_from
        self.view, self.etag, self.heard = None, "", 0

    def run(self):
        self.play()
        if self.stored.live and self.world.now >= self.silent_from and self.world.chance(COMES_BACK):
            self.world.sleep(self.world.rng.uniform(0, self.world.rng.choice((3600, 40 * DAY))))
            self.silent_from = inf
            if self.world.chance(0.5):
                self.ask(ORDER, {"autoplay": False})
            self.play()

    def play(self):
        idle_looks = 0
        self.look()
        while self.is_at_table() and idle_looks < MOST_IDLE_LOOKS:
            if self.view["decision"] and not self.view["paused_until"]:
                idle_looks = 0
                self.answer()
            else:
                idle_looks += 1
                self.wait()
            if self.is_at_table():
                self.fidget()

    def is_at_table(self):
        view = self.view
        is_live = view and view["seat"] is not None and view["status"] in ("waiting", "playing")
        return is_live and self.world.now < self.silent_from and not self.player.is_deleted

    def ask(self, route, body=None, **more):
        return self.player.ask(route, self.table_id, body, **more)

    def look(self):
        exchange = self.ask(LOOK, headers={"If-None-Match": self.etag})
        if exchange.status != 304:
            self.view = exchange.answer if exchange.succeeded else None
            self.etag = exchange.headers["ETag"] if exchange.succeeded else ""

    def wait(self):
        if self.view["status"] == "playing" and self.world.chance(0.03):
            plan = {"cursor": self.view["cursor"], "actions": self.guesses(), "lasts": self.world.chance(0.4)}
            self.ask(ORDER, {"plan": plan})
        if not self.is_asked() or self.stored.paused_until:
            self.world.bells[self.table_id, self.player.id].wait(self.world.rng.uniform(0, 2 * self.turn))
        self.look()

    def answer(self):
        self.think()
        exchange = self.ask(ACT, answer) if (answer := self.choose()) else None
        if exchange and exchange.succeeded:
            self.view, self.etag = exchange.answer, ""
        else:
            self.look()

    def think(self):
        """Mostly for a moment; at times until about the deadline, or through several turns."""
        rng, roll = self.world.rng, self.world.rng.random()
        if roll < 0.004:
            self.world.sleep(rng.uniform(1, 4) * self.turn)
        elif roll < 0.01:
            self.world.sleep(self.turn + self.view["bank_seconds"] + rng.uniform(-2, 0.5))
        else:
            self.world.sleep(rng.expovariate(5))

    def choose(self):
        """Random play differs from the bot's, which is what lets the audit tell who played."""
        if self.world.chance(0.15) or not self.is_asked():
            hint = self.ask(HINT)
            return hint.answer if hint.succeeded else None
        table, seat = self.stored, self.view["seat"]
        kit = kit_for(table.game_id)
        pick = kit.wild_action if self.world.chance(0.04) else kit.random_action
        return {"decision": self.view["decision"]["id"], "action": pick(table.state, seat, self.world.rng)}

    def guesses(self):
        table, seat = self.stored, self.view["seat"]
        if not table.live or not table.deal.number or not table.game.hands(table.state)[seat]:
            return [{"type": "pass"}]
        return [kit_for(table.game_id).wild_action(table.state, seat, self.world.rng) for _ in range(4)]

    def fidget(self):
        chance = self.world.chance
        if chance(0.03):
            page = self.ask(EVENTS, after=self.heard if chance(0.9) else 0)
            self.heard = page.answer["cursor"] if page.succeeded else self.heard
        if chance(0.02):
            self.ask(ORDER, self.new_orders())
        if chance(0.02):
            self.player.ask(INBOX)
        if chance(HANDS_OVER_THE_DEAL) and self.view["deal"]:
            self.ask(ORDER, {"autoplay_deal": self.view["deal"]})
        if chance(0.006):
            run_errand(self.player)
        if chance(0.002):
            self.ask(RECORD)
        if chance(0.001):
            self.world.scheduler.start(review, self.player, self.table_id)
        if chance(0.0004):
            self.ask(LEAVE)

    def new_orders(self):
        rng, chance = self.world.rng, self.world.chance
        orders = {
            "win": chance(0.7),
            "forced": chance(0.3),
            "claims": rng.sample(TILES, 5) if chance(0.3) else None,
            "keep_stakes": chance(0.3),
            "easy": chance(0.3),
        }
        return {name: value for name, value in orders.items() if chance(0.5)} | {"autoplay": chance(0.05)}

    @property
    def turn(self):
        return self.view["clock"]["turn_seconds"] if self.view["status"] == "playing" else 6000

    @property
    def stored(self):
        """Stands for the player's own grasp of the rules, and for notices. The audit does not rely on it."""
        return self.world.tables[self.table_id]

    def is_asked(self):
        table = self.stored
        seat = table.players.get(self.player.id)
        return seat is not None and seat == self.view["seat"] and table.taken[seat].question is not None


class Typed(NamedTuple):
    """A legal move that was typed for a decision. `exchange` is the copy of the message last sent."""

    table_id: str
    decision: str
    action: dict
    began: float
    exchange: Exchange


class ChatDevice(Device):
    """Types its moves, in the room or in private, and gives them no decision's id."""

    def __init__(self, player, table_id, silent_from, room):
        super().__init__(player, table_id, silent_from)
        self.room = room

    def answer(self):
        self.think()
        table, seat, began = self.stored, self.view["seat"], self.world.now
        if self.is_asked():
            action = kit_for(table.game_id).random_action(table.state, seat, self.world.rng)
            notation = load_notation(table.game_id)
            text = notation.write_move(action).say(self.world.rng.choice(("en", "zh")))
            is_secret = any(verb.secret and verb.action == action["type"] for verb in notation.verbs.values())
            in_private = is_secret or table.taken[seat].question.secret or self.world.chance(0.5)
            exchange = self.player.say(text, None if in_private else self.room)
            self.world.typed.append(Typed(table.id, str(table.taken[seat].asked), action, began, exchange))
        self.look()
