"""What a finished playout is worth to a seat."""

from collections.abc import Callable
from functools import cache

from paizhuo.games.shengji.bots.expert.playout import Playout
from paizhuo.games.shengji.ending.scoring import verdict
from paizhuo.games.shengji.options import ShengjiOptions

WINNING = 1.5
"""In levels, for the deal itself, which also decides who deals next."""
MOST_LEVELS = 4
"""A rare windfall from the kitty must not drown all the other samples."""


def worth_to(seat: int, options: ShengjiOptions, cards_left: int) -> Callable[[Playout], float]:
    """In levels. The score is blurred, the more the earlier it is, so that a near miss counts too."""
    rules = options.rules
    reach = 1 + 2 * rules.step * cards_left * options.players // (54 * options.decks) // 5

    def levels(points: int) -> float:
        held, rise = verdict(rules, points)
        return (WINNING + min(rise, MOST_LEVELS)) * (-1 if held else 1)

    @cache
    def to_attackers(points: int) -> float:
        nearby = range(-reach, reach + 1)
        blurred = sum(levels(points + 5 * off) * (reach + 1 - abs(off)) for off in nearby)
        return blurred / (reach + 1) ** 2

    def worth(deal: Playout) -> float:
        won = to_attackers(deal.attacker_points())
        return -won if deal.side >> seat & 1 else won

    return worth
