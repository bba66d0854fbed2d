"""What is stored for replays. It all goes when its table does.

An item that is written once the table has ended expires with it. One that is written earlier is at a table of
several deals, which the sweep removes.
"""

from typing import Any

from paizhuo.text import Text
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import MOST_WRITES, Delete, Key

_ANY = "replay#"
ANY_LINK = _ANY + "link#"
ADVICE_REQUEST_SORT_KEY = "advice"


class DealLink(Document):
    """A deal's one link, as its table finds it."""

    table_id: str
    deal: int
    code: str

    @property
    def key(self) -> Key:
        return link_key(self.table_id, self.deal)


class LinkedDeal(DealLink):
    """The same, as its code finds it. The two are written and deleted together."""

    @property
    def key(self) -> Key:
        return code_key(self.code)


class AdviceRequest(Document):
    """Each write of it has the stream queue a job. It expires by itself."""

    table_id: str
    deal: int
    frame: int
    asked_at: int = 0

    @property
    def key(self) -> Key:
        return Key(f"advice#{self.table_id}#{self.deal}#{self.frame}", ADVICE_REQUEST_SORT_KEY)


class KeptAdvice(Document):
    table_id: str
    deal: int
    frame: int
    action: dict[str, Any]
    why: Text

    @property
    def key(self) -> Key:
        return advice_key(self.table_id, self.deal, self.frame)


def advice_key(table_id: str, deal: int, frame: int) -> Key:
    return Key(table_key(table_id).partition, f"{_ANY}advice#{deal:03}#{frame:04}")


def link_key(table_id: str, deal: int) -> Key:
    return Key(table_key(table_id).partition, f"{ANY_LINK}{deal:03}")


def code_key(code: str) -> Key:
    return Key(f"replay#{code}", "replay")


def remove_replay_items(ctx: Context, table_id: str) -> None:
    while page := ctx.store.query(table_key(table_id).partition, _ANY, limit=MOST_WRITES // 2):
        codes = [
            code_key(DealLink.from_item(item).code) for item in page if item.key.sort.startswith(ANY_LINK)
        ]
        ctx.store.write([Delete(key) for key in (*codes, *(item.key for item in page))])
