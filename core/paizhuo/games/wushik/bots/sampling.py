"""Deals the unseen cards to the other seats, the likelier deals the more often.

Players keep their high cards, seldom split a low group, and seldom pass when a whole group would do.
Each habit weighs one seat's count of one rank, so the ranks can be dealt exactly, one after another.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain, groupby
from math import comb

from paizhuo.bots.chance import Chance
from paizhuo.games.wushik.combinations import RANKS_OF_510K, SETS, SMALLEST_BOMB
from paizhuo.games.wushik.deck import ACE, RANK_OF, RANKS, TWO
from paizhuo.games.wushik.forms import WushikSight, WushikTurn, WushikView
from paizhuo.games.wushik.state import partner_of

SPLIT_LOW, SPLIT_HIGH, SPLIT_POINTS, SPLIT_TWOS, SPLIT_BOMB = 0.04, 0.12, 0.4, 0.35, 0.02
"""How much likelier than chance a seat is to hold more of a rank that it has played."""
KEPT_3S, KEPT_2S = 1.5, 2.5
"""The same for a rank that it has not played, by the end of its hand."""
PASSED_WITH_A_GROUP, PASSED_WITH_POINTS = 0.3, 0.7
"""The same for a group that would have beaten a play that it passed."""

_Split = tuple[int, int, int]


class Sampler:
    """Its hands are those of the next three seats, in turn."""

    def __init__(self, sight: WushikSight, chance: Chance) -> None:
        view, self._chance = sight.view, chance
        seats = [(sight.seat + step) % 4 for step in (1, 2, 3)]
        self._sizes = [view["hand_sizes"][seat] for seat in seats]
        unseen = Counter(sight.options.all_cards) - Counter(chain(view["hand"], *view["played"]))
        self.knows_all = unseen.total() == max(self._sizes)
        self._unseen = [*unseen.elements()]
        self._cards = [[card for card in self._unseen if RANK_OF[card] == rank] for rank in RANKS]
        weights = [_weights(sight, seat) for seat in seats]
        self._splits = [_splits(len(self._cards[rank]), *(each[rank] for each in weights)) for rank in RANKS]
        self._ways = cache(self._count_ways)

    def sample(self) -> tuple[list[str], list[str], list[str]]:
        a, b, c = self._sizes
        if len(self._unseen) > a + b + c:
            # A referee's position leaves cards out of the deal, and has little play to go by.
            cards = self._chance.shuffled(self._unseen)
            return cards[:a], cards[a : a + b], cards[a + b : a + b + c]
        hands: tuple[list[str], list[str], list[str]] = [], [], []
        first, second, third = hands
        for rank, cards in enumerate(self._cards):
            if cards:
                splits, ways = self._ways(rank, a, b, c)
                x, y, z = splits[bisect(ways, self._chance.fraction() * ways[-1])]
                if rank in RANKS_OF_510K:
                    cards = self._chance.shuffled(cards)
                first += cards[:x]
                second += cards[x : x + y]
                third += cards[x + y :]
                a, b, c = a - x, b - y, c - z
        return hands

    def _count_ways(self, rank: int, a: int, b: int, c: int) -> tuple[list[_Split], list[float]]:
        """The splits of a rank that fit the room left in each hand, and their likelihoods, accumulated."""
        if rank == len(RANKS):
            return [], [1.0]
        splits, ways = [], []
        for split, weight in self._splits[rank]:
            x, y, z = split
            if x <= a and y <= b and z <= c:
                splits.append(split)
                ways.append(weight * self._ways(rank + 1, a - x, b - y, c - z)[1][-1])
        return splits, [*accumulate(ways)]


def _splits(
    copies: int, first: list[float], second: list[float], third: list[float]
) -> list[tuple[_Split, float]]:
    return [
        ((x, y, z), comb(copies, x) * comb(copies - x, y) * first[x] * second[y] * third[z])
        for x in range(copies + 1)
        for y in range(copies - x + 1)
        for z in [copies - x - y]
    ]


def _weights(sight: WushikSight, seat: int) -> list[list[float]]:
    """By rank and by count, how well holding that many fits the seat's play. None is ruled out."""
    view = sight.view
    ranks = [RANK_OF[card] for card in view["played"][seat]]
    progress = len(ranks) / (len(ranks) + view["hand_sizes"][seat])
    straight = sight.options.shortest_runs.get(1)
    played = Counter(_outside_straights(ranks, straight) if straight else ranks)
    weights = [[_fit(rank, played[rank], held, progress) for held in range(9)] for rank in RANKS]
    for size, height in _passed_on(view, seat).items():
        for rank in range(height + 1, TWO):
            weights[rank][size] *= PASSED_WITH_POINTS if rank in RANKS_OF_510K else PASSED_WITH_A_GROUP
    return weights


def _outside_straights(played: list[int], shortest: int) -> Iterator[int]:
    """A straight takes one card from each group in its way, so it tells nothing of what is left of them."""
    for _, rising in groupby(enumerate(played), lambda each: each[1] - each[0]):
        if len(ranks := [rank for _, rank in rising]) < shortest:
            yield from ranks


def _fit(rank: int, played: int, held: int, progress: float) -> float:
    if not held:
        return 1
    kept: float = (KEPT_3S + (KEPT_2S - KEPT_3S) * rank / TWO) ** progress
    if not played:
        return kept
    if played + held >= SMALLEST_BOMB:
        return kept * SPLIT_BOMB
    if rank in RANKS_OF_510K:
        return kept * SPLIT_POINTS
    return kept * (SPLIT_TWOS if rank >= TWO else SPLIT_HIGH if rank >= ACE - 3 else SPLIT_LOW)


def _passed_on(view: WushikView, seat: int) -> dict[int, int]:
    """By size, the lowest single, pair or triple of an opponent's that the seat has lately let stand."""
    passed: dict[int, int] = {}
    for turns in view["last_trick"]["turns"] if view["last_trick"] else [], view["trick"]:
        top: WushikTurn | None = None
        for turn in turns:
            if turn["cards"]:
                top = turn
            elif top and turn["seat"] == seat != partner_of(top["seat"]) and top["kind"] in SETS.values():
                size = len(top["cards"])
                passed[size] = min(passed.get(size, TWO), RANK_OF[top["cards"][0]])
    return passed
