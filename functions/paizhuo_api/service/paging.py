"""Lists that are read a page at a time, in the order of their sort keys."""

from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import Field

from paizhuo.reading import Input
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document

D = TypeVar("D", bound=Document)

A_PAGE = 50
"""Two items for each row fit in one batch read."""

Cursor = Annotated[str, Field(pattern="^[0-9a-f.-]{1,100}$")]


class PageQuery(Input):
    after: Cursor | None = Field(default=None, description="The `next` of the page before.")


class Page(NamedTuple, Generic[D]):
    rows: list[D]
    next: str | None


def read_page(
    ctx: Context, kind: type[D], partition: str, prefix: str, after: str | None, *, reverse: bool = False
) -> Page[D]:
    """A cursor is what follows the prefix in the last row's sort key."""
    items = ctx.store.query(
        partition, prefix, limit=A_PAGE + 1, after=after and prefix + after, reverse=reverse
    )
    last = items[A_PAGE - 1].key.sort.removeprefix(prefix) if len(items) > A_PAGE else None
    return Page([kind.from_item(item) for item in items[:A_PAGE]], last)


def in_time_order(at: int, own_id: str) -> str:
    return f"{at:010}-{own_id}"
