"""Wushik's cards and their order."""

from collections.abc import Iterable

from paizhuo.cards import BIG_JOKER, DECK, SMALL_JOKER, SUITED_CARDS

Cards = tuple[str, ...]

DECKS = 2
JOKERS = (SMALL_JOKER, BIG_JOKER)

RISING_RANKS = "3456789TJQKA2"
RANK_OF = {card: RISING_RANKS.index(card[1]) for card in SUITED_CARDS} | {SMALL_JOKER: 13, BIG_JOKER: 14}
"""Ranks are numbered from 0, for a 3, up to 12, for a 2. Each joker is a rank of its own above that."""
RANKS = range(RANK_OF[BIG_JOKER] + 1)
FIVE, TEN, KING, ACE, TWO = map(RISING_RANKS.index, "5TKA2")
JOKER_RANKS = SMALL, BIG = RANK_OF[SMALL_JOKER], RANK_OF[BIG_JOKER]

_PLACE_IN_HAND = {card: place for place, card in enumerate(sorted(DECK, key=RANK_OF.__getitem__))}


def in_order(cards: Iterable[str]) -> Cards:
    """Lowest rank first, and within a rank ♠ ♥ ♦ ♣."""
    return tuple(sorted(cards, key=_PLACE_IN_HAND.__getitem__))
