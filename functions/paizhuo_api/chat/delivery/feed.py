"""An app's feed: batches of messages, numbered without gaps.

A table's change only leaves its batch and an unread mark, so no two tables write to one item. The numbers
are given out when the app reads.
"""

import zlib
from base64 import b64decode, b64encode
from typing import Annotated, Protocol

from pydantic import BeforeValidator, Field, PlainSerializer
from pydantic_core import from_json, to_json

from paizhuo.times import DAY
from paizhuo_api.chat.messages import Feed, Message
from paizhuo_api.service.accounts.apps import app_exists, app_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.retry import create, retrying
from paizhuo_api.store.interface import Conflict, Delete, Key

MESSAGE_LIFE = 2 * DAY
"""Longer than the stream keeps a change, so one that is announced again is still known."""
BATCHES_A_PAGE = 25

_ENTRY, _UNREAD = "feed#", "unread#"

_Deflated = Annotated[
    list[Message],
    BeforeValidator(lambda it: from_json(zlib.decompress(b64decode(it))) if isinstance(it, str) else it),
    PlainSerializer(lambda messages: b64encode(zlib.compress(to_json(messages))).decode()),
]
"""Each player is told much the same, so this keeps most batches within one write unit."""


class Subject(Protocol):
    """A table or a challenge. Its batches are read in the order of its writes."""

    id: str
    created_at: int


class Head(Document):
    """The last number given out. It never expires, so a cursor outlives its messages."""

    app_id: str
    last: int = 0

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), "feed-head")


class Batch(Document):
    """The messages about one write to a table."""

    FORMAT = 2

    app_id: str
    batch_digest: str
    table_version: int = 0
    messages: _Deflated = Field(default=[], repr=False)

    @property
    def key(self) -> Key:
        return batch_key(self.app_id, self.batch_digest)


class _Unread(Document):
    """Marks a batch that has no number yet. A table's marks sort in the order of its writes."""

    app_id: str
    place: str

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), _UNREAD + self.place)


class _Entry(Document):
    """The batches that one read numbered, from `number` on."""

    FORMAT = 2

    app_id: str
    number: int
    places: list[str] = []
    messages: list[Message] = Field(default=[], repr=False)
    """In format 1 an entry was one batch, and held its messages itself."""

    @property
    def key(self) -> Key:
        return _entry_key(self.app_id, self.number)

    @property
    def last(self) -> int:
        return self.number + max(len(self.places), 1) - 1


def batch_key(app_id: str, batch_digest: str) -> Key:
    return Key(app_partition(app_id), f"announced#{batch_digest}")


def append(ctx: Context, about: Subject, batch: Batch) -> list[Message]:
    """A batch of one digest is added once, however often it comes. Gives its messages as first added."""
    place = f"{about.created_at:010}-{about.id} {batch.table_version:09} {batch.batch_digest}"
    unread = _Unread(app_id=batch.app_id, place=place)
    batch.expires_at = unread.expires_at = ctx.now() + MESSAGE_LIFE
    earlier = create(ctx, batch, lambda: [unread.put()])
    _take_back_if_deleted(ctx, batch.app_id, [batch.key, unread.key])
    return (Batch.from_item(earlier) if earlier else batch).messages


def read_feed(ctx: Context, app_id: str, after: int) -> Feed:
    last, has_unread = retrying(ctx, lambda: _number_unread(ctx, app_id))
    start = _entry_key(app_id, after)
    items = (
        ctx.store.query(start.partition, _ENTRY, limit=BATCHES_A_PAGE, after=start.sort)
        if after < last
        else []
    )
    # Up to the head, every entry was written before this query. Beyond it, the query may have missed one.
    entries = [entry for entry in map(_Entry.from_item, items) if entry.last <= last]
    page = [entry for entry in entries if entry.last < entries[0].number + BATCHES_A_PAGE]
    cursor = page[-1].last if page else after
    return {
        "messages": _messages(ctx, page),
        "cursor": cursor,
        "more": has_unread or bool(page and cursor < last),
    }


def _number_unread(ctx: Context, app_id: str) -> tuple[int, bool]:
    """Gives the last number, and whether batches still wait for one.

    A transaction would cost double. So the entry comes first and settles the matter, and whoever finds one
    beyond the head finishes its work.
    """
    head = Head.find(ctx, Head(app_id=app_id).key)
    if head is None:
        return 0, False
    entry, has_unread = _Entry.find(ctx, _entry_key(app_id, head.last + 1)), True
    if entry is None:
        places, has_unread = _first_unread(ctx, app_id)
        if not places:
            return head.last, has_unread
        entry = _Entry(
            app_id=app_id, number=head.last + 1, places=places, expires_at=ctx.now() + MESSAGE_LIFE
        )
        ctx.store.write([entry.put()])
    if entry.places:
        ctx.store.write([Delete(_Unread(app_id=app_id, place=place).key) for place in entry.places])
    head.last = entry.last
    try:
        ctx.store.write([head.put()])
    except Conflict:
        _take_back_if_deleted(ctx, app_id, [entry.key])
        raise
    return head.last, has_unread


def _take_back_if_deleted(ctx: Context, app_id: str, keys: list[Key]) -> None:
    """An app's deletion may have passed these by. A check on the app would make all its tables contend."""

    def attempt() -> None:
        if not app_exists(ctx, app_id):
            ctx.store.write([Delete(key) for key in keys])

    retrying(ctx, attempt)


def _first_unread(ctx: Context, app_id: str) -> tuple[list[str], bool]:
    """A query is no snapshot: it may pass a table's mark just before it is written, and then find its next.

    A second query has every mark that comes before one that the first found.
    """

    def look() -> list[str]:
        items = ctx.store.query(app_partition(app_id), _UNREAD, limit=BATCHES_A_PAGE + 1)
        return [_Unread.from_item(item).place for item in items]

    newest = {place.split()[0]: place for place in look()}
    found = look() if newest else []
    places = [place for place in found if place <= newest.get(place.split()[0], "")][:BATCHES_A_PAGE]
    return places, len(found) > len(places)


def _messages(ctx: Context, page: list[_Entry]) -> list[Message]:
    keys = {place: batch_key(entry.app_id, place.split()[-1]) for entry in page for place in entry.places}
    batches = (
        {item.key: Batch.from_item(item) for item in ctx.store.get_many([*keys.values()])} if keys else {}
    )
    holders: list[_Entry | Batch] = []
    for entry in page:
        holders += [entry, *(batches[keys[place]] for place in entry.places if keys[place] in batches)]
    return [message for each in holders if (each.expires_at or 0) > ctx.now() for message in each.messages]


def _entry_key(app_id: str, number: int) -> Key:
    return Key(app_partition(app_id), f"{_ENTRY}{number:015}")
