"""Pausing (暂停), resuming and changing the clock. None of them takes time from an open decision."""

from paizhuo.table.clock import Clock
from paizhuo.table.handover import carry_on
from paizhuo.table.model import Table
from paizhuo.table.timers import new_timer, stop_timer, turn_left


def pause(table: Table, until: int, agreed: list[int], now: int) -> None:
    table.paused_until, table.pause_agreed, table.asleep_since = until, list(agreed), None
    for seat in table.taken.values():
        if seat.person and seat.question and seat.timer:
            stop_timer(seat, table.clock, now)
            seat.question.turn_left = turn_left(seat, table.clock, now)
        seat.stop_clock()


def resume(table: Table, now: int) -> None:
    table.paused_until, table.pause_agreed = None, []
    carry_on(table, now)


def change_clock(table: Table, clock: Clock) -> None:
    """Each bank moves by as much as the table's. An open decision keeps the later of its two deadlines."""
    was, table.clock = table.clock, clock
    for seat in table.taken.values():
        if not seat.person:
            continue
        had, seat.bank = seat.bank, max(0, seat.bank + clock.bank_seconds - was.bank_seconds)
        question = seat.question
        if question and question.turn_left is not None:
            question.turn_left += max(0, clock.turn_seconds - was.turn_seconds, had - seat.bank)
        elif question and question.timer:
            anew = new_timer(seat, clock, question.timer.started_at)
            if anew.deadline > question.timer.deadline:
                question.timer = anew
