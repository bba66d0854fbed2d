"""What a seat can send."""

from typing import Annotated, Literal

from pydantic import Field

from paizhuo.cards import DECK, Card
from paizhuo.games.shengji.rules import MOST_PLAYERS
from paizhuo.reading import InputDict

CardList = Annotated[list[Card], Field(max_length=4 * len(DECK))]


class ShengjiDeclare(InputDict):
    """Shows identical level cards or jokers, sealed until all have answered."""

    type: Literal["declare"]
    cards: CardList


class ShengjiPass(InputDict):
    """Declares nothing, refuses a gift of levels, or lets spare levels go."""

    type: Literal["pass"]


class ShengjiBury(InputDict):
    type: Literal["bury"]
    cards: CardList


class ShengjiPlay(InputDict):
    type: Literal["play"]
    cards: CardList


class ShengjiCalledCard(InputDict):
    """Whoever plays the `nth` copy of the card joins the dealer."""

    card: Card
    nth: int


class ShengjiCall(InputDict):
    type: Literal["call"]
    friends: Annotated[list[ShengjiCalledCard], Field(max_length=MOST_PLAYERS)]


class ShengjiSpill(InputDict):
    """Offers your spare levels to a winner, or lowers a loser by them."""

    type: Literal["spill"]
    to: int


class ShengjiAccept(InputDict):
    """Takes a gift of levels."""

    type: Literal["accept"]


Action = ShengjiDeclare | ShengjiPass | ShengjiBury | ShengjiCall | ShengjiPlay | ShengjiSpill | ShengjiAccept
