"""Stores that put each change to a table in an outbox, as DynamoDB on AWS puts it on its stream."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import local
from typing import TYPE_CHECKING, TypeGuard

from paizhuo_api.local.intents import IntentsOutbox
from paizhuo_api.local.outbox import Outbox, insert_change
from paizhuo_api.notify.fan_out import WATCHED_SORT_KEYS
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Conflict, Item, Key, Put, Unavailable, Write
from paizhuo_api.store.sqlite import SqliteStore

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient

LONGEST_WRITE = 60
"""Seconds after which a write that has not shown in the store never will."""


class WatchedSqlite(SqliteStore):
    """The change goes in with the write, in one transaction, so no crash can part them."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.outbox = Outbox(path)

    def write(self, writes: Sequence[Write]) -> None:
        super().write(writes)
        if any(map(_is_watched, writes)):
            self.outbox.stirred.set()

    def replace_all(self, items: Iterable[Item]) -> None:
        """All or nothing. What the outbox held was about the old items, and the new ones are no news."""
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            for table in "items", "changes", "deliveries":
                db.execute(f"DELETE FROM {table}")
            rows = ((*item.key, *item[1:]) for item in items)
            db.executemany("REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def close(self) -> None:
        self.outbox.close()
        super().close()

    def _apply(self, write: Write) -> None:
        if _is_watched(write):
            insert_change(self._db, self.get(write.item.key), write.item)
        super()._apply(write)


class WatchedDynamoDb(DynamoDbStore):
    """A stand-in's stream may be faulty, so each change is noted before its write, and told once seen."""

    def __init__(self, client: "DynamoDBClient", table_name: str, outbox: Path | str = ":memory:") -> None:
        super().__init__(client, table_name)
        self.outbox = IntentsOutbox(outbox)
        self._last_read = local()

    def get(self, key: Key) -> Item | None:
        item = super().get(key)
        if key.sort in WATCHED_SORT_KEYS:
            self._last_read.item = item
        return item

    def write(self, writes: Sequence[Write]) -> None:
        changes = [(self._replaced_by(write.item), write.item) for write in writes if _is_watched(write)]
        intents = [self.outbox.intend(old, new) for old, new in changes]
        try:
            super().write(writes)
        except Conflict as conflict:
            if not _was_sent_twice(conflict):
                self.outbox.withdraw(intents)
            raise
        with suppress(Unavailable):  # It has been written, and `settle_doubts` will find that out.
            for _, new in changes:
                self.outbox.seen(new)

    def settle_doubts(self) -> None:
        """Finds out what became of writes whose reply was lost, or whose process died."""
        began = time.time()
        for item in self.get_many(self.outbox.in_doubt()):
            self.outbox.seen(item)
        self.outbox.forget_older_than(began - LONGEST_WRITE)

    def close(self) -> None:
        self.outbox.close()

    def _replaced_by(self, new: Item) -> Item | None:
        """Nearly always what this thread has just read, so that a move costs no more calls than on AWS."""
        if new.version == 1:
            return None
        last: Item | None = getattr(self._last_read, "item", None)
        return last if last and (last.key, last.version) == (new.key, new.version - 1) else self.get(new.key)


def _was_sent_twice(conflict: Conflict) -> bool:
    """botocore repeats a write whose reply was lost, which then conflicts with itself."""
    answer = getattr(conflict.__cause__, "response", {})
    return bool(answer.get("ResponseMetadata", {}).get("RetryAttempts"))


def _is_watched(write: Write) -> TypeGuard[Put]:
    return isinstance(write, Put) and write.item.key.sort in WATCHED_SORT_KEYS


Watched = WatchedSqlite | WatchedDynamoDb
