"""Nudging (催) whoever is due. What the nudger is answered rests only on what is public."""

from paizhuo.refusal import NotNow
from paizhuo.table.answers import not_in_play, paused
from paizhuo.table.clock import runs_out_at
from paizhuo.table.model import Table
from paizhuo.table.seating import check_seat
from paizhuo.table.stand_ins import run_on
from paizhuo.table.timers import wake
from paizhuo.table.views import waiting_for
from paizhuo.text import Text

_NOT_THAT_SEAT = Text(
    "You can nudge only someone else who is shown as due.", "只能催显示为正轮到的其他玩家。"
)
_OWN_TURN = Text("It is your own turn.", "现在轮到的是你自己。")
_ONLY_BOTS = Text("Only bots are due, and they need no nudge.", "现在只等机器人，不用催。")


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
        why = _NOT_THAT_SEAT if target is not None else _OWN_TURN if number in due else _ONLY_BOTS
        raise NotNow("nobody_to_nudge", *why)
    for seat in map(table.taken.__getitem__, others):
        if seat.person and seat.question and seat.timer and not seat.question.nudged:
            starts = runs_out_at(now, 1, seat.person.quiet) - 1
            seat.question.nudged, seat.question.nudge_at = True, starts if starts > now else None
