"""How typed text names a table, a decision or a move: `#4821`, `#48210937.17`, `#48210937.17.9f3a0c`."""

import json
import re
from typing import NamedTuple

from paizhuo.game import Json
from paizhuo.table.model import Table
from paizhuo_api.service.ids import digest

TAG_DIGITS = 4
LONG_TAG_DIGITS = 8

PIN = re.compile(
    rf"#([0-9]{{{TAG_DIGITS},{LONG_TAG_DIGITS}}})(?:\.([0-9]{{1,9}})(?:\.([0-9a-f]{{6}}))?)?(?![0-9])"
)


class Pin(NamedTuple):
    tag: str
    decision: str | None = None
    move: str | None = None

    def names(self, table: Table) -> bool:
        return long_tag(table).startswith(f"#{self.tag}")


def long_tag(table: Table) -> str:
    """Digits, since they are quick to type on any keyboard and never look like a card."""
    return f"#{int(table.id, 16) % 10**LONG_TAG_DIGITS:0{LONG_TAG_DIGITS}}"


def tag(table: Table) -> str:
    return long_tag(table)[: TAG_DIGITS + 1]


def pinned(table: Table, seat: int) -> str:
    """Names the seat's open decision, so that a move that comes late is not played at the next."""
    return f"{long_tag(table)}.{table.taken[seat].asked}"


def move_mark(action: Json) -> str:
    """Stands for a move of any length on a button."""
    return digest(json.dumps(action, sort_keys=True))[:6]
