"""Holds a table's moves against what its players sent and were told: none lost, doubled or made up."""

import json
from collections import defaultdict
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from paizhuo.games import NORMAL, load_bot, load_pace
from paizhuo.times import HOUR, timestamp
from tests.games.kit import unasked
from tests.simulation.cloud.faults import LATEST_LANDING
from tests.simulation.people.routes import ACT, LOOK, ORDER

PLAYER = "players, acknowledged"
UNHEARD = "players, never acknowledged"
TYPED = "players, in chat"

ANSWERS_REMEMBERED = 8
MISSES_BEFORE_AUTOPLAY = 2
EXPERTS_SECONDS = 20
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
    """`exchanges` and `typed` are those of the seat's player at this table, whose versions are `history`."""

    def __init__(self, replay, history, seat, moves, exchanges, typed, *, is_bot):
        self.replay, self.history, self.seat, self.is_bot = replay, history, seat, is_bot
        self.clocks, self.unplayed, self.moves = {each.table.clock for each in history}, list(typed), moves
        self.longest = max(each.turn_seconds for each in self.clocks) + max(
            each.bank_seconds for each in self.clocks
        )
        self.exchanges = exchanges
        self.answers = defaultdict(list)
        """The exchanges that sent each answer, by decision id and action."""
        for each in self._sent(ACT):
            self.answers[each.request.body["decision"], plain(each.request.body["action"])].append(each)
        self.orders = [Order(replay.table.orders.model_dump() | {"autoplay_deal": None}, -inf, -inf, True)]
        self.orders += filter(None, map(_order_from, self._sent(ORDER)))
        self.deadlines = dict(_deadlines_in(exchanges))
        """As the player was told them, by decision id."""
        self.restarts = [
            after.at for before, after in pairwise(history) if _restarts(before.table, after.table)
        ]
        self.authors = []
        self._misses = 0

    def start_afresh(self, at):
        """A substitute has the table's orders, whatever they gave before they left."""
        self.orders.append(Order(self.orders[0].changes, at - 2 * LATEST_LANDING - 1, at, False))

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
            if move.at > self._clock_started(move) + self.longest + LATEST_TIMEOUT:
                yield "stuck table", f"{name} came long after its deadline"
        yield from self._refused_repeats()

    def _clock_started(self, move):
        earlier = (at for at in self.restarts if at < move.at + 1 + 2 * LATEST_LANDING)
        return max([move.decision.opened_at, *earlier])

    def _sent(self, route):
        return [each for each in self.exchanges if each.request.route == route]

    def _copies(self, move):
        return self.answers.get((move.decision.id, plain(move.action)), [])

    def _refused_repeats(self):
        authored = list(zip(self.moves, self.authors, strict=True))
        sent = [move for move, by in authored if by in (PLAYER, UNHEARD)]
        maybe_sent = [move for move, by in authored if self._copies(move) or by == TYPED]
        for move in sent:
            later = maybe_sent[maybe_sent.index(move) + 1 :][:ANSWERS_REMEMBERED]
            forgotten_at = later[-1].at if len(later) == ANSWERS_REMEMBERED else inf
            refusals = [each for each in self._copies(move) if each.status in (409, 422)]
            if refusals:
                forgotten_at = min(forgotten_at, self._seat_given_up_after(move))
            if any(each.ended < forgotten_at and not _met_a_pause(each, move) for each in refusals):
                yield "repeat refused", f"seat {self.seat}'s answer to {move.decision.id} had been played"

    def _seat_given_up_after(self, move):
        """Its receipts go with it, even if the player comes back."""
        since = (each for each in self.history if each.table.cursor > move.before.cursor)
        return next((each.at for each in since if not each.table.taken[self.seat].person), inf)

    def _author(self, move):
        """Whoever the log says played the move, if they could have."""
        copies = self._copies(move)
        is_acknowledged = any(each.succeeded for each in copies)
        if move.by is None and is_acknowledged:
            self._misses = 0
            return PLAYER
        sight = self.replay.game.sight(self.replay.options, move.before.state, self.seat)
        if self.is_bot and self.replay.table.bot_level != NORMAL:
            return self._expert_or_its_clock(move, sight)
        if self.is_bot or self.seat in move.before.left:
            return "bots" if self._is_as_bot_would(move, sight) else None
        if move.by is None:
            # A write that was kept unheard is refused if eight more answers come before its next attempt.
            is_unheard = any(each.in_doubt or each.lost_a_reply for each in copies)
            return TYPED if self._takes_a_message(move) else UNHEARD if is_unheard else None
        if move.by == "clock":
            self._miss(move.at)
            return "clocks" if self._is_as_bot_would(move, sight) and self._is_overdue(move) else None
        if move.by == "autoplay":
            is_on = True in self._values("autoplay", move.at) or move.before.deal in self._values(
                "autoplay_deal", move.at
            )
            return "autoplay" if is_on and self._is_as_bot_would(move, sight) else None
        if move.by == "easy":
            return "easy" if self._is_easy(move, sight) else None
        return "orders" if self._is_ordered(move, sight) else None

    def _expert_or_its_clock(self, move, sight):
        if self._is_as_bot_would(move, sight, self.replay.table.bot_level):
            return "experts"
        if self.replay.table.challenge:
            return None
        is_overdue = move.at >= move.decision.opened_at + EXPERTS_SECONDS
        return "experts' clocks" if is_overdue and self._is_as_bot_would(move, sight) else None

    def _is_as_bot_would(self, move, sight, level=NORMAL):
        return plain(load_bot(self.replay.game.id, level)(sight)) == plain(move.action)

    def _takes_a_message(self, move):
        """Each message that was typed accounts for one move at most."""
        for typed in self.unplayed:
            if typed.began < move.at + 1 and plain(typed.action) == plain(move.action):
                self.unplayed.remove(typed)
                return True
        return False

    def _is_overdue(self, move):
        has_had_a_turn = move.at >= move.decision.opened_at + min(each.turn_seconds for each in self.clocks)
        return has_had_a_turn and timestamp(move.at) >= self.deadlines.get(move.decision.id, "")

    def _miss(self, at):
        self._misses += 1
        if self._misses >= MISSES_BEFORE_AUTOPLAY:
            self.orders.append(Order({"autoplay": True}, at, at + 1 + 2 * LATEST_LANDING, False))

    def _is_easy(self, move, sight):
        pace = load_pace(self.replay.game.id)
        is_on = True in self._values("easy", move.at)
        return is_on and pace.easy_case(sight) and plain(pace.easy_action(sight)) == plain(move.action)

    def _is_ordered(self, move, sight):
        game, actions = self.replay.game, []
        names = [order.name for order in game.orders]
        for values in product(*(self._values(name, move.at) for name in names)):
            actions.append(unasked(game, sight, **dict(zip(names, values, strict=True))))
        if True in self._values("forced", move.at):
            actions.append(game.forced(sight))
        for plan in filter(None, (order.changes.get("plan") for order in self.orders)):
            if plan["lasts"] and self._is_earlier_in_the_deal(plan["cursor"], move):
                actions += [*plan["actions"], *load_pace(game.id).spent_plan]
            elif plan["cursor"] in move.decision.cursors:
                actions += plan["actions"]
        return plain(move.action) in map(plain, filter(None, actions))

    def _is_earlier_in_the_deal(self, cursor, move):
        return cursor <= move.before.cursor and self.replay.moments[cursor][0].deal == move.before.deal

    def _values(self, name, at):
        """What an order may have been in the second `at`: any value given by then and not surely replaced."""
        given = [order for order in self.orders if name in order.changes and order.began < at + 1]
        replaced_at = max(order.began for order in given if order.certain and order.ended < at)
        values = [order.changes[name] for order in given if order.ended >= replaced_at]
        return [value for place, value in enumerate(values) if value not in values[:place]]


def _met_a_pause(refusal, move):
    """The same answer may be played once the table resumes."""
    return refusal.answer["code"] == "paused" and refusal.began < move.at + 1


def _restarts(before, after):
    return before.asleep or before.paused_until or before.players != after.players


def _deadlines_in(exchanges):
    for each in exchanges:
        if each.request.route in (LOOK, ACT) and each.status == 200:
            decision = each.answer["decision"]
            if decision and decision["deadline"]:
                yield decision["id"], decision["deadline"]


def _order_from(exchange):
    changes = exchange.request.body
    if changes.get("autoplay") is False:
        changes = changes | {"autoplay_deal": None}
    if exchange.succeeded:
        # One for a deal that is over is passed over, and replaces nothing.
        return Order(changes, exchange.began, exchange.ended, not changes.get("autoplay_deal"))
    # Orders that moved the table on, or ended it, are refused when they are tried again.
    if exchange.in_doubt or exchange.lost_a_reply:
        return Order(changes, exchange.began, exchange.ended + LATEST_LANDING, False)
    return None
