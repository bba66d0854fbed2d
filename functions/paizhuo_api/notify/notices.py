"""Who is to be told what, from a table before and after one write."""

from collections.abc import Iterator
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.game import Final
from paizhuo.table.changes import Changes, changes
from paizhuo.table.model import Person, Proposal, ProposalType, Table, Verdict
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.challenges.items import Entry
from paizhuo_api.service.challenges.ranking import Ranking
from paizhuo_api.service.ids import digest

NoticeType = Literal[
    "turn",
    "reminder",
    "deal_ended",
    "table_ended",
    "test",
    "rematch",
    "autoplay",
    "asleep",
    "challenge_closed",
    "proposal",
    "proposal_closed",
    "resumed",
    "removed",
    "nudge",
]


class Notice(TypedDict):
    """It says only that something happened. `table` and `game` are null in a test.

    `deal` is the number of the deal that ended, `status` and `result` are how the table ended, `code` lets
    you join a rematch, and `user` is an app's own id for the player. `challenge` is there if the table is an
    entry, and at its close `rank` is yours among the `entrants`. `proposal` is the id of one, `about`
    its type and `outcome` how it closed. A substitute who is not seated gets the table's `code` too.
    """

    id: str
    type: NoticeType
    table: str | None
    game: str | None
    cursor: int
    decision: NotRequired[str]
    deadline: NotRequired[Timestamp]
    deal: NotRequired[int]
    status: NotRequired[str]
    user: NotRequired[str]
    result: NotRequired[Final | None]
    code: NotRequired[str]
    challenge: NotRequired[str]
    rank: NotRequired[int]
    entrants: NotRequired[int]
    proposal: NotRequired[str]
    about: NotRequired[ProposalType]
    outcome: NotRequired[Verdict]


class PushedNotice(Notice):
    """A notice, with the words to show for it in the player's language."""

    title: str
    body: str


def notices_for(before: Table | None, after: Table) -> Iterator[tuple[Person, Notice]]:
    """A person's notices depend on their own seat and on what is public, never on another seat's decision."""
    changed = changes(before, after)
    for guest in changed.invited:
        yield guest, {**_notice(after, guest, "rematch", 0), "code": after.code}
    for gone in changed.removed:
        yield gone, _notice(after, gone, "removed", 0)
    if changed.closed and changed.asker and changed.asker.id not in after.players:
        yield changed.asker, {**_of_proposal(after, changed.asker, changed.closed), "code": after.code}
    for number, seat in after.taken.items():
        if person := seat.person:
            for notice in _notices_at(after, number, person, changed):
                yield person, notice


def closing_notice(ranking: Ranking, entry: Entry) -> Notice:
    challenge = ranking.challenge
    return {
        "id": digest(f"{challenge.id} {entry.number} closed")[:32],
        "type": "challenge_closed",
        "table": entry.table_id,
        "game": challenge.deal.game_id,
        "cursor": 0,
        "challenge": challenge.id,
        "rank": ranking.rank(entry) or 0,
        "entrants": len(ranking.entries),
    }


def is_still_open(notice: Notice, table: Table, player_id: str, now: int) -> bool:
    """Whether the player can still answer the decision or the proposal that a notice asks about."""
    if player_id not in table.players:
        return False
    if notice["type"] == "proposal":
        asked = table.proposal
        is_open = asked and str(asked.number) == notice["proposal"] and now < asked.until
        return bool(asked and is_open and table.players[player_id] in asked.waiting_for)
    seat = table.taken[table.players[player_id]]
    timer = seat.timer
    return timer is not None and str(seat.asked) == notice["decision"] and now < timer.deadline


def _notices_at(table: Table, number: int, person: Person, changed: Changes) -> Iterator[Notice]:
    seat, own = table.taken[number], changed.seats[number]
    for deal in changed.deals_ended:
        yield {**_notice(table, person, "deal_ended", deal), "deal": deal}
    if changed.ended:
        yield {**_notice(table, person, "table_ended", 0), "status": table.status, "result": table.result}
    if own.put_on_autoplay and table.live:
        yield _notice(table, person, "autoplay", seat.asked)
    if changed.fell_asleep:
        yield _notice(table, person, "asleep", table.asleep_since)
    if table.proposal and number in changed.asked_to_vote:
        yield _of_proposal(table, person, table.proposal)
    # Someone who is alone with bots has had the outcome of their own proposal as its answer.
    if changed.closed and (changed.closed.by != number or len(table.players) + len(changed.left) > 1):
        yield _of_proposal(table, person, changed.closed)
    elif changed.resumed and not changed.closed:
        yield _notice(table, person, "resumed", table.proposal and table.proposal.number)
    if seat.timer and own.nudged:
        notice = _notice(table, person, "nudge", f"{seat.asked} {seat.since}")
        yield {**notice, "decision": str(seat.asked), "deadline": timestamp(seat.timer.deadline)}
    if seat.timer and (own.asked or own.time_left):
        # A decision's clock can start again, as when its table wakes, and that must not pass for a repeat.
        is_first = own.asked and not (changed.woke or changed.resumed or seat.since)
        serial = seat.asked if is_first else f"{seat.asked} {seat.timer.started_at} {seat.timer.deadline}"
        notice = _notice(table, person, "turn" if own.asked else "reminder", serial)
        yield {**notice, "decision": str(seat.asked), "deadline": timestamp(seat.timer.deadline)}


def _of_proposal(table: Table, person: Person, proposal: Proposal) -> Notice:
    notice = _notice(table, person, "proposal_closed" if proposal.outcome else "proposal", proposal.number)
    notice["proposal"], notice["about"] = str(proposal.number), proposal.type
    if proposal.outcome:
        notice["outcome"] = proposal.outcome
    return notice


def _notice(table: Table, person: Person, kind: NoticeType, serial: object) -> Notice:
    # Derived, so that a change that is read twice gives the same ids.
    notice_id = digest(f"{table.id} {person.id} {kind} {serial}")[:32]
    notice: Notice = {
        "id": notice_id,
        "type": kind,
        "table": table.id,
        "game": table.game_id,
        "cursor": table.cursor,
    }
    return {**notice, "challenge": table.challenge.id} if table.challenge else notice
