"""Attends to every item whose `wake_at` has come. It may run late, twice at once, or be cut short."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from paizhuo.table.model import Table
from paizhuo.table.timeouts import is_due, settle
from paizhuo.times import MINUTE
from paizhuo_api.service.challenges.closing import close_further
from paizhuo_api.service.challenges.daily import DAILY_SORT_KEY, Daily, open_todays
from paizhuo_api.service.challenges.items import CHALLENGE_SORT_KEY, Challenge
from paizhuo_api.service.clubs.counting import count_result
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import DamagedTable, NewerFormat
from paizhuo_api.service.replays.items import remove_replay_items
from paizhuo_api.service.tables.departures import DEPARTURE, Departure, attend_to
from paizhuo_api.service.tables.edits import TableEdit
from paizhuo_api.service.tables.listings import UNCOUNTED_SORT_KEY, Uncounted
from paizhuo_api.service.tables.table_items import deal_key, table_from
from paizhuo_api.store.interface import MOST_WRITES, Conflict, Delete, Item, Key, Put, Unavailable
from paizhuo_api.telemetry import count, log_fault

PUT_OFF = 10 * MINUTE
MOST_CONFLICTS = 3


def sweep(ctx: Context, has_time: Callable[[], bool]) -> int:
    """Returns how many visits it made. A table with more to do waits until all the others have had one."""
    again: deque[Key] = deque()
    conflicts: Counter[Key] = Counter()
    visits = 0
    for key in chain(ctx.store.due(ctx.now()), _drained(again)):
        if not has_time():
            count("SweepsCutShort")
            break
        visits += 1
        try:
            if _visit(ctx, key):
                again.append(key)
        except Conflict:
            conflicts[key] += 1
            if conflicts[key] < MOST_CONFLICTS:
                again.append(key)
        except (Unavailable, NewerFormat) as error:
            log_fault(error, item=key.partition)
    return visits


def _drained(queue: deque[Key]) -> Iterator[Key]:
    while queue:
        yield queue.popleft()


def _visit(ctx: Context, key: Key) -> bool:
    """Says whether the table is still due."""
    item = ctx.store.get(key)
    if item is None or item.wake_at is None or item.wake_at > ctx.now():
        return False
    try:
        return _attend(ctx, item)
    except (Conflict, Unavailable, NewerFormat):
        raise
    except Exception as error:
        if not isinstance(error, DamagedTable):  # That was logged where it was found.
            log_fault(error, item=key.partition)
        with suppress(Conflict):
            ctx.store.write([Put(item._replace(version=item.version + 1, wake_at=ctx.now() + PUT_OFF))])
        return False


def _attend(ctx: Context, item: Item) -> bool:
    if item.key.sort.startswith(DEPARTURE):
        attend_to(ctx, Departure.from_item(item))
        return False
    if item.key.sort == UNCOUNTED_SORT_KEY:
        count_result(ctx, Uncounted.from_item(item).table_id)
        return False
    if item.key.sort == CHALLENGE_SORT_KEY:
        return close_further(ctx, Challenge.from_item(item))
    if item.key.sort == DAILY_SORT_KEY:
        open_todays(ctx, Daily.from_item(item))
        return False
    edit = TableEdit(ctx, table_from(item), item)
    if edit.table.expires_at and edit.table.expires_at <= edit.now:
        _remove(ctx, edit.table, item.key)
        return False
    settle(edit.table, edit.now)
    edit.commit(rewind=True)
    return is_due(edit.table, edit.now)


def _remove(ctx: Context, table: Table, key: Key) -> None:
    """The table goes last, so a removal that is cut short is found and finished."""
    remove_replay_items(ctx, table.id)
    keys = [*(deal_key(table.id, number) for number in range(1, table.deal.number)), key]
    for start in range(0, len(keys), MOST_WRITES):
        ctx.store.write([Delete(each) for each in keys[start : start + MOST_WRITES]])
