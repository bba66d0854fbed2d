"""What a table may choose."""

from pydantic import Field

from paizhuo.options import Options
from paizhuo.shuffle import MOST_DEALS


class LanzhouOptions(Options):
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
