"""What a finished playout is worth to a seat."""

from collections.abc import Callable
from functools import cache

from paizhuo.games.shengji.bots.expert.playout import Playout
from paizhuo.games.shengji.ending.scoring import verdict
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.rules import BY_DECKS

WINNING = 1.5
"""In levels, for the deal itself, which also decides who deals next."""
MOST_LEVELS = 4
"""A rare windfall from the kitty must not drown all the other samples. Smaller steps allow more."""
THE_HOOK = 6
"""The fall is nine levels, but it is a windfall too."""


def worth_to(seat: int, options: ShengjiOptions, cards_left: int) -> Callable[[Playout], float]:
    """In levels. The score is blurred, the more the earlier it is, so that a near miss counts too."""
    rules, usual_step = options.rules, BY_DECKS[options.decks].step
    most_levels = MOST_LEVELS * max(1, usual_step // rules.step)
    reach = 1 + 2 * usual_step * cards_left * options.players // (54 * options.decks) // 5

    def levels(points: int, hook: bool) -> float:
        held, rise = verdict(rules, points)
        return -WINNING - rise if held else WINNING + min(rise, most_levels) + THE_HOOK * hook

    @cache
    def to_attackers(points: int, hook: bool) -> float:
        nearby = range(-reach, reach + 1)
        blurred = sum(levels(points + 5 * off, hook) * (reach + 1 - abs(off)) for off in nearby)
        return blurred / (reach + 1) ** 2

    def worth(deal: Playout) -> float:
        won = to_attackers(deal.attacker_points(), deal.ended_on_the_hook())
        return -won if deal.side >> seat & 1 else won

    return worth
