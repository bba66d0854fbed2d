"""The store in one SQLite file, for one machine."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock

from paizhuo_api.store.interface import (
    ALL_SHARDS,
    Conflict,
    Delete,
    Item,
    Key,
    Put,
    Unavailable,
    Write,
    shard_of,
)

LAYOUT = 1
"""The format of the file itself, which covers every table in it."""

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS items (
    pk TEXT NOT NULL, sk TEXT NOT NULL, version INTEGER NOT NULL, format INTEGER NOT NULL,
    body BLOB NOT NULL, wake_at INTEGER, expires_at INTEGER, PRIMARY KEY (pk, sk)
);
CREATE INDEX IF NOT EXISTS wake ON items (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX IF NOT EXISTS expiry ON items (expires_at) WHERE expires_at IS NOT NULL;
"""
_LAST_CHARACTER = "\U0010ffff"


class SqliteStore:
    def __init__(self, path: Path | str) -> None:
        self._path = path
        self._lock = RLock()
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        (layout,) = self._db.execute("PRAGMA user_version").fetchone()
        if layout > LAYOUT:
            self._db.close()
            raise sqlite3.NotSupportedError("a newer release wrote this file. Upgrade paizhuo.")
        self._db.executescript(_SCHEMA)
        if layout < LAYOUT:  # Otherwise opening writes nothing, so a full disk can still be backed up.
            self._db.execute(f"PRAGMA user_version = {LAYOUT}")

    def get(self, key: Key) -> Item | None:
        return next(iter(self._select("pk = ? AND sk = ?", *key)), None)

    def get_many(self, keys: Sequence[Key]) -> list[Item]:
        return [item for key in dict.fromkeys(keys) if (item := self.get(key))]

    def query(
        self, partition: str, prefix: str, *, limit: int, after: str | None = None, reverse: bool = False
    ) -> list[Item]:
        low, high = prefix, prefix + _LAST_CHARACTER
        if after is not None:
            low, high = (low, after) if reverse else (after, high)
        order = "DESC" if reverse else "ASC"
        where = f"pk = ? AND sk BETWEEN ? AND ? AND sk IS NOT ? ORDER BY sk {order} LIMIT ?"
        return self._select(where, partition, low, high, after, limit)

    def write(self, writes: Sequence[Write]) -> None:
        keys = {write.item.key if isinstance(write, Put) else write.key for write in writes}
        if len(keys) < len(writes):  # DynamoDB refuses it, so it must not pass here unnoticed.
            raise ValueError("A write names an item twice.")
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            for write in writes:
                self._apply(write)

    def due(self, now: int, shards: Collection[int] = ALL_SHARDS) -> Iterator[Key]:
        with self._connection() as db:
            rows = db.execute(
                "SELECT pk, sk FROM items WHERE wake_at <= ? ORDER BY wake_at", [now]
            ).fetchall()
        return (key for key in map(Key._make, rows) if shard_of(key) in shards)

    def scan(self, prefix: str = "") -> Iterator[Item]:
        where, bounds = "pk BETWEEN ? AND ?", (prefix, prefix + _LAST_CHARACTER)
        if self._path == ":memory:":
            yield from self._select(where, *bounds)
            return
        # A connection of its own keeps one snapshot, and holds up no write.
        with closing(sqlite3.connect(self._path)) as db:
            for pk, sk, *rest in db.execute(f"SELECT * FROM items WHERE {where}", bounds):
                yield Item(Key(pk, sk), *rest)

    def delete_expired(self, now: int) -> None:
        """Does what DynamoDB's TTL does by itself."""
        with self._connection() as db:
            db.execute("DELETE FROM items WHERE expires_at <= ?", [now])

    def close(self) -> None:
        with self._connection() as db:
            db.close()

    def _apply(self, write: Write) -> None:
        key, expected = (write.item.key, write.over) if isinstance(write, Put) else write
        found = self._db.execute("SELECT version FROM items WHERE pk = ? AND sk = ?", key).fetchone()
        if expected is not None and expected != (found[0] if found else 0):
            raise Conflict
        if isinstance(write, Put):
            self._db.execute("REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", (*key, *write.item[1:]))
        elif isinstance(write, Delete):
            self._db.execute("DELETE FROM items WHERE pk = ? AND sk = ?", key)

    def _select(self, where: str, *values: object) -> list[Item]:
        with self._connection() as db:
            rows = db.execute(f"SELECT * FROM items WHERE {where}", values).fetchall()
        return [Item(Key(pk, sk), *rest) for pk, sk, *rest in rows]

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._db
            except sqlite3.OperationalError as error:
                raise Unavailable(error.sqlite_errorname) from error
