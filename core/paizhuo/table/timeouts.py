"""What the passing of time does to a table, and how one that nobody attends sleeps and wakes."""

from paizhuo.table.deals import end_table, play
from paizhuo.table.model import Table
from paizhuo.table.stand_ins import bot_move, next_untried, run_on
from paizhuo.table.timers import stop_timer
from paizhuo.times import DAY

LOBBY_LIFE = 7 * DAY
LONGEST_SLEEP = 30 * DAY


class ExpertLate(Exception):
    """Its job was lost, or the workers are behind."""


def due_at(table: Table, now: int) -> int | None:
    """When the table next needs settling, if nobody moves first."""
    if table.status == "waiting":
        return table.created_at + LOBBY_LIFE
    if table.asleep_since is not None:
        return table.asleep_since + LONGEST_SLEEP
    if next_untried(table) is not None:
        return now
    timers = [seat.timer for seat in table.taken.values()]
    moments = [timer.remind_at or timer.deadline for timer in timers if timer]
    return min([*moments, table.challenge.ends_at] if moments and table.challenge else moments, default=None)


def is_due(table: Table, now: int) -> bool:
    moment = due_at(table, now)
    return moment is not None and moment <= now


def settle(table: Table, now: int) -> None:
    """Does all that has fallen due. However late it comes, the next seat's clock starts only now."""
    has_closed = table.live and table.challenge and table.challenge.ends_at <= now
    if has_closed or ((table.status == "waiting" or table.asleep) and is_due(table, now)):
        end_table(table, None, now)
    for number, seat in table.taken.items():
        timer = seat.timer
        if timer and timer.deadline <= now:
            _miss(table, number, now)
        elif timer and timer.remind_at and timer.remind_at <= now:
            timer.remind_at = None
    run_on(table, now)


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


def _miss(table: Table, number: int, now: int) -> None:
    """A deadline spares other people a wait. With nobody to spare, the table waits instead."""
    seat = table.taken[number]
    if seat.bot:
        table.faults.append(ExpertLate())
        if table.challenge:  # Every entrant must meet the same replies, so the expert is asked again.
            seat.stop_clock()
            return
    else:
        seat.misses += 1
    if seat.is_absent:
        others = (table.taken[other] for other in table.players.values() if other != number)
        if all(other.orders.autoplay or other.is_absent for other in others):
            sleep(table, now)
            return
        seat.set_orders(autoplay=True)
    play(table, bot_move(table, number), now, by="clock")
