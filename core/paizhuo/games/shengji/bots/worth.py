"""What it is worth, in points, to keep each card of a hand for later tricks.

The bot's weights, here and in the files beside this one, were set by playing it against itself.
"""

from collections.abc import Sequence

from paizhuo.cards import points_in
from paizhuo.games.shengji.bots.memory import Memory
from paizhuo.games.shengji.tricks.filling import copies_in

A_RUFF = 6.0
"""Any trump, for as long as half the unseen cards are side cards that it might ruff."""
TOP_TRUMP = 14.0
TOP_SIDE_CARD = 3.5
TRUMP_FADE = 0.5
SIDE_FADE = 0.3
"""What is left of a top card's worth for each deck's worth of unseen cards above it."""
PAIRED = 2.0
LOOSE_POINTS = 0.15
"""A side point card that is not on top is likely to be lost, so it counts against keeping it."""
PER_RANK = 0.06
PER_CARD_OF_SUIT = 0.2
"""Discards come from short side suits, toward a void."""


def worth_of_cards(memory: Memory, hand: Sequence[str], decks: int) -> dict[str, float]:
    order, copies = memory.order, copies_in(memory.order, hand)
    lengths = {suit: len(order.of_suit(hand, suit)) for suit in order.suits}
    side_cards = 1 - memory.unseen_in["trump"] / max(sum(memory.unseen_in.values()), 1)
    worth = {}
    for card in dict.fromkeys(hand):
        suit, rank = order.suit[card], order.rank[card]
        higher = memory.higher_than(suit, rank) / decks
        if suit == "trump":
            alone = A_RUFF * min(1, 2 * side_cards) + TOP_TRUMP * TRUMP_FADE**higher
        else:
            still_followed = min(1.0, memory.unseen_in[suit] / (4 * decks))
            alone = (
                TOP_SIDE_CARD * SIDE_FADE**higher * still_followed + PER_CARD_OF_SUIT * lengths[suit] / decks
            )
            alone -= LOOSE_POINTS * points_in([card]) * (higher > 0)
        in_a_group = PAIRED * (copies[order.face[card]] - 1) * (0.5 + 0.75**higher)
        worth[card] = alone + in_a_group + PER_RANK * rank
    return worth
