"""Leads, their parts, and throws (甩牌)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from paizhuo.cards import SUITS
from paizhuo.games.shengji.order import Order, Suit
from paizhuo.games.shengji.tricks.filling import Stock, places_held, stock_of
from paizhuo.games.shengji.tricks.shapes import SINGLE, WIDEST, Shape, Shapes, shape_of


class Part(NamedTuple):
    shape: Shape
    rank: int
    cards: tuple[str, ...]


class Lead(NamedTuple):
    suit: Suit
    size: int
    parts: tuple[Part, ...]
    """Largest first."""
    shapes: Shapes

    @property
    def widest(self) -> int:
        return max(shape.width for shape in self.shapes)


@lru_cache(maxsize=256)
def lead_of(order: Order, cards: tuple[str, ...]) -> Lead:
    """Reads cards of one suit as a lead."""
    suit = order.suit[cards[0]]
    if len(cards) == 1:
        return Lead(suit, 1, (Part(SINGLE, order.rank[cards[0]], cards),), (SINGLE,))
    parts = parts_of(order, suit, cards)
    return Lead(suit, len(cards), tuple(parts), tuple(part.shape for part in parts))


def parts_of(order: Order, suit: Suit, cards: Sequence[str]) -> list[Part]:
    """Identical cards stay together, and groups of the same width join into runs, the longest first."""
    groups: dict[str, tuple[str, ...]] = {}
    for card in cards:
        face = order.face[card]
        groups[face] = (*groups.get(face, ()), card)
    parts = []
    for width in range(2, WIDEST + 1):
        loose = {face for face, group in groups.items() if len(group) == width}
        for length in range(len(loose), 1, -1):
            for rank, faces in order.places(suit, length):
                if loose.issuperset(faces):
                    loose.difference_update(faces)
                    run = tuple(card for face in reversed(faces) for card in groups.pop(face))
                    parts.append(Part(shape_of(width, length), rank, run))
    parts += [Part(shape_of(len(group)), order.rank[face], group) for face, group in groups.items()]
    return sorted(parts, reverse=True)


def leads_of_one_part(order: Order, hand: Sequence[str]) -> list[Sequence[str]]:
    """Every card, group and run that the hand could lead."""
    groups: dict[str, list[str]] = {}
    for card in hand:
        groups.setdefault(order.face[card], []).append(card)
    leads: list[tuple[str, ...]] = [(card,) for card in hand]
    for suit in order.suits:
        stock = stock_of(order, order.of_suit(hand, suit))
        leads += [
            tuple(order.for_display(card for face in faces for card in groups[face][:width]))
            for width in range(2, WIDEST + 1)
            for length in range(1, len(stock[width - 1]) + 1)
            for _, faces in places_held(order, suit, shape_of(width, length), stock)
        ]
    return list(dict.fromkeys(leads))


def wider_answers(order: Order, lead: Lead) -> list[Shape]:
    """The shapes that beat the lead by width alone. None beats a throw."""
    return order.rules.wider_than(lead.shapes[0]) if len(lead.shapes) == 1 else []


def can_beat(order: Order, suit: Suit, stock: Stock, part: Part) -> bool:
    """Whether a stock of the suit holds the part's shape higher up or a wider one that beats it."""
    held = places_held(order, suit, part.shape, stock)
    if held and held[0].rank > part.rank:
        return True
    return any(places_held(order, suit, wider, stock) for wider in order.rules.wider_than(part.shape))


def forced_out_of(order: Order, throw: Lead, other_hands: Sequence[Sequence[str]]) -> Part | None:
    """The part that the leader must play instead, if the throw fails."""
    holdings = [held for hand in other_hands if (held := order.of_suit(hand, throw.suit))]
    parts = sorted(throw.parts, key=smallest_first)
    if order.rules.throw_needs_a_holder and not holdings:
        return parts[0]
    stocks = [stock_of(order, held) for held in holdings]
    return next(
        (part for part in parts if any(can_beat(order, throw.suit, stock, part) for stock in stocks)), None
    )


def smallest_first(part: Part) -> tuple[Shape, int, int]:
    """Then the lowest, then the first in ♠ ♥ ♦ ♣. Jokers never tie."""
    return part.shape, part.rank, min(SUITS.find(card[0]) for card in part.cards)
