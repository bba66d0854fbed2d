"""What a table may choose."""

from pydantic import Field

from paizhuo.options import Options
from paizhuo.shuffle import MOST_DEALS

CHICK = "1s"


class LanzhouOptions(Options):
    added = {"wild_chick": False}

    deals: int = Field(
        default=4,
        ge=1,
        le=MOST_DEALS,
        title="Deals",
        description="How many deals the match lasts, the dealer's repeats included.",
        json_schema_extra={"x-title-zh": "局数", "x-description-zh": "一共打几局，连庄也算在内。"},
    )
    base: int = Field(
        default=1,
        ge=1,
        le=1000,
        title="Base",
        description="Every payment is multiplied by this.",
        json_schema_extra={"x-title-zh": "底分", "x-description-zh": "每一笔输赢都乘以底分。"},
    )
    stakes: bool = Field(
        default=True,
        title="Stakes",
        description="Players may raise the stakes before each deal: run, zhan, lao and the step.",
        json_schema_extra={
            "x-title-zh": "跑、占、烙、步步高",
            "x-description-zh": "每局看牌之前可以下注，连庄越久输赢越大。",
        },
    )
    throw_dragons: bool = Field(
        default=True,
        title="Throw dragons",
        description="Dragons may be thrown, as well as 1s, 9s and winds.",
        json_schema_extra={
            "x-title-zh": "中发白可甩",
            "x-description-zh": "除了幺九和风牌，中发白也可以甩。",
        },
    )
    seven_pairs: bool = Field(
        default=False,
        title="Seven pairs",
        description="Fourteen concealed tiles in pairs win. Four alike are two pairs.",
        json_schema_extra={
            "x-title-zh": "可胡七对",
            "x-description-zh": "十四张暗牌凑成七对也能胡，四张相同的算两对。",
        },
    )
    wild_chick: bool = Field(
        default=False,
        title="Wild chick",
        description="A chick (1 of bamboo) stands for any tile in a win, but not in a pung, kong or throw.",
        json_schema_extra={
            "x-title-zh": "小鸡满天飞",
            "x-description-zh": "胡牌时小鸡（一条）可以当任何牌，碰、杠、甩时只算一条。",
        },
    )

    @property
    def wild_tile(self) -> str | None:
        """The tile that may stand for any other in a complete hand, and nowhere else (小鸡满天飞)."""
        return CHICK if self.wild_chick else None
