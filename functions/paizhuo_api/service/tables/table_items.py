"""Where a table and its closed deals lie in the store, and how they are read from it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from paizhuo.stored import Newer
from paizhuo.table.codec import FORMAT, decode_deal, decode_table, encode_deal
from paizhuo.table.model import Deal, Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import DamagedTable, NewerFormat, Unreadable
from paizhuo_api.store.interface import Item, Key
from paizhuo_api.telemetry import log_fault

T = TypeVar("T")

TABLE_SORT_KEY = "table"
_PARTITION = "table#"


def table_key(table_id: str) -> Key:
    return Key(_PARTITION + table_id, TABLE_SORT_KEY)


def deal_key(table_id: str, number: int) -> Key:
    return Key(_PARTITION + table_id, f"deal#{number:03}")


def table_from(item: Item) -> Table:
    return _decoded(decode_table, item)


def deal_from(item: Item) -> Deal:
    return _decoded(decode_deal, item)


def read_tables(ctx: Context, table_ids: Iterable[str]) -> dict[str, Table | None]:
    """Those that exist, by id, with None for one that cannot be read."""
    tables: dict[str, Table | None] = {}
    for item in ctx.store.get_many([table_key(table_id) for table_id in dict.fromkeys(table_ids)]):
        table_id = item.key.partition.removeprefix(_PARTITION)
        tables[table_id] = None
        with suppress(Unreadable):
            tables[table_id] = table_from(item)
    return tables


def deal_item(table_id: str, deal: Deal) -> Item:
    return Item(deal_key(table_id, deal.number), 1, FORMAT, encode_deal(deal))


def _decoded(decode: Callable[[bytes, int], T], item: Item) -> T:
    try:
        return decode(item.body, item.format)
    except Newer:
        raise NewerFormat from None
    except Exception as error:
        log_fault(error, item=item.key.partition)
        raise DamagedTable from None
