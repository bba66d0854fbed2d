"""Blocks and reports, as they are stored, and what a player's deletion does to them."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from paizhuo.stored import Stored
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.store.interface import Delete, Item, Key, Write

ANY_BLOCK = "block#"
ANY_REPORT = "report#"
REPORTS = "reports"
"""The partition of all reports, so that the operator reads them without a scan."""

Side = Literal["by", "of"]
"""Whether the player in whose partition an item lies did it, or it was done to them."""


class Block(Document):
    """It is stored twice, once with each of the two, so that either's deletion finds it."""

    side: Side
    player_id: str
    other_id: str
    created_at: int

    @property
    def key(self) -> Key:
        return block_key(self.side, self.player_id, self.other_id)

    @property
    def twin(self) -> "Block":
        side: Side = "of" if self.side == "by" else "by"
        return Block(side=side, player_id=self.other_id, other_id=self.player_id, created_at=self.created_at)


class ReportedMessage(Stored):
    seq: int
    text: str = Field(repr=False)
    media_type: str | None = None
    audio: str | None = Field(default=None, repr=False)
    """A voice note, in base 64."""


class Report(Document):
    """It holds its own copy of the name and the message, which may be changed or removed afterwards."""

    id: str
    created_at: int
    reporter_id: str | None = None
    """None once they have been deleted."""
    note: str | None = Field(default=None, repr=False)
    player_id: str
    name: str
    table_id: str | None = None
    message: ReportedMessage | None = None
    closed_at: int | None = None

    @property
    def key(self) -> Key:
        return report_key(self.id)


class ReportLink(Document):
    """Leads to a report from each of its two players. The reporter's is how a repeat of it is known."""

    side: Side
    player_id: str
    mark: str
    report_id: str

    @property
    def key(self) -> Key:
        return Key(player_partition(self.player_id), reports_prefix(self.side) + self.mark)


def blocks_prefix(side: Side) -> str:
    return f"{ANY_BLOCK}{side}#"


def reports_prefix(side: Side) -> str:
    return f"{ANY_REPORT}{side}#"


def block_key(side: Side, player_id: str, other_id: str) -> Key:
    return Key(player_partition(player_id), blocks_prefix(side) + other_id)


def report_key(report_id: str) -> Key:
    return Key(REPORTS, ANY_REPORT + report_id)


def kept_apart(ctx: Context, player_id: str, others: Iterable[str]) -> set[str]:
    """Those of the others who have blocked the player, or whom the player has blocked."""
    keys = [block_key(side, player_id, other) for other in others for side in ("by", "of")]
    return {block.other_id for block in Block.find_many(ctx, keys)} if keys else set()


def unblocking(_: Context, item: Item) -> Iterator[Write]:
    yield from (Delete(item.key), Delete(Block.from_item(item).twin.key))


def unreporting(ctx: Context, item: Item) -> Iterator[Write]:
    """A report goes with the player whom it is about. Its reporter takes only their id and note."""
    link = ReportLink.from_item(item)
    yield Delete(link.key)
    if link.side == "of":
        yield Delete(report_key(link.report_id))
    elif report := Report.find(ctx, report_key(link.report_id)):
        report.reporter_id = report.note = None
        yield report.put()
