"""Holds a table's moves against what its players sent and were told: none lost, doubled or made up."""

import json
from collections import defaultdict
from itertools import product
from math import inf
from typing import NamedTuple

from paizhuo.games import load_bot
from paizhuo.times import HOUR, timestamp
from tests.games.kit import unasked
from tests.simulation.faults import LATEST_LANDING
from tests.simulation.players import ACT, LEAVE, LOOK, ORDER

PLAYER = "players, acknowledged"
UNHEARD = "players, never acknowledged"

ANSWERS_REMEMBERED = 8
MISSES_BEFORE_AUTOPLAY = 2
LATEST_TIMEOUT = HOUR
"""Time enough for any run of late sweeps, outages and lag."""


class Order(NamedTuple):
    """Orders that were, or may have been, taken at some moment from `began` to `ended`."""

    changes: dict
    began: float
    ended: float
    certain: bool


def plain(action):
    """The same for the same action, however it is written."""
    given = {name: value for name, value in action.items() if value is not False}
    lists = {name: sorted(map(_text, value)) for name, value in given.items() if isinstance(value, list)}
    return _text(given | lists)


def _text(value):
    return json.dumps(value, sort_keys=True)


class SeatAudit:
    """`exchanges` are those of the seat's player at this table, and `asked` is the request that opened it."""

    def __init__(self, replay, asked, seat, exchanges, *, is_bot):
        self.replay, self.clock, self.seat, self.is_bot = replay, asked["clock"], seat, is_bot
        self.moves = [move for move in replay.moves if move.seat == seat]
        self.exchanges = exchanges
        self.answers = defaultdict(list)
        """The exchanges that sent each answer, by decision id and action."""
        for each in self._sent(ACT):
            self.answers[each.request.body["decision"], plain(each.request.body["action"])].append(each)
        defaults = {"claims": None, "keep_stakes": False, "autoplay": False}
        self.orders = [Order(defaults | asked["orders"], -inf, -inf, True)]
        self.orders += filter(None, map(_order_from, self._sent(ORDER)))
        self.deadlines = dict(_deadlines_in(exchanges))
        """As the player was told them, by decision id."""
        self.authors = []
        self._misses = 0

    def findings(self):
        played = {(move.decision.id, plain(move.action)) for move in self.moves}
        for answer, copies in self.answers.items():
            if answer not in played and any(each.succeeded for each in copies):
                yield "lost move", f"seat {self.seat} was told that {answer} was played"
        for move in self.moves:
            self.authors.append(self._author(move))
            name = f"seat {self.seat}'s answer to decision {move.decision.id}, {move.action},"
            if self.authors[-1] is None:
                yield "move by nobody", f"{name} came from no player, order, bot or clock"
            if move.at > move.decision.opened_at + sum(self.clock.values()) + LATEST_TIMEOUT:
                yield "stuck table", f"{name} came long after its deadline"
        yield from self._refused_repeats()
        if self.seat in self.replay.last.left and not self._sent(LEAVE):
            yield "move by nobody", f"seat {self.seat} left without asking to"

    def _sent(self, route):
        return [each for each in self.exchanges if each.request.route == route]

    def _copies(self, move):
        return self.answers.get((move.decision.id, plain(move.action)), [])

    def _refused_repeats(self):
        sent = [move for move, by in zip(self.moves, self.authors, strict=True) if by in (PLAYER, UNHEARD)]
        maybe_sent = [move for move in self.moves if self._copies(move)]
        for move in sent:
            later = maybe_sent[maybe_sent.index(move) + 1 :][:ANSWERS_REMEMBERED]
            forgotten_at = later[-1].at if len(later) == ANSWERS_REMEMBERED else inf
            if any(each.status in (409, 422) and each.ended < forgotten_at for each in self._copies(move)):
                yield "repeat refused", f"seat {self.seat}'s answer to {move.decision.id} had been played"

    def _author(self, move):
        """Of those who could have played the move, the one that is surest."""
        copies = self._copies(move)
        if any(each.succeeded for each in copies):
            self._misses = 0
            return PLAYER
        game, action = self.replay.game, plain(move.action)
        sight = game.sight(self.replay.options, move.before.state, self.seat)
        as_bot_would = plain(load_bot(game.id)(sight)) == action
        if self.is_bot or self.seat in move.before.left:
            if as_bot_would:
                return "bots"
        elif as_bot_would and self._is_overdue(move):
            self._miss(move.at)
            return "clocks"
        elif (as_bot_would and True in self._values("autoplay", move.at)) or self._is_ordered(move, sight):
            return "orders"
        # A write that was kept unheard is refused if eight more answers come before its next attempt.
        return UNHEARD if any(each.in_doubt or each.lost_a_reply for each in copies) else None

    def _is_overdue(self, move):
        has_had_a_turn = move.at >= move.decision.opened_at + self.clock["turn_seconds"]
        return has_had_a_turn and timestamp(move.at) >= self.deadlines.get(move.decision.id, "")

    def _miss(self, at):
        self._misses += 1
        if self._misses >= MISSES_BEFORE_AUTOPLAY:
            self.orders.append(Order({"autoplay": True}, at, at + 1 + 2 * LATEST_LANDING, False))

    def _is_ordered(self, move, sight):
        game, actions = self.replay.game, []
        names = [order.name for order in game.orders]
        for values in product(*(self._values(name, move.at) for name in names)):
            actions.append(unasked(game, sight, **dict(zip(names, values, strict=True))))
        if True in self._values("forced", move.at):
            actions.append(game.forced(sight))
        for order in self.orders:
            if (plan := order.changes.get("plan")) and plan["cursor"] in move.decision.cursors:
                actions += plan["actions"]
        return plain(move.action) in map(plain, filter(None, actions))

    def _values(self, name, at):
        """What an order may have been in the second `at`: any value given by then and not surely replaced."""
        given = [order for order in self.orders if name in order.changes and order.began < at + 1]
        replaced_at = max(order.began for order in given if order.certain and order.ended < at)
        values = [order.changes[name] for order in given if order.ended >= replaced_at]
        return [value for place, value in enumerate(values) if value not in values[:place]]


def _deadlines_in(exchanges):
    for each in exchanges:
        if each.request.route in (LOOK, ACT) and each.status == 200:
            decision = each.answer["decision"]
            if decision and decision["deadline"]:
                yield decision["id"], decision["deadline"]


def _order_from(exchange):
    if exchange.succeeded:
        return Order(exchange.request.body, exchange.began, exchange.ended, True)
    # Orders that moved the table on, or ended it, are refused when they are tried again.
    if exchange.in_doubt or exchange.lost_a_reply:
        return Order(exchange.request.body, exchange.began, exchange.ended + LATEST_LANDING, False)
    return None
