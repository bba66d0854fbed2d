"""Who must agree to a proposal, and what happens when they have."""

from collections.abc import Collection

from paizhuo.table.clock import Clock
from paizhuo.table.deals import end_table
from paizhuo.table.handover import carry_on, remove_from_play
from paizhuo.table.model import OUTSIDERS, Proposal, Table, Verdict
from paizhuo.table.votes.clocks import change_clock, pause, resume
from paizhuo.table.votes.substitutes import seat_substitute

FEWEST_TO_REMOVE = 2


def voters_on(table: Table, proposal: Proposal) -> list[int]:
    """Everyone attending. A substitute needs somebody's consent, so with nobody attending all are asked."""
    people = [number for number in table.players.values() if not table.taken[number].is_program]
    attending = [number for number in people if not table.taken[number].is_absent]
    if proposal.type == "substitute":
        return attending or people
    return [number for number in attending if number != proposal.seat]


def enough_to_remove(table: Table, number: int, agreed: Collection[int]) -> bool:
    return table.taken[number].is_absent or len(agreed) >= FEWEST_TO_REMOVE


def tally(table: Table, now: int) -> None:
    """After a vote, and after anything public that can change who has one."""
    proposal = table.open_proposal
    if proposal is None:
        return
    seated = table.players.values()
    proposal.agreed = [number for number in proposal.agreed if number in seated]
    proposal.voters = voters_on(table, proposal)
    if _is_moot(table, proposal):
        close(table, "dropped", now)
    elif proposal.agreed and (not proposal.waiting_for or _is_not_bound(table, proposal)):
        close(table, "passed", now)
        _enact(table, proposal, now)


def close(table: Table, verdict: Verdict, now: int) -> None:
    if proposal := table.open_proposal:
        proposal.close(verdict, now)
        if verdict not in ("passed", "dropped"):
            table.failures = [*table.failures, (OUTSIDERS if proposal.by is None else proposal.by, now)]


def run_out(table: Table, now: int) -> None:
    """Lets a proposal lapse and a pause end, if their time has come."""
    if table.open_proposal and table.open_proposal.until <= now:
        close(table, "lapsed", now)
    if table.paused_until and table.paused_until <= now:
        resume(table, now)
        tally(table, now)


def _is_moot(table: Table, proposal: Proposal) -> bool:
    seated = table.players.values()
    if proposal.by is not None and proposal.by not in seated:
        return True
    if proposal.type == "remove" and proposal.seat is not None:
        willing = {*proposal.agreed, *proposal.voters}
        return proposal.seat not in seated or not enough_to_remove(table, proposal.seat, willing)
    return proposal.type == "resume" and not table.paused_until


def _is_not_bound(table: Table, proposal: Proposal) -> bool:
    """Someone who was away when the table paused would have had a veto, so their word alone resumes it."""
    return proposal.type == "resume" and not {*proposal.agreed} <= {*table.pause_agreed}


def _enact(table: Table, proposal: Proposal, now: int) -> None:
    if proposal.seconds:
        pause(table, now + proposal.seconds, proposal.agreed, now)
    elif proposal.clock:
        turn, bank = proposal.clock
        change_clock(table, Clock.model_construct(turn_seconds=turn, bank_seconds=bank))
    elif proposal.seat is not None:
        if proposal.person:
            seat_substitute(table, proposal.seat, proposal.person, now)
        else:
            remove_from_play(table, proposal.seat, now)
        carry_on(table, now)
    elif proposal.type == "resume":
        resume(table, now)
    else:
        table.ended_early, last = True, table.last_result
        end_table(table, table.game.cut_short(table.game_options, last) if last else None, now)
