"""An app's feed: batches of messages, numbered without gaps in the order in which they were kept."""

from contextlib import suppress

from pydantic import Field

from paizhuo.times import DAY
from paizhuo_api.chat.messages import Feed, Message
from paizhuo_api.service.accounts.apps import app_exists, app_partition
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import Unauthenticated
from paizhuo_api.service.ids import digest
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key

MESSAGE_LIFE = 2 * DAY
"""Longer than the stream keeps a change, so one that is announced again is still known."""
BATCHES_A_PAGE = 25

_BATCH = "feed#"


class _Head(Document):
    """Written with every batch, so batch N + 1 cannot be read before batch N. It never expires."""

    app_id: str
    last: int = 0

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), "feed-head")


class _Batch(Document):
    """The messages about one change."""

    app_id: str
    number: int
    messages: list[Message] = Field(repr=False)

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), _sort_key(self.number))


class _Announced(Document):
    app_id: str
    batch_digest: str

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), f"announced#{self.batch_digest}")


def append(ctx: Context, app_id: str, messages: list[Message]) -> None:
    """Messages with these very ids are added once, however often they come."""
    expires_at = ctx.now() + MESSAGE_LIFE
    ids = " ".join(message["id"] for message in messages)
    announced = _Announced(app_id=app_id, batch_digest=digest(ids)[:32], expires_at=expires_at)

    def attempt() -> None:
        if ctx.store.get(announced.key):
            return
        empty = _Head(app_id=app_id)
        head = _Head.find(ctx, empty.key) or empty
        head.last += 1
        batch = _Batch(app_id=app_id, number=head.last, messages=messages, expires_at=expires_at)
        ctx.store.write([*while_owned(ctx, head.put()), batch.put(), announced.put()])

    if app_exists(ctx, app_id):
        with suppress(Unauthenticated):  # The app has been deleted since.
            retrying(ctx, attempt)


def read_feed(ctx: Context, app_id: str, after: int) -> Feed:
    items = ctx.store.query(app_partition(app_id), _BATCH, limit=BATCHES_A_PAGE + 1, after=_sort_key(after))
    page: list[_Batch] = []
    for batch in map(_Batch.from_item, items[:BATCHES_A_PAGE]):
        # A query is no snapshot: it may pass a batch just before it is written, and then find the next.
        expected = page[-1].number + 1 if page else after + 1
        if batch.number > expected and ctx.store.get(Key(app_partition(app_id), _sort_key(batch.number - 1))):
            break
        page.append(batch)
    fresh = [batch for batch in page if (batch.expires_at or 0) > ctx.now()]
    return {
        "messages": [message for batch in fresh for message in batch.messages],
        "cursor": page[-1].number if page else after,
        "more": len(items) > len(page),
    }


def _sort_key(number: int) -> str:
    return f"{_BATCH}{number:015}"
