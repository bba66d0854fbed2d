"""A table's options."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from paizhuo.games.shengji.levels import LEVELS, RankName, TypedLevel, TypedRank
from paizhuo.games.shengji.order import Order, Trump, order_for
from paizhuo.games.shengji.rules import BY_DECKS, FRIENDS_CALLED, FRIENDS_DECKS, MOST_PLAYERS, Rules
from paizhuo.options import Options
from paizhuo.refusal import Refusal
from paizhuo.shuffle import MOST_DEALS

_TEN: dict[str, Any] = {"T": {"en": "10", "zh": "10"}}
_FRIENDS_MUST_PLAY: tuple[RankName, ...] = ("5", "T", "K")


def _in_order(ranks: list[RankName]) -> list[RankName]:
    return sorted(set(ranks), key=LEVELS.index)


class ShengjiOptions(Options):
    friends: bool = Field(
        default=False,
        title="Finding friends",
        description="Three to eight play, each at their own level, and the dealer calls friends by card.",
        json_schema_extra={
            "x-title-zh": "找朋友",
            "x-description-zh": "三到八人各升各的级，庄家叫牌找朋友。",
        },
    )
    players: int = Field(
        default_factory=lambda given: 5 if given.get("friends") else 4,
        ge=3,
        le=MOST_PLAYERS,
        title="Players",
        description="How many find friends. It decides the number of decks and of friends.",
        json_schema_extra={
            "x-title-zh": "人数",
            "x-description-zh": "用几副牌、找几个朋友，都由人数决定。",
            "x-only-with": {"friends": True},
            "x-default": 5,
        },
    )
    decks: int = Field(
        default_factory=lambda given: FRIENDS_DECKS[given.get("players", 4)] if given.get("friends") else 2,
        ge=1,
        le=4,
        title="Decks",
        description="Four leave no kitty. When finding friends, the number of players decides.",
        json_schema_extra={
            "x-title-zh": "几副牌",
            "x-description-zh": "四副牌没有底牌。找朋友时由人数决定。",
            "x-only-with": {"friends": False},
            "x-default": 2,
        },
    )
    colours: bool = Field(
        default=False,
        title="Two colours",
        description="With one deck only: red is one suit and black another, so that there are pairs.",
        json_schema_extra={
            "x-title-zh": "红黑两色",
            "x-description-zh": "只用于一副牌：红色算一门，黑色算一门，这样才有对子。",
            "x-only-with": {"friends": False, "decks": 1},
        },
    )
    start_level: TypedRank = Field(
        default="2",
        title="Starting level",
        description="Everyone's level in the first deal. It must be below the goal.",
        json_schema_extra={
            "x-title-zh": "从几打起",
            "x-description-zh": "第一局大家的级数，要比获胜的级数低。",
            "x-below": "goal",
            "x-labels": _TEN,
        },
    )
    goal: TypedLevel = Field(
        default="A",
        title="Goal",
        description="Reaching this level wins the match. Past the ace (A+) is one level more.",
        json_schema_extra={
            "x-title-zh": "升到几获胜",
            "x-description-zh": "先升到这一级就赢下整场。选“打过 A”则要升过 A 才算。",
            "x-labels": {**_TEN, "A+": {"en": "Past the ace", "zh": "打过 A"}},
        },
    )
    deals: int = Field(
        default=MOST_DEALS,
        ge=1,
        le=MOST_DEALS,
        title="Most deals",
        description="After this many deals the highest level wins.",
        json_schema_extra={
            "x-title-zh": "最多局数",
            "x-description-zh": "打满这么多局还没分出胜负，级数最高的获胜。",
        },
    )
    must_play: Annotated[list[TypedRank], AfterValidator(_in_order)] = Field(
        default_factory=lambda given: [*_FRIENDS_MUST_PLAY] if given.get("friends") else [],
        max_length=13,
        title="Must-play levels",
        description="Levels that cannot be skipped, and are left only by winning on the dealer's side. "
        "Usually there are none, or 5, 10 and K when finding friends.",
        json_schema_extra={
            "x-title-zh": "必打",
            "x-description-zh": "这些级不能跳过，要在庄家一方赢了才能往上升。"
            "按惯例，找朋友必打 5、10、K，固定对家没有必打。",
            "x-labels": _TEN,
            "x-cases": [{"when": {"friends": True}, "default": [*_FRIENDS_MUST_PLAY]}],
            "x-default": [],
        },
    )
    kitty_multiplier: Literal["power", "double"] = Field(
        default="power",
        title="Kitty multiplier",
        description="How many times the kitty counts when attackers win a last trick whose largest part has "
        "1, 2, 3, 4 … cards. Four decks have no kitty.",
        json_schema_extra={
            "x-title-zh": "抠底倍数",
            "x-description-zh": "闲家赢下最后一墩时底牌的分翻几倍，看其中最大的牌型有几张。四副牌没有底牌。",
            "x-labels": {
                "power": {"en": "2, 4, 8, 16 … up to 64", "zh": "2、4、8、16……最高 64 倍"},
                "double": {"en": "2, 4, 6, 8 …", "zh": "2、4、6、8……倍"},
            },
        },
    )

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if not self.friends and self.players != 4:
            raise _conflict(
                "Fixed partners are four players. For another number, choose finding friends.",
                "固定对家只能四个人打，其他人数请选找朋友。",
            )
        if self.friends and (self.colours or self.decks != FRIENDS_DECKS[self.players]):
            decks = FRIENDS_DECKS[self.players]
            raise _conflict(
                f"{self.players} players find friends with {decks} decks in four suits, "
                "so neither the decks nor two colours can be chosen.",
                f"{self.players} 人找朋友用 {decks} 副牌、四门花色，不能另选几副牌或红黑两色。",
            )
        if self.colours and self.decks != 1:
            raise _conflict(
                "Two colours are played with one deck only.",
                "红黑两色只能用一副牌。",
            )
        if LEVELS.index(self.start_level) >= LEVELS.index(self.goal):
            raise _conflict("The starting level must be below the goal.", "起始级数必须低于获胜的级数。")
        return self

    @property
    def friends_called(self) -> int:
        return FRIENDS_CALLED[self.players] if self.friends else 0

    @cached_property
    def rules(self) -> Rules:
        usual = BY_DECKS[self.decks]
        return usual._replace(
            tricks=usual.tricks._replace(two_colours=self.colours),
            last_trick=usual.last_trick if usual.last_trick == "each_card" else self.kitty_multiplier,
        )

    def order(self, level: str, trump: Trump | None) -> Order:
        """Until trump is known, cards are ordered as in no-trump."""
        return order_for(level, trump or "none", self.rules.tricks)


def _conflict(en: str, zh: str) -> Refusal:
    return Refusal("conflicting_options", en, zh)
