"""What a table chooses, and the position that the referee starts from."""

from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import BeforeValidator, Field

from paizhuo.cards import Card
from paizhuo.options import Options
from paizhuo.reading import Input


def _read_room(typed: object) -> object:
    return normalize("NFKC", str(typed)).strip().lower() if isinstance(typed, str | int) else typed


class WushikOptions(Options):
    room: Annotated[Literal["single", "1000"], BeforeValidator(_read_room)] = Field(
        default="single",
        title="Room",
        description="Play one deal, or go on until a team has 1000 points.",
        json_schema_extra={
            "x-title-zh": "场次",
            "x-description-zh": "只打一局，或者一直打到有一方满 1000 分。",
            "x-labels": {
                "single": {"en": "One deal", "zh": "单局场"},
                "1000": {"en": "To 1000 points", "zh": "千分场"},
            },
        },
    )
    base: int = Field(
        default=1,
        ge=1,
        le=1000,
        title="Base",
        description="The unit in which the match is scored.",
        json_schema_extra={"x-title-zh": "底分", "x-description-zh": "整场的输赢按底分的倍数结算。"},
    )
    min_pair_run: Literal[2, 3] = Field(
        default=2,
        title="Shortest pair run",
        description="The fewest adjacent pairs that make a pair run.",
        json_schema_extra={
            "x-title-zh": "连对最少对数",
            "x-description-zh": "至少几个相连的对子才算连对。",
            "x-labels": {"2": {"en": "Two pairs", "zh": "两对"}, "3": {"en": "Three pairs", "zh": "三对"}},
        },
    )


_Hand = Annotated[list[Card], Field(min_length=1, max_length=104)]
_Total = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class WushikPosition(Input):
    hands: list[_Hand] = Field(min_length=4, max_length=4, description="Each seat's cards, of any number.")
    leader: int = Field(ge=0, le=3, description="The seat that leads the first trick.")
    totals: list[_Total] = Field(
        default=[0, 0], min_length=2, max_length=2, description="The teams' points from earlier deals."
    )
