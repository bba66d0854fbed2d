"""Tables and their closed deals as bytes: one line of JSON and then the log, deflated together."""

import zlib
from typing import Any

from pydantic_core import from_json

from paizhuo.games import GAME_IDS, NORMAL, bot_levels
from paizhuo.stored import Newer, Stored, Upgrades, load
from paizhuo.table.log import Log
from paizhuo.table.model import Deal, Table
from paizhuo.table.vocabulary import VOCABULARY

FORMAT = 2
"""A new game, option, order, rule or field needs no new format. A change to what is stored already does."""


def _date_desertions(table: dict[str, Any]) -> None:
    """Format 1 has the time only in the log. Whoever is not in this deal's left before it began."""
    entries = table["deal"]["log"].entries()
    left_at = {e.seat: e.at for e in entries if e.action == {"type": "leave"}}
    for number, seat in enumerate(table["seats"]):
        if seat and seat.get("deserter"):
            seat["deserted_at"] = left_at.get(number, entries[0].at)


_TABLE_UPGRADES: Upgrades = {1: _date_desertions}
_DEAL_UPGRADES: Upgrades = {}


def encode_table(table: Table) -> bytes:
    if "state" in vars(table):  # A state that was never unpacked has not changed.
        table.packed_state = table.game.pack(table.state)
    return _encode(table, table.deal.log)


def decode_table(data: bytes, written_in: int = FORMAT) -> Table:
    """Raises Newer if any part of it is a later release's."""
    head, log = _decode(data, written_in)
    head.setdefault("deal", {})["log"] = log
    table = load(Table, head, written_in, FORMAT, _TABLE_UPGRADES)
    if table.game_id not in GAME_IDS or table.deal.revision > table.game.revision:
        raise Newer
    if table.bot_level != NORMAL and table.bot_level not in bot_levels(table.game_id):
        raise Newer
    table.game_options  # noqa: B018 - raises for an option that is not known.
    return table


def copy_of(table: Table) -> Table:
    return decode_table(encode_table(table))


def encode_deal(deal: Deal) -> bytes:
    return _encode(deal, deal.log)


def decode_deal(data: bytes, written_in: int = FORMAT) -> Deal:
    head, log = _decode(data, written_in)
    return load(Deal, head | {"log": log}, written_in, FORMAT, _DEAL_UPGRADES)


def _encode(head: Stored, log: Log) -> bytes:
    deflater = zlib.compressobj(zdict=VOCABULARY)
    return deflater.compress(head.stored_json() + b"\n" + log.lines) + deflater.flush()


def _decode(data: bytes, written_in: int) -> tuple[dict[str, Any], Log]:
    if written_in > FORMAT:
        raise Newer
    inflater = zlib.decompressobj(zdict=VOCABULARY)
    head, _, lines = inflater.decompress(data).partition(b"\n")
    if not inflater.eof:  # Or a body that has lost its end would pass for one with a shorter log.
        raise zlib.error("The body is cut short.")
    return from_json(head), Log(lines)
