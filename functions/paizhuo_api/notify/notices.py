"""Who is to be told what, from a table before and after one write."""

from collections.abc import Iterator
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.game import Final
from paizhuo.table.changes import Changes, changes
from paizhuo.table.model import Person, Table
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
]


class Notice(TypedDict):
    """It says only that something happened. `table` and `game` are null in a test.

    `deal` is the number of the deal that ended, `status` and `result` are how the table ended, `code` lets
    you join a rematch, and `user` is an app's own id for the player. `challenge` is there if the table is an
    entry, and at its close `rank` is yours among the `entrants`.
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


class PushedNotice(Notice):
    """A notice, with the words to show for it in the player's language."""

    title: str
    body: str


def notices_for(before: Table | None, after: Table) -> Iterator[tuple[Person, Notice]]:
    """A person's notices depend on their own seat and on what is public, never on another seat's decision."""
    changed = changes(before, after)
    for guest in changed.invited:
        yield guest, {**_notice(after, guest, "rematch", 0), "code": after.code}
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
    """Whether the player can still answer the decision that a turn or reminder is about."""
    if player_id not in table.players:
        return False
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
    if seat.timer and (own.asked or own.time_left):
        # A decision's clock starts again when its table wakes, and that must not pass for a repeat.
        serial = seat.asked if own.asked and not changed.woke else f"{seat.asked} {seat.timer.started_at}"
        notice = _notice(table, person, "turn" if own.asked else "reminder", serial)
        yield {**notice, "decision": str(seat.asked), "deadline": timestamp(seat.timer.deadline)}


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
