"""A player's list of tables. Live ones are read from the tables themselves, so it is never stale."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.game import Final
from paizhuo.reading import Input
from paizhuo.table.model import Status, Table
from paizhuo.table.timeouts import is_due
from paizhuo.table.views import ProposalView, SeatView, deadline_of, invite_to, proposal_view, waiting_for
from paizhuo.times import DAY, Timestamp, timestamp
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.memberships import Membership, Stage, live_memberships, stage_prefix
from paizhuo_api.service.tables.table_items import read_tables, table_key
from paizhuo_api.service.talk.hearing import unread_at
from paizhuo_api.telemetry import log_fault

TABLES_A_PAGE = 50
REFUSAL_SHOWN_FOR = 7 * DAY
MOST_SETTLED = 5
"""Bounds one request's work. The sweep settles any other overdue tables within a minute."""


class InboxQuery(Input):
    status: Literal["waiting", "playing", "finished", "abandoned", "ended"] | None = Field(
        default=None, description="Left out, waiting and playing tables. `ended` is finished and abandoned."
    )
    after: Annotated[str, Field(pattern="^[0-9]{1,10}(-[0-9a-f]{16})?$")] | None = Field(
        default=None, description="The `next` of the page before."
    )


class InboxEntry(TypedDict):
    """`deadline` is that of your own decision, if you owe one. `deal` is 0 until play starts.

    `your_vote` says that the open `proposal` waits for you. In a pause it is nobody's turn.
    Of an `unavailable` table only `id` is sure, for its stored item cannot be read just now.
    `unread_talk` counts the messages that you have not marked as read, up to 20.
    """

    id: str
    game: str
    status: Status
    your_turn: bool
    deadline: Timestamp | None
    cursor: int
    seats: list[SeatView | None]
    seat: int | None
    deal: int
    waiting_for: list[int]
    autoplay: bool
    missed: int
    asleep: bool
    created_at: Timestamp | None
    ended_at: Timestamp | None
    result: Final | None
    unavailable: bool
    challenge: str | None
    unread_talk: int
    proposal: ProposalView | None
    your_vote: bool
    paused_until: Timestamp | None
    nudged: bool
    ended_early: bool


Invitation = TypedDict("Invitation", {"kind": Literal["rematch"], "code": str, "game": str, "from": str})
Invitation.__doc__ = "A lobby that waits for you. `from` is its host's name. Join it with `code`."


class OutsideTable(TypedDict):
    """A live table at which you have no seat: you asked for one in `proposal`, or were removed."""

    id: str
    game: str
    code: str | None
    proposal: ProposalView | None
    removed_at: Timestamp | None


class Inbox(TypedDict):
    """`invitations` and `outside` come with the first page of live tables, newest first."""

    tables: list[InboxEntry]
    next: str | None
    invitations: list[Invitation]
    outside: list[OutsideTable]


_ENDED_STAGES: dict[str | None, tuple[Stage, ...]] = {
    "finished": ("finished",),
    "abandoned": ("abandoned",),
    "ended": ("finished", "abandoned"),
}


def read_inbox(ctx: Context, caller: Caller, query: InboxQuery) -> Inbox:
    if stages := _ENDED_STAGES.get(query.status):
        return _ended(ctx, caller.player_id, stages, query.after)
    memberships = live_memberships(ctx, caller.player_id, {"seated", "invited", "asking", "outside"})
    tables = _up_to_date(ctx, memberships)
    entries = [
        entry
        for entry in _entries(
            ctx, caller.player_id, tables, [each for each in memberships if each.role == "seated"]
        )
        if entry["status"] in ([query.status] if query.status else ["waiting", "playing"])
    ]
    entries.sort(key=lambda entry: entry["created_at"] or "", reverse=True)
    entries.sort(key=_urgency)
    start = int((query.after or "0").partition("-")[0])
    end = start + TABLES_A_PAGE
    return {
        "tables": entries[start:end],
        "next": str(end) if end < len(entries) else None,
        "invitations": [] if start else _invitations(tables, caller.player_id),
        "outside": [] if start else list(_outside(tables, caller.player_id, ctx.now()))[:TABLES_A_PAGE],
    }


def live_tables(ctx: Context, player_id: str) -> list[Table]:
    """Those that can be read, newest first."""
    tables = _newest_first(_up_to_date(ctx, live_memberships(ctx, player_id)))
    return [table for table in tables if table.live and player_id in table.players]


def tables_outside(ctx: Context, player_id: str) -> list[Table]:
    """The live ones at which the player has no seat, but has asked for one or had one."""
    return _newest_first(
        _up_to_date(ctx, live_memberships(ctx, player_id, {"asking", "outside", "deserter"}))
    )


def last_finished(ctx: Context, player_id: str, most: int) -> list[Table]:
    """Last ended first."""
    kept = _ended_memberships(ctx, player_id, "finished", most)
    tables = filter(None, read_tables(ctx, (each.table_id for each in kept)).values())
    return sorted((t for t in tables if player_id in t.players), key=lambda table: -(table.ended_at or 0))


