"""Making a proposal (提议), and voting on it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from paizhuo.reading import Input
from paizhuo.refusal import NotNow, NotYours, Refusal
from paizhuo.table.answers import as_text, table_over
from paizhuo.table.clock import Clock
from paizhuo.table.model import OUTSIDERS, Person, Proposal, Table
from paizhuo.table.seating import SeatNumber, check_not_removed, check_room_to_remember, check_seat
from paizhuo.table.stand_ins import run_on
from paizhuo.table.timers import wake
from paizhuo.table.votes.substitutes import seat_to_ask_for
from paizhuo.table.votes.tally import close, enough_to_remove, tally, voters_on
from paizhuo.times import DAY, MINUTE

LONGEST_PAUSE = 30 * DAY
MOST_FAILURES = 5
"""Of one seat's proposals in one turn's time, so that nobody can hold the one place for a proposal."""
REPEAT_WITHIN = MINUTE


class ProposePause(Input):
    """Stop play and the clocks. At a paused table it sets a new end."""

    type: Literal["pause"]
    seconds: int = Field(ge=1, le=LONGEST_PAUSE, description="Counted from when it passes.")


class ProposeResume(Input):
    """End a pause early."""

    type: Literal["resume"]


class ProposeEnd(Input):
    """End the match now, with the scores of its finished deals."""

    type: Literal["end"]


class ProposeClock(Input):
    """Change the clock. What `clock` leaves out stays as it is."""

    type: Literal["clock"]
    clock: Clock


class ProposeRemoval(Input):
    """Give a player's seat to a bot. They cannot come back."""

    type: Literal["remove"]
    seat: SeatNumber


class ProposeSubstitute(Input):
    """Ask for a bot's seat, or for the one that you left."""

    type: Literal["substitute"]
    code: str = Field(max_length=32, description="The table's invite code.")
    seat: SeatNumber | None = Field(default=None, description="The first that is open to you if left out.")


ByPlayer = ProposePause | ProposeResume | ProposeEnd | ProposeClock | ProposeRemoval
NewProposal = Annotated[ByPlayer | ProposeSubstitute, Field(discriminator="type")]


class Vote(Input):
    proposal: Annotated[str, Field(max_length=32), BeforeValidator(as_text)]
    agree: bool = Field(description="False from whoever made the proposal withdraws it.")


def propose(table: Table, number: int, asked: ByPlayer, now: int) -> None:
    """To propose what is on the table already is to agree to it."""
    proposal, latest = _drafted(table, number, asked, now), table.proposal
    if latest and latest.terms == proposal.terms:
        if latest.outcome is None:
            return vote(table, number, Vote(proposal=str(latest.number), agree=True), now)
        if latest.outcome == "passed" and number in latest.agreed and now < latest.until + REPEAT_WITHIN:
            return None
    _check_in_play(table)
    if table.taken[number].is_program:
        raise _no_vote_for_programs()
    _check_terms(table, proposal)
    _attend(table, number, now)
    return _open(table, proposal, now)


def ask_for_seat(table: Table, person: Person, wanted: int | None, now: int) -> bool:
    """Says whether this is a new request."""
    if (held := table.players.get(person.id)) is not None:
        if table.taken[held].since and wanted in (None, held):
            return False
        raise NotNow("already_seated", "You have a seat at this table already.", "你已经在这桌了。")
    check_not_removed(table, person.id)
    _check_in_play(table)
    latest = table.open_proposal
    if latest and table.is_asked_by(person.id) and wanted in (None, latest.seat):
        return False
    seat = seat_to_ask_for(table, person.id, wanted)
    check_room_to_remember(table)
    _open(table, _blank(table, "substitute", now).model_copy(update={"person": person, "seat": seat}), now)
    return True


def vote(table: Table, number: int, sent: Vote, now: int) -> None:
    """A yes can be taken back while the proposal is open, and one no closes it."""
    proposal, seat = _latest(table, sent), table.taken[number]
    if proposal.outcome:
        if number in proposal.agreed if sent.agree else number == proposal.refused_by:
            return
        raise _closed()
    if proposal.type == "remove" and number == proposal.seat:
        raise NotYours("no_vote", "The others decide on your seat.", "是否请你离桌由其他人表决。")
    if number not in (proposal.by, *proposal.voters):
        if seat.is_program:
            raise _no_vote_for_programs()
        if seat.is_absent and not table.asleep:
            raise NotYours(
                "no_vote",
                "The bot is playing for you. Take your seat back, and then vote.",
                "现在是机器人替你打，请先取消托管再表决。",
            )
    _attend(table, number, now)
    if table.open_proposal is not proposal:  # Play went on when the table woke, and the match is over.
        return
    if sent.agree:
        proposal.agreed = sorted({*proposal.agreed, number})
        tally(table, now)
    else:
        proposal.agreed = [each for each in proposal.agreed if each != number]
        proposal.refused_by = number
        close(table, "withdrawn" if number == proposal.by else "refused", now)


