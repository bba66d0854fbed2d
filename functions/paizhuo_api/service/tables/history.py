"""What has happened at a table: its events, and the record of its finished deals."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache

from typing_extensions import TypedDict

from paizhuo.placeholders import TableEvent
from paizhuo.table.events import events_of
from paizhuo.table.model import Deal, Table
from paizhuo.table.record import DEALS_A_PAGE, Record, deals_finished, record_of
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.tables.access import viewer_seat
from paizhuo_api.service.tables.edits import load_table, no_such_table
from paizhuo_api.service.tables.table_items import deal_from, deal_key

EVENTS_A_PAGE = 500


class EventPage(TypedDict):
    """`cursor` is the seq that this page reaches. While `more` is true, ask again after it."""

    events: list[TableEvent]
    cursor: int
    more: bool


def read_events(ctx: Context, caller: Caller, table_id: str, after: int) -> EventPage:
    table = load_table(ctx, table_id)
    events = events_after(ctx, table, viewer_seat(table, caller.player_id), after)
    cursor = events[-1]["seq"] if events else table.cursor
    return {"events": events, "cursor": cursor, "more": cursor < table.cursor}


def read_record(ctx: Context, caller: Caller, table_id: str, after: int) -> Record:
    table = load_table(ctx, table_id)
    viewer_seat(table, caller.player_id)
    numbers = range(after + 1, deals_finished(table) + 1)[:DEALS_A_PAGE]
    return record_of(table, map(deal_reader(ctx, table), numbers))


def events_after(ctx: Context, table: Table, viewer: int | None, after: int) -> list[TableEvent]:
    """One page. Closed deals are fetched only if it reaches back into them."""
    held = [*table.closed_deals, table.deal]
    events = [event for deal in held for event in events_of(deal, viewer, after, table.seated_since(viewer))]
    if events and events[0]["seq"] > after + 1:
        events = _stored_events(ctx, table, viewer, after, range(1, held[0].number)) + events
    return events[:EVENTS_A_PAGE]


def _stored_events(
    ctx: Context, table: Table, viewer: int | None, after: int, closed: range
) -> list[TableEvent]:
    deal, events = deal_reader(ctx, table), list[TableEvent]()
    for number in closed[bisect_right(closed, after, key=lambda number: deal(number).cursor) :]:
        events += events_of(deal(number), viewer, after, table.seated_since(viewer))
        if len(events) >= EVENTS_A_PAGE:
            break
    return events


def finished_deal(ctx: Context, table: Table, number: int) -> Deal:
    check_finished(table, number)
    return deal_reader(ctx, table)(number)


def check_finished(table: Table, number: int) -> None:
    if not 1 <= number <= deals_finished(table):
        raise NotFound(
            "unknown_deal",
            "This table has no finished deal of that number.",
            "这桌没有这一局，或者这一局还没有打完。",
        )


def deal_reader(ctx: Context, table: Table) -> Callable[[int], Deal]:
    @cache
    def deal(number: int) -> Deal:
        if number == table.deal.number:
            return table.deal
        if item := ctx.store.get(deal_key(table.id, number)):
            return deal_from(item)
        raise no_such_table()  # It has just expired.

    return deal
