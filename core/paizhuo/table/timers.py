"""Starting and stopping the clock on one seat's decision."""

from paizhuo.table.clock import SHORTEST_TURN_THAT_PAUSES, Clock, Quiet, runs_out_at, time_run
from paizhuo.table.model import Seat, Timer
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
    quiet, allowed = _quiet(seat, clock), clock.turn_seconds + seat.bank
    return Timer(
        started_at=now,
        bank_from=runs_out_at(now, clock.turn_seconds, quiet),
        deadline=runs_out_at(now, allowed, quiet),
        remind_at=runs_out_at(now, allowed - clock.turn_seconds // 4, quiet),
    )


def stop_timer(seat: Seat, clock: Clock, now: int) -> None:
    """Takes from the bank whatever the decision used of it."""
    timer = seat.timer
    if timer and now > timer.bank_from:
        left = time_run(now, timer.deadline, _quiet(seat, clock)) if now < timer.deadline else 0
        seat.bank = min(seat.bank, left)


def _quiet(seat: Seat, clock: Clock) -> Quiet | None:
    return seat.person.quiet if seat.person and clock.turn_seconds >= SHORTEST_TURN_THAT_PAUSES else None
