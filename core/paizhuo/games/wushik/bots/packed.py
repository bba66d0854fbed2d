"""A hand as playouts hold it: its 510Ks and bombs set aside, and its other ranks as bits."""

from collections.abc import Sequence

from paizhuo.cards import SUITS, points_in
from paizhuo.games.wushik.combinations import (
    FOUR_JOKERS,
    MIXED_510K,
    RANKS_OF_510K,
    RISING_SUITS,
    SMALLEST_BOMB,
    Combination,
    of_one_rank,
    pure_510k,
)
from paizhuo.games.wushik.deck import BIG, DECKS, FIVE, KING, RANK_OF, RANKS, RISING_RANKS, SMALL, TEN

Play = tuple[int, int, int, int]
"""The cards of each rank, a bit for each rank, the cards in all, and their points.

A trump, which is a 510K or a bomb, has 0 for the first and its place in TRUMPS for the second.
"""

_SUITED_RANKS = range(len(RISING_RANKS))
_POINTS = {rank: points_in([card]) for card, rank in RANK_OF.items()}
_COPIES = DECKS * len(SUITS)

POINT_RANKS = sum(1 << rank for rank in RANKS_OF_510K)
POINTS_OF = {
    five << FIVE | ten << TEN | king << KING: 5 * five + 10 * (ten + king)
    for five in (0, 1)
    for ten in (0, 1)
    for king in (0, 1)
}
"""One card of each of some POINT_RANKS."""

TRUMPS = [
    MIXED_510K,
    *map(pure_510k, RISING_SUITS),
    *(of_one_rank(size, rank) for size in range(SMALLEST_BOMB, _COPIES + 1) for rank in _SUITED_RANKS),
    FOUR_JOKERS,
]
"""Weakest first."""
FIRST_BOMB = 1 + len(RISING_SUITS)


def packed_play(combination: Combination) -> Play:
    ranks = combination.ranks
    width = combination.size // len(ranks)
    points = width * sum(_POINTS[rank] for rank in ranks)
    if combination.is_trump:
        return 0, TRUMPS.index(combination), combination.size, points
    return width, sum(1 << rank for rank in ranks), combination.size, points


_TRUMP_PLAYS = [*map(packed_play, TRUMPS)]
_PURE = [(frozenset(suit + rank for rank in "5TK"), packed_play(pure_510k(suit))) for suit in RISING_SUITS]


class Hand:
    __slots__ = ("ranks", "size", "trumps")

    def __init__(self, ranks: list[int], trumps: list[Play], size: int) -> None:
        self.ranks = ranks
        """At 1, 2 and 3, the ranks of which it has just so many. What is at 0 means nothing."""
        self.trumps = trumps
        """Weakest first."""
        self.size = size

    def copy(self) -> "Hand":
        return Hand(self.ranks.copy(), self.trumps.copy(), self.size)

    def remove(self, play: Play) -> None:
        width, bits, size, _ = play
        self.size -= size
        if not width:
            self.trumps.remove(play)
            return
        ranks = self.ranks
        if ranks[width] & bits == bits:
            ranks[width] ^= bits
            return
        for held in range(width, SMALLEST_BOMB):
            taken = ranks[held] & bits
            ranks[held] ^= taken
            ranks[held - width] |= taken

    def points(self) -> int:
        loose = sum(width * POINTS_OF[self.ranks[width] & POINT_RANKS] for width in (1, 2, 3))
        return loose + sum(trump[3] for trump in self.trumps)


def packed_hand(cards: Sequence[str]) -> Hand:
    """Bombs are kept whole, and then as many 510Ks as the other cards make."""
    counts = [0] * len(RANKS)
    for card in cards:
        counts[RANK_OF[card]] += 1
    trumps = []
    if max(counts) >= SMALLEST_BOMB:
        for rank, count in enumerate(counts):
            if count >= SMALLEST_BOMB:
                trumps.append(_TRUMP_PLAYS[FIRST_BOMB + (count - SMALLEST_BOMB) * len(_SUITED_RANKS) + rank])
                counts[rank] = 0
    if counts[SMALL] == counts[BIG] == DECKS:
        trumps.append(_TRUMP_PLAYS[-1])
        counts[SMALL] = counts[BIG] = 0
    if sets := min(counts[FIVE], counts[TEN], counts[KING]):
        trumps += _510ks(cards, sets)
        for rank in RANKS_OF_510K:
            counts[rank] -= sets
    ranks = [0] * SMALLEST_BOMB
    for rank, count in enumerate(counts):
        ranks[count] |= 1 << rank
    return Hand(ranks, sorted(trumps), len(cards))


def _510ks(cards: Sequence[str], sets: int) -> list[Play]:
    held = set(cards)
    pure = [play for needed, play in _PURE if needed <= held for _ in range(min(map(cards.count, needed)))]
    return pure + [_TRUMP_PLAYS[0]] * (sets - len(pure))
