"""Playing for somebody: bots, and a person's standing orders. They see only their seat's Sight."""

from collections.abc import Iterator
from typing import Any

from paizhuo.game import Json, Sight
from paizhuo.games import load_bot
from paizhuo.running_deal import Move
from paizhuo.table.deals import play
from paizhuo.table.model import Table
from paizhuo.table.timers import new_timer

MOST_STEPS = 400
"""Bounds the work of one call. A table with more to do says that it is due, and is carried on later."""


def run_on(table: Table, now: int) -> None:
    """Answers every decision that needs no person, and starts the clock on those that do."""
    for _ in range(MOST_STEPS):
        number = next_untried(table)
        if number is None:
            return
        seat = table.taken[number]
        question = seat.question
        if question and not answer_by_orders(table, number, now):
            question.timer = new_timer(seat, table.clock, now)


def next_untried(table: Table) -> int | None:
    """A seat whose decision no stand-in has looked at yet."""
    if table.asleep:
        return None
    return next((n for n, seat in table.taken.items() if seat.question and not seat.question.timer), None)


def answer_by_orders(table: Table, number: int, now: int) -> bool:
    """Answers the seat's open decision if its bot or its orders can, and says whether they did."""
    seat = table.taken[number]
    by, move = _ordered_move(table, number) if seat.person else (None, None)
    if move is None and (seat.bot or seat.on_autoplay):
        by, move = "autoplay", bot_move(table, number)
    if seat.orders.plan:
        seat.set_orders(plan=None)
    if move:
        play(table, move, now, by)
    return move is not None


def bot_move(table: Table, number: int) -> Move:
    """A bot's failure is our fault and no player's, so it is noted and some legal move takes its place."""
    deal = table.running
    sight = deal.sight(number)
    try:
        return deal.move(number, load_bot(table.game_id)(sight))
    except Exception as fault:
        table.faults.append(fault)
        return deal.move(number, deal.game.any_action(sight))


def _ordered_move(table: Table, number: int) -> tuple[str, Move] | tuple[None, None]:
    """If an order fails, the person is asked."""
    try:
        for by, action in _ordered_actions(table, table.sight(number)):
            if action:
                return by, table.running.move(number, action)
    except Exception as fault:
        table.faults.append(fault)
    return None, None


def _ordered_actions(table: Table, sight: Sight[Any, Any, Any]) -> Iterator[tuple[str, Json | None]]:
    """What each order would do, most binding first."""
    game, orders = table.game, table.taken[sight.seat].orders
    own = [(order, order.answer(sight, getattr(orders, order.name))) for order in game.orders]
    yield from ((order.name, action) for order, action in own if order.outranks_plans)
    yield "rules", game.routine(sight)
    if orders.plan:
        yield from (("plan", each) for each in orders.plan.actions if table.running.allows(sight.seat, each))
    yield from ((order.name, action) for order, action in own)
    if orders.forced:
        yield "forced", game.forced(sight)
