"""Small stored things, such as players and invites: one JSON document to an item."""

import secrets
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from pydantic import Field
from pydantic_core import from_json

from paizhuo.stored import Newer, Stored, Upgrades, load
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NewerFormat
from paizhuo_api.store.interface import Check, Delete, Item, Key, Put

_PAGE = 100


class Document(Stored):
    """It remembers the version at which it was read, so writing it back fails if anyone else has."""

    FORMAT: ClassVar[int] = 1
    UPGRADES: ClassVar[Upgrades] = {}

    version: int = Field(default=0, exclude=True)
    expires_at: int | None = Field(default=None, exclude=True)

    @property
    @abstractmethod
    def key(self) -> Key: ...

    @classmethod
    def from_item(cls, item: Item) -> Self:
        try:
            document = load(cls, from_json(item.body), item.format, cls.FORMAT, cls.UPGRADES)
        except Newer:
            raise NewerFormat from None
        document.version, document.expires_at = item.version, item.expires_at
        return document

    @classmethod
    def find(cls, ctx: Context, key: Key) -> Self | None:
        item = ctx.store.get(key)
        return cls.from_item(item) if item else None

    @classmethod
    def find_many(cls, ctx: Context, keys: Sequence[Key]) -> list[Self]:
        """Those that exist, in any order."""
        return list(map(cls.from_item, ctx.store.get_many(keys)))

    @classmethod
    def find_all(cls, ctx: Context, partition: str, prefix: str) -> Iterator[Self]:
        after = None
        while True:
            page = ctx.store.query(partition, prefix, limit=_PAGE, after=after)
            yield from map(cls.from_item, page)
            if len(page) < _PAGE:
                return
            after = page[-1].key.sort

    def put(self, wake_at: int | None = None) -> Put:
        return Put(
            Item(self.key, self.version + 1, self.FORMAT, self.stored_json(), wake_at, self.expires_at)
        )

    def put_first(self) -> Put:
        """For a key that may have been a deleted document's.

        It starts at a version of its own, so that no write which was meant for that one can land on it.
        """
        return Put(self.put().item._replace(version=1 + secrets.randbits(40)), is_first=True)

    def delete(self) -> Delete:
        return Delete(self.key, self.version)

    def unchanged(self) -> Check:
        return Check(self.key, self.version)
