"""Notices that the machine's clock has been put back, and brings back what was set by the wrong time.

Otherwise a turn begun while the clock was a month ahead would have a month to run. AWS's clocks do not jump.
"""

from contextlib import suppress

from paizhuo.table.timeouts import settle
from paizhuo.times import MINUTE
from paizhuo_api.local.folder import Folder
from paizhuo_api.local.watched import Watched
from paizhuo_api.service.challenges.daily import DAILY_SORT_KEY, Daily
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, Unreadable
from paizhuo_api.service.tables.departures import DEPARTURE
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.service.tables.listings import UNCOUNTED_SORT_KEY
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from
from paizhuo_api.store.interface import Item, Put
from paizhuo_api.telemetry import logger


class ClockWatch:
    """With a folder, it also notices what happened while no server ran."""

    def __init__(self, ctx: Context, store: Watched, folder: Folder | None) -> None:
        self._ctx, self._store, self._folder = ctx, store, folder
        self._last_time = folder.last_time if folder else 0

    def look(self) -> None:
        now = self._ctx.now()
        if now < self._last_time - MINUTE:
            logger.warning("the clock has been put back", extra={"seconds": int(self._last_time - now)})
            self._store.outbox.make_all_due()
            for item in self._store.scan():
                if item.wake_at is not None:
                    with suppress(Unreadable, NotFound):
                        self._bring_back(item, now)
        elif now < self._last_time + MINUTE:
            return
        self._last_time = now
        if self._folder:
            self._folder.last_time = now

    def _bring_back(self, item: Item, now: int) -> None:
        if item.key.sort == TABLE_SORT_KEY:
            change_table(self._ctx, table_from(item).id, _restart_clocks)
        elif item.key.sort == DAILY_SORT_KEY:
            daily = Daily.from_item(item)
            daily.opens_at = min(daily.opens_at or now, daily.next_after(now))
            self._store.write([daily.put(daily.opens_at)])
        elif item.key.sort.startswith((DEPARTURE, UNCOUNTED_SORT_KEY)):
            self._store.write([Put(item._replace(version=item.version + 1, wake_at=now))])


def _restart_clocks(edit: TableEdit) -> None:
    for seat in edit.table.taken.values():
        if seat.timer and seat.timer.started_at > edit.now:
            seat.stop_clock()
    if edit.table.live:
        settle(edit.table, edit.now)
