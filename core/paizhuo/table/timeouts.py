"""What the passing of time does to a table."""

from paizhuo.table.deals import end_table, play
from paizhuo.table.model import Table
from paizhuo.table.stand_ins import bot_move, next_untried, run_on
from paizhuo.table.timers import sleep
from paizhuo.times import DAY

LOBBY_LIFE = 7 * DAY
LONGEST_SLEEP = 30 * DAY


class ExpertLate(Exception):
    """Its job was lost, or the workers are behind."""


def due_at(table: Table, now: int) -> int | None:
    """When the table next needs settling, if nobody moves first."""
    if next_untried(table) is not None:
        return now
    proposal = table.open_proposal
    moments = [_given_up_at(table), table.paused_until, proposal.until if proposal else None]
    for seat in table.taken.values():
        if seat.question and (timer := seat.question.timer):
            moments += timer.remind_at or timer.deadline, seat.question.nudge_at
    return min(filter(None, moments), default=None)


def is_due(table: Table, now: int) -> bool:
    moment = due_at(table, now)
    return moment is not None and moment <= now


def settle(table: Table, now: int) -> None:
    """Does all that has fallen due. However late it comes, the next seat's clock starts only now."""
    if (given_up_at := _given_up_at(table)) and given_up_at <= now:
        end_table(table, None, now)
    if table.open_proposal or table.paused_until:
        _settle_with_votes(table, now)
    else:
        _settle_clocks(table, now)


def _given_up_at(table: Table) -> int | None:
    if table.status == "waiting":
        return table.created_at + LOBBY_LIFE
    if table.asleep_since is not None:
        return table.asleep_since + LONGEST_SLEEP
    return table.challenge.ends_at if table.challenge and table.live else None


def _settle_with_votes(table: Table, now: int) -> None:
    from paizhuo.table.votes.tally import run_out, tally  # Most tables never need it.

    run_out(table, now)
    shown = table.cursor, table.asleep
    _settle_clocks(table, now)
    if (table.cursor, table.asleep) != shown:  # A secret decision that was missed must move nothing.
        tally(table, now)


def _settle_clocks(table: Table, now: int) -> None:
    for number, seat in table.taken.items():
        question, timer = seat.question, seat.timer
        if not (question and timer):
            continue
        if timer.deadline <= now:
            _miss(table, number, now)
            continue
        if timer.remind_at and timer.remind_at <= now:
            timer.remind_at = None
        if question.nudge_at and question.nudge_at <= now:
            question.nudge_at = None
    run_on(table, now)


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
