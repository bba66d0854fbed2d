"""Starting and stopping the clock on one seat's decision, and those of a table that nobody attends."""

from paizhuo.table.clock import SHORTEST_TURN_THAT_PAUSES, Clock, Quiet, runs_out_at, time_run
from paizhuo.table.model import Seat, Table, Timer
from paizhuo.times import HOUR

EXPERTS_SECONDS = 20
"""From an expert's decision opening to the normal bot's taking it. It is there for a job that is lost."""


def experts_timer(now: int) -> Timer:
    deadline = now + EXPERTS_SECONDS
    return Timer(started_at=now, bank_from=deadline, deadline=deadline, remind_at=None)


def entrants_timer(closes_at: int, now: int) -> Timer:
    """In a challenge the only deadline is its close."""
    remind_at = closes_at - HOUR if closes_at - now > 2 * HOUR else None
    return Timer(started_at=now, bank_from=closes_at, deadline=closes_at, remind_at=remind_at)


def new_timer(seat: Seat, clock: Clock, now: int) -> Timer:
    """After a pause a decision has what was left of its turn, and at least as much as a reminder gives."""
    quiet, warning = _quiet(seat, clock), clock.turn_seconds // 4
    left = seat.question.turn_left if seat.question else None
    turn = clock.turn_seconds if left is None else max(left, warning)
    allowed = turn + seat.bank
    return Timer(
        started_at=now,
        bank_from=runs_out_at(now, turn, quiet),
        deadline=runs_out_at(now, allowed, quiet),
        remind_at=runs_out_at(now, allowed - warning, quiet) if allowed > warning else None,
    )


def stop_timer(seat: Seat, clock: Clock, now: int) -> None:
    """Takes from the bank whatever the decision used of it."""
    timer = seat.timer
    if timer and now > timer.bank_from:
        left = time_run(now, timer.deadline, _quiet(seat, clock)) if now < timer.deadline else 0
        seat.bank = min(seat.bank, left)


def turn_left(seat: Seat, clock: Clock, now: int) -> int:
    """With any time that the deadline still allows from a bank that has since been voted down."""
    timer, quiet = seat.timer, _quiet(seat, clock)
    if timer is None:
        return 0
    return max(0, time_run(now, timer.bank_from, quiet), time_run(now, timer.deadline, quiet) - seat.bank)


def sleep(table: Table, now: int) -> None:
    table.asleep_since = table.asleep_since or now
    for seat in table.taken.values():
        stop_timer(seat, table.clock, now)
        seat.stop_clock()


def wake(table: Table, number: int) -> None:
    """A player who acts is back, so the bot that took over in their absence gives way."""
    seat = table.taken[number]
    if seat.is_absent:
        seat.set_orders(autoplay=False)
    seat.misses, table.asleep_since = 0, None


def _quiet(seat: Seat, clock: Clock) -> Quiet | None:
    return seat.person.quiet if seat.person and clock.turn_seconds >= SHORTEST_TURN_THAT_PAUSES else None
