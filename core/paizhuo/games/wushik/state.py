"""A deal in progress, and who sits with whom."""

from typing import NamedTuple

from paizhuo.cards import points_in
from paizhuo.games.wushik.combinations import Combination
from paizhuo.games.wushik.deck import Cards
from paizhuo.games.wushik.options import WushikOptions

SEATS = range(4)
TEAMS = range(2)


def team_of(seat: int) -> int:
    return seat % len(TEAMS)


def partner_of(seat: int) -> int:
    return (seat + len(TEAMS)) % len(SEATS)


class Turn(NamedTuple):
    """A play, or with no cards a pass."""

    seat: int
    cards: Cards = ()
    combination: Combination | None = None


Trick = tuple[Turn, ...]


class Earlier(NamedTuple):
    """What the match's earlier deals came to, by team."""

    deals: int = 0
    points: tuple[int, ...] = (0, 0)
    bonuses: tuple[int, ...] = (0, 0)


class State(NamedTuple):
    options: WushikOptions
    earlier: Earlier
    hands: tuple[Cards, ...]
    to_play: int | None
    """None once the deal is over."""
    trick: Trick = ()
    last_trick: Trick = ()
    played: tuple[Cards, ...] = ((), (), (), ())
    """By seat, in the order of play. The open trick is included."""
    points: tuple[int, ...] = (0, 0, 0, 0)
    """By seat, from finished tricks."""
    bonuses: tuple[int, ...] = (0, 0, 0, 0)
    """By seat."""
    out: tuple[int, ...] = ()
    """The seats that have no cards left, in the order in which they went out."""


def last_play(trick: Trick) -> Turn:
    """The play that holds a trick. Until the lead there is none."""
    for turn in reversed(trick):
        if turn.cards:
            return turn
    raise ValueError("The trick has not been led.")


def to_beat(trick: Trick) -> Combination | None:
    return last_play(trick).combination if trick else None


def points_of(trick: Trick) -> int:
    return points_in([card for turn in trick for card in turn.cards])
