"""Standing orders in words: `autoplay`, `forced off`, `plan play 33; pass`, and each game's own."""

import re
from functools import cache
from typing import NamedTuple

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.notation.contract import OrderWords
from paizhuo.text import Text

_FOR_EVERY_GAME = {
    # Before `autoplay`, which starts the same.
    "autoplay_deal": OrderWords(
        Text("autoplay this deal", "托管本局"),
        Text("the bot plays for you until this deal ends", "让机器人替你打完这一局"),
        "autoplay[_ ](?:for )?(?:this |one |the )?(?:deal|hand|round)"
        "|[托託]管 ?(?:本|[这這]一?|一)[局把盘盤]|(?:本|[这這]一?)[局把盘盤][托託]管",
    ),
    "autoplay": OrderWords(
        Text("autoplay", "托管"),
        Text("the bot plays for you, to the end of the match", "让机器人一直替你打"),
        "託管",
    ),
    "forced": OrderWords(
        Text("forced", "自动出牌"),
        Text("make a move that is the only legal one", "只有一种出法时自动出"),
        "自動出牌",
    ),
}
_PLAN = OrderWords(
    Text("plan", "预设"),
    Text("moves to try at your next turn, parted by ;", "下次轮到你时依次尝试的出法，用分号隔开"),
    "預設|预出|預出",
)
_ON = re.compile("(?i)on|yes|true|开启?|開啟?|打开|打開|是")
_OFF = re.compile("(?i)off|no|false|cancel|clear|ask|关闭?|關閉?|取消|否|询问|詢問")


def orders_in(*game_ids: str) -> dict[str, OrderWords]:
    own = {key: words for game_id in game_ids for key, words in load_notation(game_id).orders.items()}
    return {**_FOR_EVERY_GAME, **own, "plan": _PLAN}


@cache
def _any_order() -> re.Pattern[str]:
    names = "|".join(
        f"(?P<{key}>{'|'.join(filter(None, (*words.name, words.other_names)))})"
        for key, words in orders_in(*GAME_IDS).items()
    )
    return re.compile(
        f"(?i)(?P<before>取消|关闭|關閉|开启|開啟|打开|打開)? ?(?:{names})(?![a-z])[ =:]*(?P<after>.*)"
    )


class TypedOrder(NamedTuple):
    key: str
    words: OrderWords
    value: str

    @property
    def is_switch(self) -> bool:
        return self.key != "plan" and self.words.value is None

    @property
    def switch(self) -> bool | None:
        if _OFF.fullmatch(self.value):
            return False
        return True if self.is_switch and (not self.value or _ON.fullmatch(self.value)) else None

    @property
    def is_none(self) -> bool:
        return self.value.lower() in ("none", "无", "無")

    @property
    def steps(self) -> list[str]:
        return re.split(r"(?i) ?(?:;|,? ?\b(?:or|else)\b|,? ?(?:否则|否則|或者?|不行就)) ?", self.value)


def read_order(text: str) -> TypedOrder | None:
    if found := _any_order().fullmatch(text):
        key, words = next((key, words) for key, words in orders_in(*GAME_IDS).items() if found[key])
        return TypedOrder(key, words, (found["before"] or "") + found["after"])
    return None
