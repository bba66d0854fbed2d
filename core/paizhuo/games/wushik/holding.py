"""Finds the combinations in a hand, and the cards to make each with."""

from collections.abc import Iterable
from itertools import product

from paizhuo.games.wushik.combinations import (
    FOUR_JOKERS,
    MIXED_510K,
    RANKS_OF_510K,
    RISING_SUITS,
    RUN_WIDTHS,
    RUNS,
    SETS,
    SMALLEST_BOMB,
    Combination,
    pure_510k,
)
from paizhuo.games.wushik.deck import (
    ACE,
    BIG,
    DECKS,
    FIVE,
    KING,
    RANK_OF,
    RANKS,
    RISING_RANKS,
    SMALL,
    TEN,
    Cards,
    in_order,
)
from paizhuo.games.wushik.options import WushikOptions

_SETS = {size: [Combination(kind, size, rank) for rank in RANKS] for size, kind in SETS.items()}


class Holding:
    """Some cards, laid out by rank."""

    def __init__(self, cards: Iterable[str], options: WushikOptions) -> None:
        self._shortest_runs = options.shortest_runs
        self.by_rank: list[list[str]] = [[] for _ in RANKS]
        for card in cards:
            self.by_rank[RANK_OF[card]].append(card)

    def combinations(self, to_beat: Combination | None = None) -> list[Combination]:
        """Each distinct combination that may be led, or that beats `to_beat`, weakest first."""
        if to_beat is None:
            sets = [each for size in SETS for each in self._sets(size)]
            return (
                sets + [each for width in self._shortest_runs for each in self._runs(width)] + self._trumps()
            )
        if to_beat.is_trump:
            return [each for each in self._trumps() if each.beats(to_beat)]
        if width := RUN_WIDTHS.get(to_beat.kind):
            return [each for each in self._runs(width) if each.beats(to_beat)] + self._trumps()
        return self._sets(to_beat.size, lowest=to_beat.height + 1) + self._trumps()

    def cards_for(self, combination: Combination) -> Cards:
        """The cards for one of these combinations, in suits that leave the best pure 510K whole."""
        kind, ranks = combination.kind, combination.ranks
        if kind == "pure_510k":
            return tuple(RISING_SUITS[combination.height] + RISING_RANKS[rank] for rank in ranks)
        if kind == "mixed_510k":
            choices = product(*map(self._spare_first, ranks))
            return next(cards for cards in choices if len({card[0] for card in cards}) > 1)
        if kind == "single":
            return (self._spare_first(combination.height)[0],)
        width = combination.size // len(ranks)
        return in_order(card for rank in ranks for card in self._spare_first(rank)[:width])

    def _sets(self, size: int, lowest: int = 0) -> list[Combination]:
        sets, held = _SETS[size], self.by_rank
        return [sets[rank] for rank in range(lowest, len(held)) if len(held[rank]) >= size]

    def _runs(self, width: int) -> list[Combination]:
        shortest, runs, adjacent = self._shortest_runs[width], [], 0
        for rank in range(ACE + 1):
            adjacent = adjacent + 1 if len(self.by_rank[rank]) >= width else 0
            if adjacent >= shortest:
                lengths = range(shortest, adjacent + 1)
                runs += [Combination(RUNS[width], width * length, rank) for length in lengths]
        return sorted(runs)

    def _trumps(self) -> list[Combination]:
        bombs = [
            Combination("bomb", size, rank)
            for rank, cards in enumerate(self.by_rank)
            if len(cards) >= SMALLEST_BOMB
            for size in range(SMALLEST_BOMB, len(cards) + 1)
        ]
        bombs.sort()
        if len(self.by_rank[SMALL]) == len(self.by_rank[BIG]) == DECKS:
            bombs.append(FOUR_JOKERS)
        return self._510ks() + bombs

    def _510ks(self) -> list[Combination]:
        fives, tens, kings = self.by_rank[FIVE], self.by_rank[TEN], self.by_rank[KING]
        if not (fives and tens and kings):
            return []
        mixed = [MIXED_510K] if len({card[0] for card in fives + tens + kings}) > 1 else []
        return mixed + [pure_510k(suit) for suit in self._pure_suits()]

    def _pure_suits(self) -> list[str]:
        fives, tens, kings = self.by_rank[FIVE], self.by_rank[TEN], self.by_rank[KING]
        return [
            suit
            for suit in RISING_SUITS
            if suit + "5" in fives and suit + "T" in tens and suit + "K" in kings
        ]

    def _spare_first(self, rank: int) -> list[str]:
        """A rank's cards, ending with those that pure 510Ks need."""
        if rank not in RANKS_OF_510K:
            return self.by_rank[rank]
        cards = self.by_rank[rank].copy()
        for suit in self._pure_suits():
            needed = suit + RISING_RANKS[rank]
            cards.remove(needed)
            cards.append(needed)
        return cards
