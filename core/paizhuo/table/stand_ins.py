"""Playing for somebody: bots, and a person's standing orders. They see only their seat's Sight."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from paizhuo.game import Json, Sight
from paizhuo.games import NORMAL, load_bot, load_pace
from paizhuo.running_deal import Move
from paizhuo.table.deals import play
from paizhuo.table.model import Seat, Table, Timer
from paizhuo.table.plans import planned_action, spend_plan
from paizhuo.table.timers import entrants_timer, experts_timer, new_timer

MOST_STEPS = 400
"""Bounds the work of one call. A table with more to do says that it is due, and is carried on later."""


class _Ordered(NamedTuple):
    move: Move
    by: str
    case: str | None = None


def run_on(table: Table, now: int) -> None:
    """Answers every decision that needs no person or expert, and starts the clock on those that do."""
    for _ in range(MOST_STEPS):
        number = next_untried(table)
        if number is None:
            return
        seat = table.taken[number]
        question = seat.question
        if question and not answer_by_orders(table, number, now):
            question.timer, question.turn_left = _timer_for(table, seat, now), None


def next_untried(table: Table) -> int | None:
    """A seat whose decision no stand-in has looked at yet."""
    if table.asleep or table.paused_until:
        return None
    for number, seat in enumerate(table.seats):
        if seat and seat.question and not seat.question.timer:
            return number
    return None


def answer_by_orders(table: Table, number: int, now: int) -> bool:
    """Answers the seat's open decision if its bot or its orders can, and says whether they did."""
    seat = table.taken[number]
    if seat.level != NORMAL:
        return _answer_by_routine(table, number, now)
    ordered = _ordered_move(table, number) if seat.person else None
    if ordered is None and (seat.bot or seat.on_autoplay):
        ordered = _Ordered(bot_move(table, number), "autoplay")
    spend_plan(table, number, ordered.move.action if ordered and ordered.by == "plan" else None)
    if ordered:
        play(table, ordered.move, now, ordered.by, ordered.case)
    return ordered is not None


def bot_move(table: Table, number: int) -> Move:
    """A bot's failure is our fault and no player's, so it is noted and some legal move takes its place."""
    deal = table.running
    sight = deal.sight(number)
    try:
        return deal.move(number, load_bot(table.game_id)(sight))
    except Exception as fault:
        table.faults.append(fault)
        return deal.move(number, deal.game.any_action(sight))


def _timer_for(table: Table, seat: Seat, now: int) -> Timer:
    if seat.bot:
        return experts_timer(now)
    return (
        entrants_timer(table.challenge.ends_at, now) if table.challenge else new_timer(seat, table.clock, now)
    )


def _answer_by_routine(table: Table, number: int, now: int) -> bool:
    """An expert is as quick as a person with no orders. Any quicker would show that it had no choice."""
    if action := table.game.routine(table.sight(number)):
        play(table, table.running.move(number, action), now)
    return action is not None


def _ordered_move(table: Table, number: int) -> _Ordered | None:
    """If an order fails, the person is asked."""
    deal, orders = table.running, table.taken[number].orders
    if not (orders.plan or orders.forced or orders.easy) and deal.game.needs_its_player(deal.state, number):
        return None
    try:
        sight = deal.sight(number)
        for by, action in _ordered_actions(table, sight):
            if action:
                return _Ordered(deal.move(number, action), by)
        if orders.easy and (case := load_pace(table.game_id).easy_case(sight)):
            return _Ordered(deal.move(number, load_pace(table.game_id).easy_action(sight)), "easy", case)
    except Exception as fault:
        table.faults.append(fault)
    return None


def _ordered_actions(table: Table, sight: Sight[Any, Any, Any]) -> Iterator[tuple[str, Json | None]]:
    """What each order would do, most binding first."""
    game, orders = table.game, table.taken[sight.seat].orders
    own = [(order, order.answer(sight, getattr(orders, order.name))) for order in game.orders]
    yield from ((order.name, action) for order, action in own if order.outranks_plans)
    yield "rules", game.routine(sight)
    yield "plan", planned_action(table, sight)
    yield from ((order.name, action) for order, action in own)
    if orders.forced and not game.haste_tells(sight):
        yield "forced", game.forced(sight)
