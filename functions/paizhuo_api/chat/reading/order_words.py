"""Standing orders in words: `autoplay`, `forced off`, `claims 5p 东`, `plan play 33; pass`."""

import re
from typing import NamedTuple

from paizhuo.text import Text


class Order(NamedTuple):
    name: Text
    meaning: Text
    other_names: str = ""
    is_switch: bool = True
    action: str | None = None
    """The type of move that it is about, if only some games have one."""


ORDERS = {
    "autoplay": Order(Text("autoplay", "托管"), Text("the bot plays for you", "让机器人替你打"), "託管"),
    "forced": Order(
        Text("forced", "自动出牌"),
        Text("make a move that is the only legal one", "只有一种出法时自动出"),
        "自動出牌",
    ),
    "win": Order(
        Text("win", "自动胡牌"),
        Text("take every mahjong win", "麻将能胡就胡"),
        "autowin|自动胡|自動胡牌?",
        action="win",
    ),
    "keep_stakes": Order(
        Text("keep_stakes", "从不加注"),
        Text("raise no mahjong stake", "麻将不问跑、占、烙"),
        "keep[ -]?stakes|從不加注",
        action="stake",
    ),
    "claims": Order(
        Text("claims", "只碰"),
        Text("tiles to pung or kong, or none, or ask", "要碰杠的牌，或“无”“询问”"),
        "自动碰杠?|自動碰槓?",
        is_switch=False,
        action="pung",
    ),
    "plan": Order(
        Text("plan", "预设"),
        Text("moves to try at your next turn, parted by ;", "下次轮到你时依次尝试的出法，用分号隔开"),
        "預設|预出|預出",
        is_switch=False,
    ),
}

_ON = re.compile("(?i)on|yes|true|开启?|開啟?|打开|打開|是")
_OFF = re.compile("(?i)off|no|false|cancel|clear|ask|关闭?|關閉?|取消|否|询问|詢問")
_NAMES = "|".join(
    f"(?P<{key}>{'|'.join(filter(None, (*order.name, order.other_names)))})" for key, order in ORDERS.items()
)
_ORDER = re.compile(
    f"(?i)(?P<before>取消|关闭|關閉|开启|開啟|打开|打開)? ?(?:{_NAMES})(?![a-z])[ =:]*(?P<after>.*)"
)


class TypedOrder(NamedTuple):
    key: str
    value: str

    @property
    def switch(self) -> bool | None:
        if _OFF.fullmatch(self.value):
            return False
        return True if ORDERS[self.key].is_switch and (not self.value or _ON.fullmatch(self.value)) else None

    @property
    def is_none(self) -> bool:
        return self.value.lower() in ("none", "无", "無")

    @property
    def steps(self) -> list[str]:
        return re.split(r"(?i) ?(?:;|,? ?\b(?:or|else)\b|,? ?(?:否则|否則|或者?|不行就)) ?", self.value)


def read_order(text: str) -> TypedOrder | None:
    if found := _ORDER.fullmatch(text):
        return TypedOrder(next(key for key in ORDERS if found[key]), (found["before"] or "") + found["after"])
    return None
