"""A table's options."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from paizhuo.games.shengji.levels import LEVELS, RankName, TypedLevel, TypedRank
from paizhuo.games.shengji.order import Order, Trump, order_for
from paizhuo.games.shengji.rules import BY_DECKS, DECKS_FOR, FRIENDS_CALLED, MOST_PLAYERS, Rules
from paizhuo.options import HouseRule, Options
from paizhuo.refusal import Refusal
from paizhuo.shuffle import MOST_DEALS
from paizhuo.text import Text

_TEN: dict[str, Any] = {"T": {"en": "10", "zh": "10"}}
_FRIENDS_MUST_PLAY: tuple[RankName, ...] = ("5", "T", "K")
_DECKS_THAT_ALLOW = {
    "permanent_twos": (1, 2, 3),
    "joker_bids": (2, 3),
    "all_pass": (1, 2, 3),
    "kitty_theft": (2, 3),
    "protect_groups": (3,),
    "jack_hook": (1, 2, 3),
}


def _in_order(ranks: list[RankName]) -> list[RankName]:
    return sorted(set(ranks), key=LEVELS.index)


class ShengjiOptions(Options):
    added = {
        "throws": True,
        "throw_penalty": 0,
        "step": None,
        "permanent_twos": False,
        "joker_bids": True,
        "all_pass": "no_trump",
        "kitty_theft": False,
        "protect_groups": False,
        "jack_hook": False,
        "skip_own_copies": False,
    }

    friends: bool = Field(
        default=False,
        title="Finding friends",
        description="Three to eight play, each at their own level, and the dealer calls friends by card.",
        json_schema_extra={
            "x-title-zh": "找朋友",
            "x-sayings": {"false": {"en": "Fixed sides", "zh": "固定对家"}},
            "x-description-zh": "三到八人各升各的级，庄家叫牌找朋友。",
        },
    )
    players: int = Field(
        default_factory=lambda given: 5 if given.get("friends") else 4,
        ge=3,
        le=MOST_PLAYERS,
        title="Players",
        description="Five or more play with three decks. In fixed sides, alternate seats are partners.",
        json_schema_extra={
            "x-title-zh": "人数",
            "x-sayings": {"*": {"en": "{} players", "zh": "{}人"}},
            "x-cases": [{"when": {"friends": False}, "values": [4, 6, 8], "default": 4}],
            "x-description-zh": "五人以上用三副牌。打固定对家时，隔一个座位是一家。",
            "x-only-with": {"friends": True},
            "x-default": 5,
        },
    )
    decks: int = Field(
        default_factory=lambda given: DECKS_FOR[given.get("players", 4)],
        ge=1,
        le=4,
        title="Decks",
        description="More decks make bigger hands and groups. Four leave no kitty, and every 2 is a trump.",
        json_schema_extra={
            "x-title-zh": "几副牌",
            "x-sayings": {"1": {"en": "1 deck", "zh": "1副牌"}, "*": {"en": "{} decks", "zh": "{}副牌"}},
            "x-cases": [
                {"when": {"players": [5, 6, 7, 8]}, "values": [3], "default": 3},
                {"when": {"friends": True}, "values": [2], "default": 2},
            ],
            "x-description-zh": "副数越多，手牌和牌型越大。四副牌没有底牌，2 是常主。",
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
            "x-sayings": {"*": {"en": "From {}", "zh": "从{}打起"}},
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
            "x-sayings": {"A+": {"en": "Past the ace", "zh": "打过A"}, "*": {"en": "To {}", "zh": "打到{}"}},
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
            "x-sayings": {"1": {"en": "1 deal", "zh": "1局"}, "*": {"en": "{} deals", "zh": "{}局"}},
            "x-description-zh": "打满这么多局还没分出胜负，级数最高的获胜。",
        },
    )
    must_play: Annotated[list[TypedRank], AfterValidator(_in_order)] = Field(
        default_factory=lambda given: [*_FRIENDS_MUST_PLAY] if given.get("friends") else [],
        max_length=13,
        title="Must-play levels",
        description="Levels that cannot be skipped, and are left only by winning on the dealer's side.",
        json_schema_extra={
            "x-title-zh": "必打",
            "x-description-zh": "这些级不能跳过，要在庄家一方赢了才能往上升。",
            "x-labels": _TEN,
            "x-cases": [{"when": {"friends": True}, "default": [*_FRIENDS_MUST_PLAY]}],
            "x-default": [],
        },
    )
    kitty_multiplier: Literal["power", "double", "flat"] = Field(
        default="power",
        title="Kitty multiplier",
        description="Attackers who win the last trick take the kitty's points. For a lead of 1, 2, 3 … cards "
        "they usually count 2, 4, 8 … times; linear is 2, 4, 6 …, and flat always 2.",
        json_schema_extra={
            "x-title-zh": "抠底倍数",
            "x-sayings": {
                "double": {"en": "Linear kitty", "zh": "抠底线性"},
                "flat": {"en": "Flat kitty", "zh": "抠底双倍"},
            },
            "x-cases": [{"when": {"decks": 4}, "values": ["power"]}],
            "x-description-zh": "闲家赢了最后一轮就拿底牌的分。单张、对子、三张……通常算 2、4、8……倍；"
            "线性是 2、4、6……倍，双倍是一律 2 倍。",
            "x-labels": {
                "power": {"en": "2, 4, 8, 16 … up to 64", "zh": "2、4、8、16……最高 64 倍"},
                "double": {"en": "2, 4, 6, 8 …", "zh": "2、4、6、8……倍"},
                "flat": {"en": "Always 2", "zh": "一律 2 倍"},
            },
        },
    )
    throws: bool = Field(
        default=True,
        title="Throws",
        description="A throw leads several groups and single cards of one suit together.",
        json_schema_extra={
            "x-title-zh": "甩牌",
            "x-sayings": {"false": {"en": "No throws", "zh": "不许甩牌"}},
            "x-description-zh": "甩牌是首家把同一门花色的几手牌一起出。",
        },
    )
    throw_penalty: int = Field(
        default=0,
        ge=0,
        le=50,
        multiple_of=5,
        title="Penalty for a failed throw",
        description="Each failed throw costs its side this many points when the deal is scored.",
        json_schema_extra={
            "x-title-zh": "甩错罚分",
            "x-sayings": {"*": {"en": "Throw penalty {}", "zh": "甩错罚{}分"}},
            "x-description-zh": "每甩错一次，结算时罚本方这么多分。",
            "x-only-with": {"throws": True},
        },
    )
    step: Annotated[int, Field(ge=5, le=200, multiple_of=5)] | None = Field(
        default=None,
        title="Points to a level",
        description="So many points make one level's difference, and twice as many take the deal. Usually "
        "it is 20 for each deck.",
        json_schema_extra={
            "x-title-zh": "几分一级",
            "x-sayings": {"*": {"en": "{} points a level", "zh": "{}分一级"}},
            "x-cases": [
                {"when": {"decks": decks}, "default": rules.step} for decks, rules in BY_DECKS.items()
            ],
            "x-description-zh": "每差这么多分差一级，闲家得到它的两倍就上台。按惯例每副牌 20 分。",
        },
    )
    permanent_twos: bool = Field(
        default=False,
        title="Permanent 2s",
        description="Every 2 is a trump, just below the level cards.",
        json_schema_extra={
            "x-title-zh": "常主",
            "x-description-zh": "所有的 2 都是主牌，只比级牌和王小。",
            "x-only-with": {"decks": [1, 2, 3]},
        },
    )
    joker_bids: bool = Field(
        default=True,
        title="Declaring with jokers",
        description="A joker bid declares identical jokers, for no-trump.",
        json_schema_extra={
            "x-title-zh": "用王亮主",
            "x-sayings": {"false": {"en": "No joker bids", "zh": "不许亮王"}},
            "x-description-zh": "亮王是亮出相同的王，打无主。",
            "x-only-with": {"decks": [2, 3]},
        },
    )
    all_pass: Literal["no_trump", "kitty"] = Field(
        default="no_trump",
        title="If nobody declares",
        description="If nobody declares it is usually no-trump. Turning the kitty makes trump of its first "
        "card that is no joker.",
        json_schema_extra={
            "x-title-zh": "无人亮主时",
            "x-sayings": {"kitty": {"en": "Turning the kitty", "zh": "翻底"}},
            "x-description-zh": "没人亮主通常打无主；翻底则翻开底牌，由第一张不是王的牌定主。",
            "x-only-with": {"decks": [1, 2, 3]},
            "x-labels": {
                "no_trump": {"en": "No-trump", "zh": "打无主"},
                "kitty": {"en": "Turn the kitty", "zh": "翻底"},
            },
        },
    )
    kitty_theft: bool = Field(
        default=False,
        title="Taking the kitty",
        description="After a burial, a stronger declaration of two cards or more changes trump, and its "
        "maker takes the kitty and buries again.",
        json_schema_extra={
            "x-title-zh": "炒地皮",
            "x-description-zh": "扣底之后，亮出两张以上更大的牌可以改主，并拿起底牌重新扣。",
            "x-only-with": {"decks": [2, 3]},
        },
    )
    protect_groups: bool = Field(
        default=False,
        title="Protected triples",
        description="A triple need not be split to answer pairs.",
        json_schema_extra={
            "x-title-zh": "三同张不拆",
            "x-description-zh": "首家出对子时，三同张不必拆开来跟。",
            "x-only-with": {"decks": 3},
        },
    )
    jack_hook: bool = Field(
        default=False,
        title="Jack hook",
        description="At level J, attackers who take the deal and win the last trick with jacks send the "
        "dealer's side down to 2.",
        json_schema_extra={
            "x-title-zh": "勾到底",
            "x-description-zh": "打 J 时，闲家上台并且用 J 赢下最后一轮，庄家一方降回 2。",
            "x-only-with": {"friends": False, "decks": [1, 2, 3]},
        },
    )
    skip_own_copies: bool = Field(
        default=False,
        title="Own copies do not count",
        description="Copies of a called card are not counted when the dealer's side plays them.",
        json_schema_extra={
            "x-title-zh": "自家出的不算",
            "x-description-zh": "庄家一方自己打出被叫的牌，不计入第几张。",
            "x-only-with": {"friends": True, "players": [4, 5, 6, 7, 8]},
        },
    )

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if not self.friends and self.players % 2:
            raise _conflict(
                "Fixed sides are four, six or eight players. For another number, choose finding friends.",
                "固定对家只能四人、六人或八人打，其他人数请选找朋友。",
            )
        if self._has_large_sides and self.decks != DECKS_FOR[self.players]:
            raise _conflict(
                f"{self.players} players in fixed sides play with 3 decks.",
                f"{self.players} 人固定对家只能用 3 副牌。",
            )
        if self.friends and (self.colours or self.decks != DECKS_FOR[self.players]):
            decks = DECKS_FOR[self.players]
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

    @model_validator(mode="after")
    def _suit_the_decks(self) -> Self:
        for name, allowed in _DECKS_THAT_ALLOW.items():
            if getattr(self, name) != self.added[name] and self.decks not in allowed:
                raise _needs_decks(self.saying(name), allowed, self.decks)
        # "double" has no effect with four decks either, but programs and records rely on its being taken.
        if self.kitty_multiplier == "flat" and self.decks == 4:
            raise _conflict("Four decks leave no kitty to multiply.", "四副牌没有底牌，不能选抠底倍数。")
        return self

    @model_validator(mode="after")
    def _have_an_effect(self) -> Self:
        if self.throw_penalty and not self.throws:
            raise _conflict(
                "Without throws none can fail, so there can be no penalty.",
                "不许甩牌就不会甩错，不能再设甩错罚分。",
            )
        if self.jack_hook and self.friends:
            raise _conflict(
                "The jack hook is for fixed sides, not for finding friends.",
                "勾到底只用于固定对家，找朋友不能选。",
            )
        if self.skip_own_copies and not self.friends_called:
            raise _conflict(
                "Own copies matter only where friends are called: when four or more find friends.",
                "四人以上找朋友才叫牌，不叫牌就不能选“自家出的不算”。",
            )
        return self

    def house_rules(self, but: Collection[str] = ()) -> list[HouseRule]:
        """A step may be spelt out and still be the usual one."""
        return super().house_rules([*but, "step"] if self.step == BY_DECKS[self.decks].step else but)

    def stored(self) -> dict[str, Any]:
        """Releases before 1.2 would misplay large sides. An option that they lack makes them leave it be."""
        return super().stored() | ({"step": self.step} if self._has_large_sides else {})

    @property
    def _has_large_sides(self) -> bool:
        return self.players > 4 and not self.friends

    @property
    def friends_called(self) -> int:
        return FRIENDS_CALLED[self.players] if self.friends else 0

    @cached_property
    def rules(self) -> Rules:
        usual = BY_DECKS[self.decks]
        return usual._replace(
            step=self.step or usual.step,
            declarations={
                (count, shown): strength
                for (count, shown), strength in usual.declarations.items()
                if self.joker_bids or shown == "level"
            },
            all_pass="kitty" if self.all_pass == "kitty" else usual.all_pass,
            kitty_theft=self.kitty_theft,
            skip_own_copies=self.skip_own_copies,
            tricks=usual.tricks._replace(
                two_colours=self.colours,
                permanent_twos=self.permanent_twos or usual.tricks.permanent_twos,
                protect_groups=self.protect_groups,
            ),
            throws=self.throws,
            throw_penalty=self.throw_penalty,
            last_trick=usual.last_trick if usual.last_trick == "each_card" else self.kitty_multiplier,
            hook_level="J" if self.jack_hook else None,
        )

    def order(self, level: str, trump: Trump | None) -> Order:
        """Until trump is known, cards are ordered as in no-trump."""
        return order_for(level, trump or "none", self.rules.tricks)


def _needs_decks(rule: Text, allowed: tuple[int, ...], decks: int) -> Refusal:
    fewest, most = allowed[0], allowed[-1]
    en, zh = (f"{fewest} to {most}", f"{fewest} 到 {most}") if fewest < most else (most, most)
    return _conflict(
        f"“{rule.en}” is a choice only with {en} decks, and this table would have {decks}.",
        f"“{rule.zh}”只在用 {zh} 副牌时可选，这桌是 {decks} 副。",
    )


def _conflict(en: str, zh: str) -> Refusal:
    return Refusal("conflicting_options", en, zh)
