"""What every store does. All logic sits above this, so one contract suite covers them all."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol
from zlib import crc32

MOST_WRITES = 100
"""DynamoDB's limit on one transaction."""
WAKE_SHARDS = 8
"""Spreads the index's writes. It may be raised but never lowered, or stored items would not be swept."""
ALL_SHARDS = range(WAKE_SHARDS)


class Key(NamedTuple):
    partition: str
    sort: str


def shard_of(key: Key) -> int:
    return crc32(key.partition.encode()) % WAKE_SHARDS


class Item(NamedTuple):
    key: Key
    version: int
    """One more with each write. It starts at 1, unless the first put says otherwise."""
    format: int
    body: bytes
    wake_at: int | None = None
    """When `due` starts to list the item."""
    expires_at: int | None = None
    """When the store may delete the item. It can stay readable for days after."""


class Put(NamedTuple):
    """Writes the item only over the version before its own, or with version 1 only where there is none."""

    item: Item
    is_first: bool = False
    """It is written only where there is none, whatever its version."""

    @property
    def over(self) -> int:
        """The version that must be there, or 0 for none."""
        return 0 if self.is_first else self.item.version - 1


class Delete(NamedTuple):
    """Deletes the item, if there is one. Given a version, the item must be there at that version."""

    key: Key
    version: int | None = None


class Check(NamedTuple):
    """Writes nothing, but the item must be there at this version."""

    key: Key
    version: int


Write = Put | Delete | Check


class Conflict(Exception):
    """Something else wrote first, and nothing of this write was kept."""


class Unavailable(Exception):
    """The store did not answer. A write may or may not have been kept.

    Its argument is logged, so it is a code or our own words, and never a service's message.
    """


class Store(Protocol):
    """Every read but `due` sees every write that has been acknowledged."""

    def get(self, key: Key) -> Item | None: ...

    def get_many(self, keys: Sequence[Key]) -> list[Item]:
        """The items that exist, in any order."""

    def query(
        self, partition: str, prefix: str, *, limit: int, after: str | None = None, reverse: bool = False
    ) -> list[Item]:
        """Up to `limit` items whose sort key has the prefix, in order, from beyond the sort key `after`."""

    def write(self, writes: Sequence[Write]) -> None:
        """Makes all the writes or none. Each names a different item."""

    def due(self, now: int, shards: Collection[int] = ALL_SHARDS) -> Iterator[Key]:
        """The items whose `wake_at` has come, earliest first. It may lag behind recent writes."""


class Scannable(Store, Protocol):
    """For the operator's commands alone. No request scans, and no function is allowed to."""

    def scan(self, prefix: str = "") -> Iterator[Item]:
        """Every item whose partition has the prefix, in any order, and expired ones among them.

        SQLite gives them as they were at one moment, and DynamoDB each as it is when the scan reaches it.
        """
