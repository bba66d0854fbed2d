"""The tables of a club or an app: an item for each, written with a seat or with the table's end."""

from collections.abc import Iterator, Set
from typing import Literal

from paizhuo.table.model import Table
from paizhuo.times import MINUTE
from paizhuo_api.service.accounts.app_items import app_partition
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.paging import in_time_order, read_page
from paizhuo_api.service.tables.table_items import read_tables, table_key
from paizhuo_api.store.interface import Delete, Key, Write

UNCOUNTED_SORT_KEY = "uncounted"
LEFT_TO_THE_FEED = 2 * MINUTE

Stage = Literal["live", "finished"]


class Listing(Document):
    partition: str
    table_id: str
    stage: Stage = "live"
    at: int
    """When the table was opened, or finished."""

    @property
    def key(self) -> Key:
        return Key(self.partition, _prefix(self.stage) + in_time_order(self.at, self.table_id))


class Uncounted(Document):
    """A club's table that has finished. Counting it deletes this, and so happens once.

    The change feed counts it at once. Should that fail, the sweep finds this and does.
    """

    table_id: str

    @property
    def key(self) -> Key:
        return Key(table_key(self.table_id).partition, UNCOUNTED_SORT_KEY)


def listed_in(table: Table) -> set[str]:
    """The partitions in which it is listed as live."""
    if not table.live:
        return set()
    return _apps_at(table) | ({club_partition(table.club)} if table.club else set())


def listing_writes(table: Table, listed_before: Set[str]) -> Iterator[Write]:
    """What must be written with a table that was live."""

    def live(partition: str) -> Listing:
        return Listing(partition=partition, table_id=table.id, at=table.created_at)

    listed = listed_in(table)
    yield from (live(each).put() for each in sorted(listed - listed_before))
    yield from (Delete(live(each).key) for each in sorted(listed_before - listed))
    if not (table.result and table.ended_at):
        return
    for app in sorted(_apps_at(table)):
        yield Listing(
            partition=app, table_id=table.id, stage="finished", at=table.ended_at, expires_at=table.expires_at
        ).put()
    if table.club:
        yield Uncounted(table_id=table.id).put(table.ended_at + LEFT_TO_THE_FEED)


def listed_tables(
    ctx: Context, partition: str, stage: Stage, after: str | None
) -> tuple[list[Table], str | None]:
    """A page, newest first, and the cursor of the next. A table that cannot be read is left out."""
    page = read_page(ctx, Listing, partition, _prefix(stage), after, reverse=True)
    kept = [each.table_id for each in page.rows if not each.expires_at or each.expires_at > ctx.now()]
    tables = filter(None, map(read_tables(ctx, kept).get, kept))
    return [table for table in tables if table.live == (stage == "live")], page.next


def _apps_at(table: Table) -> set[str]:
    people = filter(None, (seat.person for seat in table.taken.values()))
    return {app_partition(person.app_id) for person in people if person.app_id}


def _prefix(stage: Stage) -> str:
    return f"listed#{stage}#"