def _up_to_date(ctx: Context, memberships: list[Membership]) -> dict[str, Table | None]:
    tables = read_tables(ctx, (each.table_id for each in memberships))
    for overdue in [table for table in tables.values() if table and is_due(table, ctx.now())][:MOST_SETTLED]:
        try:
            tables[overdue.id] = load_table(ctx, overdue.id)
        except Exception as error:  # It is listed as it was stored, and holds up no other.
            log_fault(error, item=table_key(overdue.id).partition)
    return tables


def _newest_first(tables: dict[str, Table | None]) -> list[Table]:
    return sorted(filter(None, tables.values()), key=lambda table: (-table.created_at, table.id))


def _invitations(tables: dict[str, Table | None], player_id: str) -> list[Invitation]:
    invitations: list[Invitation] = [
        {"kind": "rematch", "code": table.code, "game": table.game_id, "from": table.host_name}
        for table in _newest_first(tables)
        if any(person.id == player_id for person in table.awaited.values())
    ]
    return invitations[:TABLES_A_PAGE]


def _outside(tables: dict[str, Table | None], player_id: str, now: int) -> Iterator[OutsideTable]:
    for table in _newest_first(tables):
        asked, removed_at = (
            table.proposal if table.is_asked_by(player_id) else None,
            table.removed.get(player_id),
        )
        if (asked.until if asked else removed_at or 0) > now - REFUSAL_SHOWN_FOR:
            yield {
                "id": table.id,
                "game": table.game_id,
                "code": table.code if asked else None,
                "proposal": proposal_view(asked),
                "removed_at": timestamp(removed_at) if removed_at else None,
            }


def _ended(ctx: Context, player_id: str, stages: tuple[Stage, ...], after: str | None) -> Inbox:
    """Last ended first."""
    kept = [
        each
        for stage in stages
        for each in _ended_memberships(ctx, player_id, stage, TABLES_A_PAGE + 1, after)
    ]
    page = sorted(kept, key=lambda each: each.position, reverse=True)[:TABLES_A_PAGE]
    return {
        "tables": list(_entries(ctx, player_id, read_tables(ctx, (each.table_id for each in page)), page)),
        "next": page[-1].position if len(kept) > len(page) else None,
        "invitations": [],
        "outside": [],
    }


def _ended_memberships(
    ctx: Context, player_id: str, stage: Stage, most: int, after: str | None = None
) -> list[Membership]:
    prefix = stage_prefix(stage)
    items = ctx.store.query(
        player_partition(player_id), prefix, limit=most, after=after and prefix + after, reverse=True
    )
    return [Membership.from_item(item) for item in items if (item.expires_at or 0) > ctx.now()]


def _entries(
    ctx: Context, player_id: str, tables: dict[str, Table | None], memberships: list[Membership]
) -> Iterator[InboxEntry]:
    unread = unread_at(ctx, filter(None, tables.values()), player_id)
    for membership in memberships:
        table = tables.get(membership.table_id)
        if table and player_id in table.players:
            yield _entry(table, table.players[player_id], unread.get(table.id, 0))
        elif table is None and membership.table_id in tables:
            yield _unavailable(membership)


def _entry(table: Table, number: int, unread_talk: int) -> InboxEntry:
    seat = table.taken[number]
    return {
        "id": table.id,
        "game": table.game_id,
        "status": table.status,
        "your_turn": seat.question is not None and not table.paused_until,
        "deadline": deadline_of(seat),
        "cursor": table.cursor,
        "seats": invite_to(table)["seats"],
        "seat": number,
        "deal": table.deal.number,
        "waiting_for": waiting_for(table),
        "autoplay": seat.on_autoplay,
        "missed": seat.misses,
        "asleep": table.asleep,
        "created_at": timestamp(table.created_at),
        "ended_at": timestamp(table.ended_at) if table.ended_at else None,
        "result": table.result,
        "unavailable": False,
        "challenge": table.challenge.id if table.challenge else None,
        "unread_talk": unread_talk,
        "proposal": proposal_view(table.open_proposal),
        "your_vote": table.proposal is not None and number in table.proposal.waiting_for,
        "paused_until": timestamp(table.paused_until) if table.paused_until else None,
        "nudged": seat.question is not None and seat.question.nudged,
        "ended_early": table.ended_early,
    }


def _unavailable(membership: Membership) -> InboxEntry:
    return {
        "id": membership.table_id,
        "game": membership.game,
        "status": "playing" if membership.stage == "live" else membership.stage,
        "your_turn": False,
        "deadline": None,
        "cursor": 0,
        "seats": [],
        "seat": None,
        "deal": 0,
        "waiting_for": [],
        "autoplay": False,
        "missed": 0,
        "asleep": False,
        "created_at": None,
        "ended_at": timestamp(membership.ended_at) if membership.ended_at else None,
        "result": None,
        "unavailable": True,
        "challenge": None,
        "unread_talk": 0,
        "proposal": None,
        "your_vote": False,
        "paused_until": None,
        "nudged": False,
        "ended_early": False,
    }


def _urgency(entry: InboxEntry) -> tuple[bool, bool, str, bool]:
    is_asked, is_stopped = entry["your_turn"] or entry["your_vote"], entry["asleep"] or entry["paused_until"]
    return not is_asked, bool(is_stopped), entry["deadline"] or "", entry["status"] == "waiting"
