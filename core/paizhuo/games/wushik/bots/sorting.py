"""Sorts a hand into the combinations that the bot means to play it in (理牌)."""

from collections.abc import Sequence
from typing import NamedTuple

from paizhuo.cards import without
from paizhuo.games.wushik.combinations import Combination, of_one_rank
from paizhuo.games.wushik.deck import Cards
from paizhuo.games.wushik.holding import Holding


class Group(NamedTuple):
    combination: Combination
    cards: Cards


def sort_hand(hand: Sequence[str], min_pair_run: int) -> list[Group]:
    """Sets aside whole bombs, then 510Ks, then runs of whole ranks. The rest stay by rank. Weakest first."""
    groups = []
    holding = Holding(hand, min_pair_run)
    while best := _best_to_set_aside(holding):
        cards = holding.cards_for(best)
        groups.append(Group(best, cards))
        hand = without(hand, cards)
        holding = Holding(hand, min_pair_run)
    for rank, held in enumerate(holding.by_rank):
        if held:
            groups.append(Group(of_one_rank(len(held), rank), tuple(held)))
    return sorted(groups, key=lambda group: group.combination.strength)


def _best_to_set_aside(holding: Holding) -> Combination | None:
    worth_keeping = [each for each in holding.combinations() if each.is_trump or _is_whole_run(each, holding)]
    return max(worth_keeping, key=lambda each: each.strength, default=None)


def _is_whole_run(combination: Combination, holding: Holding) -> bool:
    ranks = combination.ranks
    return len(ranks) > 1 and sum(len(holding.by_rank[rank]) for rank in ranks) == combination.size
