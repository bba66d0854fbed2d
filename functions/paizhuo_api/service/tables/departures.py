"""Taking a player off a table for good. If the table cannot be read, the sweep does it once it can be."""

from contextlib import suppress

from paizhuo.table.seating import forget
from paizhuo.times import MINUTE
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NotFound, Unreadable
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.edits import change_table, no_such_table
from paizhuo_api.service.tables.memberships import Membership
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Delete, Key

DEPARTURE = "departure#"
TRY_AGAIN_AFTER = 10 * MINUTE


class Departure(Document):
    FORMAT = 2

    table_id: str
    player_id: str

    @property
    def key(self) -> Key:
        return Key(table_key(self.table_id).partition, DEPARTURE + self.player_id)


def forget_at(ctx: Context, table_id: str, player_id: str) -> None:
    try:
        _forget(ctx, table_id, player_id)
    except Unreadable:
        retrying(ctx, lambda: _put_off(ctx, Departure(table_id=table_id, player_id=player_id)))


def give_up(ctx: Context, table_id: str, player_id: str) -> None:
    """Leaves a damaged table, at no loss."""
    membership = Membership(player_id=player_id, table_id=table_id).key
    if ctx.store.get(membership) is None:
        raise no_such_table()
    forget_at(ctx, table_id, player_id)
    retrying(ctx, lambda: ctx.store.write([Delete(membership)]))


def attend_to(ctx: Context, departure: Departure) -> None:
    try:
        _forget(ctx, departure.table_id, departure.player_id)
    except Unreadable:
        ctx.store.write([departure.put(ctx.now() + TRY_AGAIN_AFTER)])
    else:
        ctx.store.write([Delete(departure.key)])


def _forget(ctx: Context, table_id: str, player_id: str) -> None:
    with suppress(NotFound):  # The table has expired.
        change_table(ctx, table_id, lambda edit: forget(edit.table, player_id, edit.now))


def _put_off(ctx: Context, departure: Departure) -> None:
    if ctx.store.get(departure.key) is None:
        ctx.store.write([departure.put(ctx.now() + TRY_AGAIN_AFTER)])