def withdraw_request(table: Table, sent: Vote, now: int) -> None:
    """The only say that a substitute has before they are seated."""
    if _latest(table, sent).outcome is None and not sent.agree:
        close(table, "withdrawn", now)


def _blank(table: Table, kind: str, now: int) -> Proposal:
    number = table.proposal.number + 1 if table.proposal else 1
    return Proposal.model_validate({"number": number, "type": kind, "until": now + table.clock.turn_seconds})


def _drafted(table: Table, number: int, asked: ByPlayer, now: int) -> Proposal:
    proposal = _blank(table, asked.type, now)
    proposal.by, proposal.agreed = number, [number]
    if isinstance(asked, ProposePause):
        proposal.seconds = asked.seconds
    elif isinstance(asked, ProposeClock):
        clock = table.clock.model_copy(update=asked.clock.model_dump(exclude_unset=True))
        proposal.clock = clock.turn_seconds, clock.bank_seconds
    elif isinstance(asked, ProposeRemoval):
        proposal.seat = asked.seat
    return proposal


def _open(table: Table, proposal: Proposal, now: int) -> None:
    if not table.live:  # Play went on when the table woke.
        return
    if table.open_proposal:
        raise NotNow(
            "proposal_open",
            "Another proposal is being voted on. There is one at a time.",
            "还有一项提议正在表决，同一时间只能有一项。",
        )
    proposer, since = OUTSIDERS if proposal.by is None else proposal.by, now - _memory(table)
    table.failures = [(who, at) for who, at in table.failures if at > since]
    if sum(who == proposer for who, _ in table.failures) >= MOST_FAILURES:
        raise NotNow(
            "too_many_proposals",
            f"{MOST_FAILURES} proposals have come to nothing lately. Wait for one turn's time.",
            f"最近已有 {MOST_FAILURES} 次提议没有通过，请过一步的时限再提。",
        )
    table.proposal = proposal
    tally(table, now)


def _memory(table: Table) -> int:
    return max(table.clock.turn_seconds, 10 * MINUTE)


def _attend(table: Table, number: int, now: int) -> None:
    """It brings back a player who was away, but forgives nobody a single missed deadline."""
    if table.asleep or table.taken[number].is_absent:
        wake(table, number)
        run_on(table, now)


def _latest(table: Table, sent: Vote) -> Proposal:
    if table.proposal is None or sent.proposal != str(table.proposal.number):
        raise _closed()
    return table.proposal


def _check_in_play(table: Table) -> None:
    if not table.live:
        raise table_over()
    if table.status == "waiting":
        raise NotNow(
            "not_started",
            "Play has not started, so there is nothing to vote on. Anyone can still join or leave.",
            "还没有开局，不用表决：想来的直接加入，想走的直接离开。",
        )
    if table.challenge:
        raise NotYours(
            "own_play_only",
            "A challenge is played alone, and closes for everyone at once. There is nothing to vote on.",
            "同牌赛各打各的，统一截止，不能发起表决。",
        )


def _check_terms(table: Table, proposal: Proposal) -> None:
    if proposal.type == "resume" and not table.paused_until:
        raise NotNow("not_paused", "This table is not paused.", "这桌没有暂停。")
    if proposal.clock == (table.clock.turn_seconds, table.clock.bank_seconds):
        raise NotNow("same_clock", "That is this table's clock already.", "这桌现在就是这个时限。")
    if proposal.seat is None:
        return
    check_seat(table, proposal.seat)
    if proposal.seat == proposal.by:
        raise Refusal(
            "own_seat", "That is your own seat. Leave instead.", "这是你自己的座位，想走请直接离桌。"
        )
    if not table.taken[proposal.seat].person:
        raise NotNow("nobody_there", "A bot has that seat already.", "这个座位已经是机器人了。")
    check_room_to_remember(table)
    if not enough_to_remove(table, proposal.seat, {*proposal.agreed, *voters_on(table, proposal)}):
        raise NotNow(
            "cannot_remove",
            "It takes two others to remove a player, unless they have missed two deadlines in a row.",
            "对方没有连续两次超时，至少要另外两人都同意才能请他离桌。",
        )


def _closed() -> NotNow:
    return NotNow(
        "proposal_closed",
        "That proposal is not open. Fetch the table to see where things stand.",
        "这项提议已经不在表决了，请刷新牌桌看看现在的情况。",
    )


def _no_vote_for_programs() -> NotYours:
    return NotYours("no_vote", "Bots neither propose nor vote.", "机器人不能提议，也不参加表决。")
