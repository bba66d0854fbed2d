"""Optimistic concurrency: when another request wrote first, read again and redo the work."""

from collections.abc import Callable, Sequence
from random import uniform
from typing import TypeVar

from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import TooFast, TryLater
from paizhuo_api.store.interface import Conflict, Item, Unavailable, Write
from paizhuo_api.telemetry import count

T = TypeVar("T")

MOST_ATTEMPTS = 80
"""Enough for a crowd at one item, such as a quick match's lobby or an app's allowance."""
MOST_SECONDS = 15
_LONGEST_PAUSE = 2.0


def retrying(ctx: Context, attempt: Callable[[], T]) -> T:
    """Runs `attempt` until its write lands.

    A write that is reported as failed may have been kept, so `attempt` must know its own work when it
    reads it back. A store that does not answer gets one more try, enough to find such a write.
    """
    unanswered, give_up_at = False, ctx.clock() + MOST_SECONDS
    for tried in range(MOST_ATTEMPTS):
        began = ctx.clock()
        try:
            return attempt()
        except Conflict:
            count("Conflicts")
            if ctx.clock() > give_up_at:
                break
        except Unavailable:
            if unanswered:
                raise
            unanswered = True
        # Only one rival can win at a time, so pauses are measured in attempts' lengths.
        took = max(ctx.clock() - began, 0)
        ctx.sleep(uniform(0, min(took * 2**tried, _LONGEST_PAUSE)))
    raise TryLater(
        "busy",
        "Too many requests are changing this at once. Send the same request again.",
        "同时操作的请求太多，请重发同一个请求。",
        retry_after=1,
    )


def create(ctx: Context, document: Document, beside: Callable[[], Sequence[Write]]) -> Item | None:
    """Stores a new item with the writes that go beside it. If it is there already, gives that instead."""
    first = document.put_first()

    def attempt() -> Item | None:
        try:
            ctx.store.write([first, *beside()])
        except (Conflict, TooFast):
            if earlier := ctx.store.get(document.key):
                return earlier
            raise
        return None

    return retrying(ctx, attempt)
