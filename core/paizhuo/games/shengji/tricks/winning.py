"""Who wins a trick."""

from collections.abc import Sequence
from typing import NamedTuple

from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.tricks.filling import can_fill, places_held, stock_of
from paizhuo.games.shengji.tricks.leading import Lead


class Strength(NamedTuple):
    """Width comes first, then trumping, then rank. Widths differ only where the wider wins."""

    width: int
    trumps: bool
    rank: int


CANNOT_WIN = Strength(0, False, 0)


def strength_of(order: Order, lead: Lead, cards: Sequence[str]) -> Strength:
    suit = order.suit[cards[0]]
    if suit not in (lead.suit, "trump") or (lead.size > 1 and len(order.of_suit(cards, suit)) < lead.size):
        return CANNOT_WIN
    trumps, largest = suit == "trump", lead.shapes[0]
    if largest.width == 1:
        return Strength(1, trumps, max(map(order.rank.__getitem__, cards)))
    stock, others = stock_of(order, cards), lead.shapes[1:]
    if not others:
        for shape in largest, *order.rules.wider_than(largest):
            if held := places_held(order, suit, shape, stock):
                return Strength(shape.width, trumps, held[0].rank)
        return CANNOT_WIN
    for rank, faces in places_held(order, suit, largest, stock):
        if can_fill(order, suit, others, stock.less(largest.width, faces)):
            return Strength(largest.width, trumps, rank)
    return CANNOT_WIN


def best_play(order: Order, lead: Lead, plays: Sequence[Sequence[str]]) -> int:
    """The index of the winning play. The earlier of equals wins."""
    if lead.size == 1:
        return _best_single(order, lead, [card for (card,) in plays])
    strengths = [strength_of(order, lead, cards) for cards in plays]
    return strengths.index(max(strengths))


def _best_single(order: Order, lead: Lead, cards: list[str]) -> int:
    """Most tricks are of single cards, which need no shapes."""
    suit, rank = order.suit, order.rank
    strengths = [(suit[card] == "trump", suit[card] == lead.suit, rank[card]) for card in cards]
    return strengths.index(max(strengths))
