"""Standing orders in words: `autoplay`, `forced off`, `plan play 33; pass`, and each game's own."""

import re
from functools import cache
from typing import NamedTuple

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.notation.contract import OrderWords
from paizhuo.text import Text

EASY = OrderWords(
    Text("easy", "省心"),
    Text("the bot answers where there is little to decide", "没什么可想的时候，由机器人替你出"),
    "(?:easy|quick)[ -]?(?:play|mode)|省心(?:模式|出牌)|快打模式",
)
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
    "easy": EASY,
}
_PLAN = OrderWords(
    Text("plan", "预设"),
    Text("moves to try at your next turn, parted by ;", "下次轮到你时依次尝试的出法，用分号隔开"),
    "預設|预出|預出",
)
LASTING_PLAN = OrderWords(
    Text("lasting plan", "连续预设"),
    Text("moves for several turns", "连续几次都按预设出"),
    "keep plan(?:ning)?|連續預設|持续预设|连续预出",
)
_PASSING_THE_TRICK = re.compile(
    r"(?i)(?:I )?pass (?:for )?(?:this|the rest of (?:the|this)) (?:whole )?trick|"
    "我?(?:本|[这這]一?)[轮輪]我?都?不[要出]了?"
)
_NEXT_STEP = re.compile(r"(?i) ?(?:;|,? ?(?:\b(?:or|else|then)\b|否则|否則|或者?|不行就|然[后後]再?|再)) ?")
_ON = re.compile("(?i)on|yes|true|开启?|開啟?|打开|打開|是")
_OFF = re.compile("(?i)off|no|false|cancel|clear|ask|关闭?|關閉?|取消|否|询问|詢問")


def orders_in(*game_ids: str) -> dict[str, OrderWords]:
    own = {key: words for game_id in game_ids for key, words in load_notation(game_id).orders.items()}
    return {**_FOR_EVERY_GAME, **own, "plan": _PLAN}


def _all_words() -> dict[str, OrderWords]:
    return {**orders_in(*GAME_IDS), "lasting_plan": LASTING_PLAN}


def spellings(words: OrderWords) -> str:
    """A pattern. The other names come first, since some only lengthen a name."""
    return "|".join(filter(None, (words.other_names, *words.name)))


@cache
def _any_order() -> re.Pattern[str]:
    names = "|".join(f"(?P<{key}>{spellings(words)})" for key, words in _all_words().items())
    return re.compile(
        f"(?i)(?P<before>取消|关闭|關閉|开启|開啟|打开|打開)? ?(?:{names})(?![a-z])[ =:]*(?P<after>.*)"
    )


class TypedOrder(NamedTuple):
    key: str
    words: OrderWords
    value: str

    @property
    def lasts(self) -> bool:
        return self.words is LASTING_PLAN

    @property
    def tells_of_hand(self) -> bool:
        return not (self.is_switch or self == PASS_THE_TRICK)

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
        return _NEXT_STEP.split(self.value)


PASS_THE_TRICK = TypedOrder("plan", LASTING_PLAN, "pass")


def read_order(text: str) -> TypedOrder | None:
    if _PASSING_THE_TRICK.fullmatch(text):
        return PASS_THE_TRICK
    if found := _any_order().fullmatch(text):
        key, words = next((key, words) for key, words in _all_words().items() if found[key])
        value = (found["before"] or "") + found["after"]
        return TypedOrder("plan" if words is LASTING_PLAN else key, words, value)
    return None
