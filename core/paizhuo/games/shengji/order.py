"""The order of the cards in one deal: each card's suit, its rank there, and which cards make runs."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from paizhuo.cards import BIG_JOKER, DECK, RANKS, SMALL_JOKER, SUITS
from paizhuo.games.shengji.rules import TrickRules

Trump = Literal["S", "H", "D", "C", "red", "black", "none"]
Suit = Literal["S", "H", "D", "C", "red", "black", "trump"]
"""A suit in play. All trumps (主牌) are one suit; the others are side suits (副牌)."""

_FOUR_SUITS: dict[str, Suit] = {"S": "S", "H": "H", "D": "D", "C": "C"}
_TWO_COLOURS: dict[str, Suit] = {"S": "black", "H": "red", "D": "red", "C": "black"}
_FIRST_OF_COLOUR = {"S": "S", "H": "H", "D": "H", "C": "S"}
_JOKERS = (SMALL_JOKER, BIG_JOKER)
_ALTERNATING = "SHCD"

Step = list[str]
"""The faces that are equal in rank."""


class Place(NamedTuple):
    """Where in a suit a group or run can lie: one face for each group, lowest first."""

    rank: int
    faces: tuple[str, ...]


class Order:
    """Identical cards share a face. A card is its own face, but with two colours `DK` has the face `HK`."""

    def __init__(self, level: str, trump: Trump, rules: TrickRules) -> None:
        self.level = level
        self.trump = trump
        self.rules = rules
        colours = rules.two_colours
        self.face = {
            card: _FIRST_OF_COLOUR[card[0]] + card[1] if colours and card not in _JOKERS else card
            for card in DECK
        }
        self._printed = _TWO_COLOURS if colours else _FOUR_SUITS
        self._steps = self._build_steps("SH" if colours else SUITS)
        standing = {
            face: (suit, rank)
            for suit, steps in self._steps.items()
            for rank, step in enumerate(steps)
            for face in step
        }
        self.suit = {card: standing[face][0] for card, face in self.face.items()}
        self.rank = {card: standing[face][1] for card, face in self.face.items()}
        self.suits = self._suits_for_display()
        shown = sorted(
            DECK, key=lambda card: (self.suits.index(self.suit[card]), -self.rank[card], self.face[card])
        )
        self._position = {card: position for position, card in enumerate(shown)}
        self._places: dict[tuple[Suit, int], list[Place]] = {}

    def for_display(self, cards: Iterable[str]) -> list[str]:
        """The cards as a player holds them: trumps first, and each suit from the top down."""
        return sorted(cards, key=self._position.__getitem__)

    def of_suit(self, cards: Iterable[str], suit: Suit) -> list[str]:
        suit_of = self.suit
        return [card for card in cards if suit_of[card] == suit]

    def places(self, suit: Suit, length: int) -> list[Place]:
        """Every place for a run of this length (1 for a group): highest first, then in ♠ ♥ ♦ ♣ order."""
        if (suit, length) not in self._places:
            by_face_value = self.rules.trump_runs_by_face_value and suit == "trump" and length > 1
            places = self._face_value_runs(length) if by_face_value else self._runs_of_steps(suit, length)
            self._places[suit, length] = sorted(places, key=lambda place: -place.rank)
        return self._places[suit, length]

    def _build_steps(self, printed_suits: str) -> dict[Suit, list[Step]]:
        raised = ["2", self.level] if self.rules.permanent_twos and self.level != "2" else [self.level]
        plain = [rank for rank in RANKS if rank not in raised]
        main = [suit for suit in printed_suits if self._printed[suit] == self.trump]
        others = [suit for suit in printed_suits if suit not in main]
        trumps = [[suit + rank] for suit in main for rank in plain]
        for rank in raised:
            trumps += [[suit + rank for suit in others], *([suit + rank] for suit in main)]
        trumps += [[joker] for joker in _JOKERS]
        side_suits = {self._printed[suit]: [[suit + rank] for rank in plain] for suit in others}
        return {"trump": trumps, **side_suits}

    def _suits_for_display(self) -> list[Suit]:
        start = max(_ALTERNATING.find(self.trump), 0)
        in_turn = dict.fromkeys(self._printed[suit] for suit in _ALTERNATING[start:] + _ALTERNATING[:start])
        return ["trump", *(suit for suit in in_turn if suit in self._steps)]

    def _runs_of_steps(self, suit: Suit, length: int) -> list[Place]:
        steps = self._steps[suit]
        return [
            Place(low + length - 1, faces)
            for low in range(len(steps) - length + 1)
            for faces in product(*steps[low : low + length])
        ]

    def _face_value_runs(self, length: int) -> list[Place]:
        """A 2 3 … K A in one printed suit. They rank by top face value, then trump suit over off-suit."""
        values = "A" + RANKS
        if length > len(RANKS):  # The ace is at one end or the other, never both.
            return []
        runs = (
            Place(
                2 * (low + length) + (suit == self.trump),
                tuple(suit + value for value in values[low : low + length]),
            )
            for suit in SUITS
            for low in range(len(values) - length + 1)
        )
        return [run for run in runs if all(self.suit[face] == "trump" for face in run.faces)]


@cache
def order_for(level: str, trump: Trump, rules: TrickRules) -> Order:
    """There are a few hundred orders, and each is built once."""
    return Order(level, trump, rules)
