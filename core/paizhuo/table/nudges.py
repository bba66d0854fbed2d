"""Nudging (催) whoever is due. What the nudger is answered rests only on what is public."""

from paizhuo.refusal import NotNow
from paizhuo.table.answers import not_in_play, paused
from paizhuo.table.clock import runs_out_at
from paizhuo.table.model import Table
from paizhuo.table.seating import check_seat
from paizhuo.table.stand_ins import run_on
from paizhuo.table.timers import wake
from paizhuo.table.views import waiting_for


def nudge(table: Table, number: int, target: int | None, now: int) -> None:
    """With no target it is for everyone who owes a decision, so a secret one can be nudged unseen."""
    if table.status != "playing":
        raise not_in_play(table)
    if table.paused_until:
        raise paused()
    if target is not None:
        check_seat(table, target)
    others = {seat for seat in table.players.values() if seat != number and target in (None, seat)}
    if table.asleep:
        wake(table, number)
        run_on(table, now)
    due = waiting_for(table)
    if not (others & {*due} if due or target is not None else others):
        raise NotNow(
            "nobody_to_nudge",
            "The table is not known to be waiting for anyone you could nudge.",
            "现在看不出在等谁，没有人可催。",
        )
    for seat in map(table.taken.__getitem__, others):
        if seat.person and seat.question and seat.timer and not seat.question.nudged:
            starts = runs_out_at(now, 1, seat.person.quiet) - 1
            seat.question.nudged, seat.question.nudge_at = True, starts if starts > now else None
