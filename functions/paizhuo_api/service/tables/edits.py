"""Loading a table, changing it, and writing it back with all that must change beside it."""

from collections.abc import Callable, Iterator, Set
from typing import NamedTuple, TypeVar

from paizhuo.table.codec import FORMAT, encode_table
from paizhuo.table.model import Table
from paizhuo.table.timeouts import due_at, is_due, settle
from paizhuo.times import DAY
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.invites import InviteCode
from paizhuo_api.service.tables.listings import listed_in, listing_writes
from paizhuo_api.service.tables.memberships import Role, live_roles, membership_writes
from paizhuo_api.service.tables.table_items import deal_item, table_from, table_key
from paizhuo_api.service.tables.totals import totals_writes
from paizhuo_api.store.interface import Check, Conflict, Item, Put, Write
from paizhuo_api.telemetry import log_fault

T = TypeVar("T")


class _Mentions(NamedTuple):
    """The players and the lists that lead to a live table. An ordinary move changes neither."""

    roles: Set[tuple[str, Role]] = frozenset()
    listed: Set[str] = frozenset()

    @classmethod
    def of(cls, table: Table) -> "_Mentions":
        return cls(live_roles(table), listed_in(table))


class TableEdit:
    """A working copy of a table, with what was stored when it was read (nothing, for a new table)."""

    def __init__(self, ctx: Context, table: Table, stored: Item | None = None) -> None:
        self.table = table
        self.now = ctx.now()
        self.also: list[Write] = []
        """Other writes that stand or fall with the table's."""
        self._ctx = ctx
        self._remember(stored, _Mentions.of(table) if stored else _Mentions())

    def commit(self, *, rewind: bool = False) -> None:
        """Writes whatever changed, or raises Conflict. An ordinary move is one conditional put.

        Without `rewind`, `wake_at` only comes forward, since each change to it costs index writes.
        """
        table, stored = self.table, self._stored
        log_faults(table)
        if table.ended_at and not table.expires_at:
            # An entry is kept for as long as the ranking that leads to it.
            kept_from = max(table.ended_at, table.challenge.ends_at if table.challenge else 0)
            table.expires_at = kept_from + self._ctx.settings.retention_days * DAY
        item = self._item(rewind=rewind)
        if stored and not self.also and (item.body, item.wake_at) == (self._body, stored.wake_at):
            return
        mentions = _Mentions.of(table)
        writes = [Put(item), *self._companions(mentions), *self.also]
        self._ctx.store.write(_without_needless_checks(writes))
        table.closed_deals, self.also = [], []
        self._remember(item, mentions)

    def _remember(self, stored: Item | None, mentions: _Mentions) -> None:
        self._stored, self._mentions = stored, mentions
        self._was_live = self.table.live
        # An item keeps its older format until something in it changes.
        self._body = (
            stored.body if stored and stored.format == FORMAT else stored and encode_table(self.table)
        )

    def _item(self, *, rewind: bool) -> Item:
        table, stored = self.table, self._stored
        wake_at, expires_at = due_at(table, self.now), None
        if wake_at and stored and stored.wake_at and not rewind:
            wake_at = min(wake_at, stored.wake_at)
        if table.deal.number > 1:
            # Its closed deals must go when it does and never before, so the sweep removes them together.
            wake_at = wake_at or table.expires_at
        else:
            expires_at = table.expires_at
        version = stored.version + 1 if stored else 1
        return Item(table_key(table.id), version, FORMAT, encode_table(table), wake_at, expires_at)

    def _companions(self, mentions: _Mentions) -> Iterator[Write]:
        table, is_new = self.table, self._stored is None
        yield from (Put(deal_item(table.id, deal)) for deal in table.closed_deals)
        has_just_ended = not table.live and (self._was_live or is_new)
        if has_just_ended or mentions != self._mentions:
            yield from membership_writes(table, self._mentions.roles)
            yield from listing_writes(table, self._mentions.listed)
        if is_new or has_just_ended:
            version = 0 if is_new else 1  # An invite is written twice: with its table, and to expire with it.
            yield InviteCode(
                code=table.code, table_id=table.id, version=version, expires_at=table.expires_at
            ).put()
        if has_just_ended and table.challenge:
            from paizhuo_api.service.challenges.items import entry_writes

            yield from entry_writes(self._ctx, table)
        elif has_just_ended:
            yield from totals_writes(self._ctx, table)


def log_faults(table: Table) -> None:
    while table.faults:
        log_fault(table.faults.pop(), item=table_key(table.id).partition)


def _without_needless_checks(writes: list[Write]) -> list[Write]:
    """A transaction may name an item once, and a put over a version already checks that version."""
    put = {(write.item.key, write.over) for write in writes if isinstance(write, Put)}
    checked = {write.key for write in writes if isinstance(write, Check) and write not in put}
    if checked & {key for key, _ in put}:
        raise Conflict
    return [write for write in writes if not isinstance(write, Check) or write.key in checked]


def settled(ctx: Context, item: Item | None) -> TableEdit:
    """An edit of a stored table, once whatever was overdue at it has been done and committed."""
    if item is None:
        raise no_such_table()
    edit = TableEdit(ctx, table_from(item), item)
    if edit.table.expires_at and edit.table.expires_at <= edit.now:
        raise no_such_table()
    if is_due(edit.table, edit.now):
        settle(edit.table, edit.now)
        edit.commit(rewind=True)
    return edit


def load_table(ctx: Context, table_id: str) -> Table:
    return retrying(ctx, lambda: settled(ctx, ctx.store.get(table_key(table_id))).table)


def change_table(ctx: Context, table_id: str, change: Callable[[TableEdit], T]) -> T:
    """Applies `change` and commits it. After a conflict it is applied again, to a fresh copy."""

    def attempt() -> T:
        edit = settled(ctx, ctx.store.get(table_key(table_id)))
        answer = change(edit)
        edit.commit()
        return answer

    return retrying(ctx, attempt)


def no_such_table() -> NotFound:
    return NotFound(
        "unknown_table",
        "There is no such table, or it is not yours to see.",
        "没有这张牌桌，或者你无权查看。",
    )
