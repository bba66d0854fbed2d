"""Which cards may be played together, and what beats what."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paizhuo.games.wushik.deck import ACE, BIG, FIVE, JOKER_RANKS, KING, RANK_OF, SMALL, TEN, Cards
from paizhuo.games.wushik.options import WushikOptions

Kind = Literal[
    "single", "pair", "triple", "pair_run", "triple_run", "mixed_510k", "pure_510k", "bomb", "straight"
]

SETS: dict[int, Kind] = {1: "single", 2: "pair", 3: "triple"}
"""By the number of cards of one rank. Any more are a bomb (炸弹)."""
RUNS: dict[int, Kind] = {1: "straight", 2: "pair_run", 3: "triple_run"}
"""By the number of cards of each rank: a straight (顺子), a pair run (连对) or a triple run (飞机)."""
RUN_WIDTHS = {kind: width for width, kind in RUNS.items()}
SMALLEST_BOMB = 4
RANKS_OF_510K = (FIVE, TEN, KING)
RISING_SUITS = "DCHS"
"""The order of pure 510Ks (正五十K). Mixed ones (副五十K) are all equal."""

_TRUMP_TIERS: dict[Kind, int] = {"mixed_510k": 1, "pure_510k": 2, "bomb": 3}
_HIGHEST_TIER = 4
_BONUSES = {5: 1, 6: 2, 7: 4, 8: 8}


class Combination(NamedTuple):
    """All that matters about some cards when they are compared with others."""

    kind: Kind
    size: int
    height: int
    """The highest rank; for a pure 510K, its suit's place in RISING_SUITS."""

    @property
    def ranks(self) -> Sequence[int]:
        """Its different ranks, rising. It has equally many cards of each."""
        if self.kind in ("mixed_510k", "pure_510k"):
            return RANKS_OF_510K
        if self == FOUR_JOKERS:
            return JOKER_RANKS
        length = self.size // RUN_WIDTHS.get(self.kind, self.size)
        return range(self.height - length + 1, self.height + 1)

    @property
    def is_trump(self) -> bool:
        """A 510K or a bomb, which may be played on any kind."""
        return self.kind in _TRUMP_TIERS

    @property
    def strength(self) -> tuple[int, int, int]:
        tier = _HIGHEST_TIER if self == FOUR_JOKERS else _TRUMP_TIERS.get(self.kind, 0)
        return tier, self.size, self.height

    @property
    def bonuses(self) -> int:
        """The bonuses (彩头) that it earns as the last play of a trick."""
        return _BONUSES.get(self.size, 0) if self.kind == "bomb" else 0

    def beats(self, other: "Combination") -> bool:
        if self.is_trump:
            return self.strength > other.strength
        return self.kind == other.kind and self.size == other.size and self.height > other.height


MIXED_510K = Combination("mixed_510k", 3, 0)
FOUR_JOKERS = Combination("bomb", 4, BIG)
"""The highest bomb (天王炸). Like any bomb of four, it earns no bonus."""


def pure_510k(suit: str) -> Combination:
    return Combination("pure_510k", 3, RISING_SUITS.index(suit))


def of_one_rank(size: int, rank: int) -> Combination:
    return Combination(SETS.get(size, "bomb"), size, rank)


def combination_of(cards: Cards, options: WushikOptions) -> Combination | None:
    """What some cards, given in order, are when played together."""
    if not cards:
        return None
    lowest, highest = RANK_OF[cards[0]], RANK_OF[cards[-1]]
    if lowest == highest:
        return of_one_rank(len(cards), highest)
    ranks = tuple(RANK_OF[card] for card in cards)
    if ranks == RANKS_OF_510K:
        suits = {card[0] for card in cards}
        return pure_510k(suits.pop()) if len(suits) == 1 else MIXED_510K
    if highest > ACE:
        return FOUR_JOKERS if ranks == (SMALL, SMALL, BIG, BIG) else None
    span, width = range(lowest, highest + 1), ranks.count(lowest)
    shortest = options.shortest_runs.get(width)
    if shortest and len(span) >= shortest and all(ranks.count(rank) == width for rank in span):
        return Combination(RUNS[width], len(cards), highest)
    return None
