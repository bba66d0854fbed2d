"""An outbox for a store with which it can share no transaction.

A change is noted as an intent before it is written, and joins the outbox once the store is seen to hold it.
So neither a lost reply nor a crash loses its notices, and a write that never landed has none.
"""

import time
from collections.abc import Iterable
from pathlib import Path

from paizhuo_api.local.outbox import Outbox
from paizhuo_api.store.interface import Item, Key
from paizhuo_api.store.sqlite import LAYOUT

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS intents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, noted_at REAL NOT NULL, pk TEXT NOT NULL, sk TEXT NOT NULL,
    version INTEGER NOT NULL, format INTEGER NOT NULL, body BLOB NOT NULL, old_format INTEGER, old_body BLOB
);
PRAGMA user_version = {LAYOUT};
"""
_CHANGE = "pk, sk, version, format, body, old_format, old_body"


class IntentsOutbox(Outbox):
    def __init__(self, path: Path | str) -> None:
        super().__init__(path)
        self._db.executescript(_SCHEMA)

    def intend(self, old: Item | None, new: Item) -> int:
        if old:  # It is about to be overwritten, and its own change must come first.
            self.seen(old)
        values = (
            time.time(),
            *new.key,
            new.version,
            new.format,
            new.body,
            old and old.format,
            old and old.body,
        )
        with self._transaction():
            row = self._db.execute(f"INSERT INTO intents (noted_at, {_CHANGE}) VALUES (?{', ?' * 7})", values)
        return row.lastrowid or 0

    def withdraw(self, intents: Iterable[int]) -> None:
        for intent in intents:
            self._write("DELETE FROM intents WHERE id = ?", intent)

    def seen(self, item: Item) -> None:
        """The store holds this. So one intent may have come true, and its rivals never will."""
        rivals, named = "intents WHERE pk = ? AND sk = ? AND version = ?", (*item.key, item.version)
        with self._transaction():
            self._db.execute(
                f"INSERT INTO changes ({_CHANGE}) SELECT {_CHANGE} FROM {rivals} AND body = ? LIMIT 1",
                (*named, item.body),
            )
            self._db.execute(f"DELETE FROM {rivals}", named)
        self.stirred.set()

    def in_doubt(self) -> list[Key]:
        with self._transaction():
            return list(map(Key._make, self._db.execute("SELECT DISTINCT pk, sk FROM intents")))

    def forget_older_than(self, moment: float) -> None:
        self._write("DELETE FROM intents WHERE noted_at < ?", int(moment))

    def empty(self) -> None:
        for table in "intents", "changes", "deliveries":
            self._write(f"DELETE FROM {table}")
