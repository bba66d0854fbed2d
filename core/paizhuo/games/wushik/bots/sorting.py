"""Sorts a hand into the combinations that the bot means to play it in (理牌)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from paizhuo.cards import without
from paizhuo.games.wushik.combinations import SETS, Combination, of_one_rank
from paizhuo.games.wushik.deck import ACE, Cards
from paizhuo.games.wushik.holding import Holding
from paizhuo.games.wushik.options import MIN_STRAIGHT, WushikOptions

LEAST_GAIN = 0
"""A straight is made if it does as much good as harm. Asking for more loses points."""
COST_OF_A_PAIR, COST_OF_A_TRIPLE = 1, 0.5

_STRAIGHTS = [
    (1 << length) - 1 << lowest
    for length in range(MIN_STRAIGHT, ACE + 2)
    for lowest in range(ACE + 2 - length)
]
"""Each as a bit for every rank, which is how playouts hold ranks."""


class Group(NamedTuple):
    combination: Combination
    cards: Cards


def sort_hand(hand: Sequence[str], options: WushikOptions) -> list[Group]:
    """Sets aside whole bombs, 510Ks, straights and then runs. The rest stay by rank. Weakest first."""
    groups = []
    holding = Holding(hand, options)
    while best := _best_to_set_aside(holding):
        cards = holding.cards_for(best)
        groups.append(Group(best, cards))
        hand = without(hand, cards)
        holding = Holding(hand, options)
    for rank, held in enumerate(holding.by_rank):
        if held:
            groups.append(Group(of_one_rank(len(held), rank), tuple(held)))
    return sorted(groups, key=lambda group: group.combination.strength)


def ranks_by_size(holding: Holding) -> list[int]:
    """Its singles, pairs and triples, each as a bit for every rank."""
    return [sum(1 << rank for rank, held in enumerate(holding.by_rank) if len(held) == size) for size in SETS]


def gain(straight: int, singles: int, pairs: int, triples: int) -> float:
    """The singles that a straight takes along, less the harm to the groups that it takes a card from."""
    return (
        (straight & singles).bit_count()
        - COST_OF_A_PAIR * (straight & pairs).bit_count()
        - COST_OF_A_TRIPLE * (straight & triples).bit_count()
    )


@lru_cache(maxsize=4096)
def best_straight(singles: int, pairs: int, triples: int) -> int:
    """The one that gains most, or no bits if none is worth making."""
    held = singles | pairs | triples
    if not held & held >> 1 & held >> 2 & held >> 3 & held >> 4:
        return 0
    gains = {each: gain(each, singles, pairs, triples) for each in _STRAIGHTS if each & held == each}
    return max((each for each in gains if gains[each] >= LEAST_GAIN), key=gains.__getitem__, default=0)


def _best_to_set_aside(holding: Holding) -> Combination | None:
    held = holding.combinations()
    if held and held[-1].is_trump:
        return held[-1]
    if any(each.kind == "straight" for each in held) and (ranks := best_straight(*ranks_by_size(holding))):
        return Combination("straight", ranks.bit_count(), ranks.bit_length() - 1)
    runs = [each for each in held if _is_whole_run(each, holding)]
    return max(runs, key=lambda each: each.strength, default=None)


def _is_whole_run(combination: Combination, holding: Holding) -> bool:
    ranks = combination.ranks
    return len(ranks) > 1 and sum(len(holding.by_rank[rank]) for rank in ranks) == combination.size
