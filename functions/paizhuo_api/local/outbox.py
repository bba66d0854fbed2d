"""What stands in for the stream and the queue on one machine: two SQLite tables."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock
from typing import NamedTuple

from paizhuo_api.notify.jobs import Job
from paizhuo_api.store.interface import Item, Key, Unavailable

# Commits here do not wait for the disk. A power cut can undo one, and then a notice is only sent twice.
_SCHEMA = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS changes (
    id INTEGER PRIMARY KEY, pk TEXT NOT NULL, sk TEXT NOT NULL, version INTEGER NOT NULL,
    format INTEGER NOT NULL, body BLOB NOT NULL, old_format INTEGER, old_body BLOB,
    failing_since INTEGER, due_at INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS deliveries (
    id INTEGER PRIMARY KEY, lane TEXT NOT NULL, body TEXT NOT NULL, due_at INTEGER NOT NULL DEFAULT 0
);
"""
_PAGE = 100


class Change(NamedTuple):
    id: int
    old: Item | None
    new: Item
    failing_since: int | None


class Queued(NamedTuple):
    id: int
    lane: str
    body: str


def insert_change(db: sqlite3.Connection, old: Item | None, new: Item) -> None:
    db.execute(
        "INSERT INTO changes (pk, sk, version, format, body, old_format, old_body) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*new.key, new.version, new.format, new.body, old and old.format, old and old.body),
    )


class Outbox:
    def __init__(self, path: Path | str) -> None:
        self.stirred = Event()
        """Set when there may be something new to do."""
        self._lock = Lock()
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(_SCHEMA)

    def due_changes(self, now: int) -> list[Change]:
        with self._transaction():
            rows = self._db.execute(
                "SELECT * FROM changes WHERE due_at <= ? ORDER BY id LIMIT ?", [now, _PAGE]
            ).fetchall()
        return [
            Change(
                change_id,
                old_body and Item(Key(pk, sk), version - 1, old_format, old_body),
                Item(Key(pk, sk), version, new_format, body),
                failing_since,
            )
            for change_id, pk, sk, version, new_format, body, old_format, old_body, failing_since, _ in rows
        ]

    def exchange(self, changes: Collection[Change], jobs: Sequence[Job]) -> None:
        """Puts jobs in the place of the changes that called for them."""
        queued = [(job.lane, job.body) for job in jobs]
        with self._transaction():
            self._db.executemany("DELETE FROM changes WHERE id = ?", [[change.id] for change in changes])
            self._db.executemany("INSERT INTO deliveries (lane, body) VALUES (?, ?)", queued)

    def put_off_change(self, change: Change, failing_since: int, until: int) -> None:
        self._write(
            "UPDATE changes SET failing_since = ?, due_at = ? WHERE id = ?", failing_since, until, change.id
        )

    def due_jobs(self, now: int) -> list[Queued]:
        """The first of each lane, oldest first."""
        with self._transaction():
            rows = self._db.execute(
                "SELECT min(id), lane, body FROM deliveries WHERE due_at <= ? GROUP BY lane ORDER BY 1", [now]
            ).fetchall()
        return list(map(Queued._make, rows))

    def put_off(self, queued: Queued, until: int) -> None:
        self._write("UPDATE deliveries SET due_at = ? WHERE id = ?", until, queued.id)

    def finish(self, queued: Queued) -> None:
        self._write("DELETE FROM deliveries WHERE id = ?", queued.id)

    def make_all_due(self) -> None:
        self._write("UPDATE changes SET failing_since = NULL, due_at = 0")
        self._write("UPDATE deliveries SET due_at = 0")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _write(self, statement: str, *values: int) -> None:
        with self._transaction():
            self._db.execute(statement, values)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._lock, self._db:
                yield
        except sqlite3.OperationalError as error:
            raise Unavailable(error.sqlite_errorname) from error
