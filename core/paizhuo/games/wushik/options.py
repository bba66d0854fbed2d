"""What a table chooses and what that means, and the position that the referee starts from."""

from collections.abc import Mapping
from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import BeforeValidator, Field

from paizhuo.cards import DECK, SUITED_CARDS, Card
from paizhuo.games.wushik.deck import DECKS, Cards
from paizhuo.options import Options
from paizhuo.reading import Input

MIN_STRAIGHT = 5
MIN_TRIPLE_RUN = 2


def _read_room(typed: object) -> object:
    return normalize("NFKC", str(typed)).strip().lower() if isinstance(typed, str | int) else typed


class WushikOptions(Options):
    added = {"jokers": False, "straights": False, "lead_after_out": "partner"}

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
    jokers: bool = Field(
        default=False,
        title="Jokers",
        description="The jokers rank above the 2, and all four together are the highest bomb.",
        json_schema_extra={
            "x-title-zh": "带王",
            "x-description-zh": "每人 27 张，小王、大王比 2 大，四个王是最大的炸弹。",
        },
    )
    straights: bool = Field(
        default=False,
        title="Straights",
        description="Five or more single cards in a row, from 3 up to A, may be played together.",
        json_schema_extra={
            "x-title-zh": "可出顺子",
            "x-description-zh": "五张或更多相连的单牌可以一起出，最小从 3 起，最大到 A。",
        },
    )
    lead_after_out: Literal["partner", "next"] = Field(
        default="partner",
        title="Lead after going out",
        description="When a player's last cards take the trick, their partner leads, or the next with cards.",
        json_schema_extra={
            "x-title-zh": "接风",
            "x-description-zh": "最后一手没人管时，接着先出的是对家，还是下一个还有牌的人。",
            "x-labels": {
                "partner": {"en": "Partner", "zh": "对家"},
                "next": {"en": "Next player", "zh": "下家"},
            },
            "x-sayings": {
                "partner": {"en": "Partner leads after going out", "zh": "对家接风"},
                "next": {"en": "Next player leads after going out", "zh": "下家接风"},
            },
        },
    )

    @property
    def all_cards(self) -> Cards:
        """Two decks, with their jokers or without."""
        return (DECK if self.jokers else SUITED_CARDS) * DECKS

    @property
    def shortest_runs(self) -> Mapping[int, int]:
        """The runs that may be played: the fewest ranks in one, by the number of cards of each rank."""
        runs = {2: self.min_pair_run, 3: MIN_TRIPLE_RUN}
        return {1: MIN_STRAIGHT, **runs} if self.straights else runs

    @property
    def steps_to_heir(self) -> int:
        """Who leads for a taker who is out (接风): the first seat with cards from so many seats on."""
        return 2 if self.lead_after_out == "partner" else 1


_Hand = Annotated[list[Card], Field(min_length=1, max_length=108)]
_Total = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class WushikPosition(Input):
    hands: list[_Hand] = Field(min_length=4, max_length=4, description="Each seat's cards, of any number.")
    leader: int = Field(ge=0, le=3, description="The seat that leads the first trick.")
    totals: list[_Total] = Field(
        default=[0, 0], min_length=2, max_length=2, description="The teams' points from earlier deals."
    )
