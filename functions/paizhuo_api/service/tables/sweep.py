"""Attends to every item whose `wake_at` has come. It may run late, twice at once, or be cut short.

Clocks come first. Longer work, such as a match on autoplay, waits in a backlog where players take turns, and
between two turns the sweep looks for clocks that have run out meanwhile.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial

from paizhuo.table.model import Table
from paizhuo.table.stand_ins import next_untried
from paizhuo.table.timeouts import is_due, settle
from paizhuo.times import MINUTE
from paizhuo_api.service.challenges.closing import close_further
from paizhuo_api.service.challenges.daily import DAILY_SORT_KEY, Daily, open_todays
from paizhuo_api.service.challenges.items import CHALLENGE_SORT_KEY, Challenge
from paizhuo_api.service.clubs.counting import count_result
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import DamagedTable, NewerFormat
from paizhuo_api.service.replays.items import remove_replay_items
from paizhuo_api.service.tables.backlog import Backlog
from paizhuo_api.service.tables.departures import DEPARTURE, Departure, attend_to
from paizhuo_api.service.tables.edits import TableEdit
from paizhuo_api.service.tables.listings import UNCOUNTED_SORT_KEY, Uncounted
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, deal_key, table_from
from paizhuo_api.service.talk.items import TALK_SORT_KEY, Talk
from paizhuo_api.service.talk.removal import follow_table
from paizhuo_api.store.interface import ALL_SHARDS, MOST_WRITES, Conflict, Delete, Item, Key, Put, Unavailable
from paizhuo_api.telemetry import count, log_fault

PUT_OFF = 10 * MINUTE
MOST_CONFLICTS = 3
_BATCH = 100

Whose = str | None
"""In whose turn the rest of an item's work is to be done, or None if there is no more."""
Map = Callable[[Callable[[Key], Whose], list[Key]], Iterable[Whose]]


def sweep(
    ctx: Context, has_time: Callable[[], bool], shards: Collection[int] = ALL_SHARDS, side_by_side: Map = map
) -> int:
    """Returns how many visits it made. The backlog is never run side by side, as it only needs the CPU."""
    return _Sweep(ctx, has_time, shards, side_by_side).run()


class _Sweep:
    def __init__(
        self, ctx: Context, has_time: Callable[[], bool], shards: Collection[int], side_by_side: Map
    ) -> None:
        self._ctx, self._has_time, self._shards, self._side_by_side = ctx, has_time, shards, side_by_side
        self._backlog = Backlog()
        self._conflicts = Counter[Key]()
        self._left = set[Key]()
        """For the next sweep."""
        self._visited = list[Key]()
        self._is_cut_short = False

    def run(self) -> int:
        looked_at = self._visit_newly_due()
        while self._backlog and not self._is_cut_short:
            key = self._backlog.take()
            self._backlog.add(key, self._try(key, is_its_turn=True))
            if self._backlog and not self._is_cut_short and self._ctx.now() != looked_at:
                looked_at = self._visit_newly_due()
        if self._is_cut_short:
            count("SweepsCutShort")
        return len(self._visited)

    def _visit_newly_due(self) -> int:
        now, batch = self._ctx.now(), list[Key]()
        try:
            for key in self._ctx.store.due(now, self._shards):
                if key not in self._backlog and key not in self._left:
                    batch.append(key)
                if len(batch) == _BATCH:
                    self._visit_all(batch)
                    batch = []
                if self._is_cut_short:
                    break
        except Unavailable as error:
            log_fault(error)
        self._visit_all(batch)
        return now

    def _visit_all(self, keys: list[Key]) -> None:
        for key, whose in zip(
            keys, self._side_by_side(partial(self._try, is_its_turn=False), keys), strict=True
        ):
            self._backlog.add(key, whose)

    def _try(self, key: Key, *, is_its_turn: bool) -> Whose:
        if self._is_cut_short or not self._has_time():
            self._is_cut_short = True
            return None
        self._visited.append(key)
        try:
            return _visit(self._ctx, key, is_its_turn)
        except Conflict:
            self._conflicts[key] += 1
            if self._conflicts[key] < MOST_CONFLICTS:
                return key.partition
        except (Unavailable, NewerFormat) as error:
            log_fault(error, item=key.partition)
        self._left.add(key)
        return None


def _visit(ctx: Context, key: Key, is_its_turn: bool) -> Whose:
    item = ctx.store.get(key)
    if item is None or item.wake_at is None or item.wake_at > ctx.now():
        return None
    try:
        if key.sort == TABLE_SORT_KEY:
            return _attend_to_table(ctx, item, is_its_turn)
        return key.partition if _attend(ctx, item) else None
    except (Conflict, Unavailable, NewerFormat):
        raise
    except Exception as error:
        if not isinstance(error, DamagedTable):  # That was logged where it was found.
            log_fault(error, item=key.partition)
        with suppress(Conflict):
            ctx.store.write([Put(item._replace(version=item.version + 1, wake_at=ctx.now() + PUT_OFF))])
        return None


def _attend(ctx: Context, item: Item) -> bool:
    """Says whether it has more to do."""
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
    if item.key.sort == TALK_SORT_KEY:
        return follow_table(ctx, Talk.from_item(item))
    raise NewerFormat


def _attend_to_table(ctx: Context, item: Item, is_its_turn: bool) -> Whose:
    edit = TableEdit(ctx, table_from(item), item)
    table = edit.table
    whose = next(iter(table.players), table.id)
    if not is_its_turn and next_untried(table) is not None:
        return whose
    if table.expires_at and table.expires_at <= edit.now:
        _remove(ctx, table, item.key)
        return None
    settle(table, edit.now)
    edit.commit(rewind=True)
    return whose if is_due(table, edit.now) else None


def _remove(ctx: Context, table: Table, key: Key) -> None:
    """The table goes last, so a removal that is cut short is found and finished."""
    remove_replay_items(ctx, table.id)
    keys = [*(deal_key(table.id, number) for number in range(1, table.deal.number)), key]
    for start in range(0, len(keys), MOST_WRITES):
        ctx.store.write([Delete(each) for each in keys[start : start + MOST_WRITES]])
