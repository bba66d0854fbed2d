"""What can happen in a deal."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.games.shengji.actions import ShengjiCalledCard
from paizhuo.games.shengji.levels import LevelName
from paizhuo.games.shengji.order import Trump


class ShengjiCardsDealt(TypedDict):
    """`first` drew the first card. In a first deal there is no dealer yet."""

    type: Literal["cards_dealt"]
    first: int
    dealer: int | None
    level: LevelName


class ShengjiTrumpSettled(TypedDict):
    """The winning declaration. If all passed it has no seat and no cards, but cards may be `turned`."""

    type: Literal["trump_settled"]
    trump: Trump
    dealer: int
    seat: int | None
    cards: list[str]
    turned: NotRequired[list[str]]


class ShengjiKittyMoved(TypedDict):
    """Only that seat sees the cards."""

    type: Literal["kitty_taken", "kitty_buried"]
    seat: int
    count: int
    cards: NotRequired[list[str]]


class ShengjiKittyOffered(TypedDict):
    """The others are asked whether to take what the seat has buried, or have all passed."""

    type: Literal["theft_opened", "kitty_kept"]
    seat: int


class ShengjiKittyStolen(TypedDict):
    """The declaration that takes the kitty and changes trump. `kitty_taken` follows."""

    type: Literal["kitty_stolen"]
    seat: int
    cards: list[str]
    trump: Trump


class ShengjiFriendsCalled(TypedDict):
    type: Literal["friends_called"]
    seat: int
    friends: list[ShengjiCalledCard]


class ShengjiCallAnswered(TypedDict):
    """A called copy was played. The call is wasted if the seat was on the dealer's side already."""

    type: Literal["friend_joined", "call_wasted"]
    seat: int
    card: str
    nth: int


class ShengjiCallLost(TypedDict):
    """The seat's copies were not counted, and too few are left for the called one to come."""

    type: Literal["call_lost"]
    seat: int
    card: str
    nth: int


class ShengjiThrowFailed(TypedDict):
    """The whole attempt, and any `penalty`. The part that had to be played follows as `cards_played`."""

    type: Literal["throw_failed"]
    seat: int
    cards: list[str]
    penalty: NotRequired[int]


class ShengjiCardsPlayed(TypedDict):
    type: Literal["cards_played"]
    seat: int
    cards: list[str]


class ShengjiTrickWon(TypedDict):
    type: Literal["trick_won"]
    seat: int
    points: int


class ShengjiSpillingOpened(TypedDict):
    """The deal is scored and the winners have risen, but some have `spare` levels, given by seat."""

    type: Literal["spilling_opened"]
    attacker_points: int
    winners: list[int]
    levels: list[LevelName]
    spare: list[int]


class ShengjiLevelsSpilled(TypedDict):
    """`seat` is the giver. When levels are accepted or lowered, `count` is how far `to` really moved."""

    type: Literal["levels_offered", "levels_accepted", "levels_refused", "levels_lowered"]
    seat: int
    to: int
    count: int


class ShengjiLevelsDropped(TypedDict):
    type: Literal["levels_dropped"]
    seat: int
    count: int


AnyEvent = (
    ShengjiCardsDealt
    | ShengjiTrumpSettled
    | ShengjiKittyMoved
    | ShengjiThrowFailed
    | ShengjiCardsPlayed
    | ShengjiTrickWon
    | ShengjiFriendsCalled
    | ShengjiCallAnswered
    | ShengjiSpillingOpened
    | ShengjiLevelsSpilled
    | ShengjiLevelsDropped
    | ShengjiKittyOffered
    | ShengjiKittyStolen
    | ShengjiCallLost
)
