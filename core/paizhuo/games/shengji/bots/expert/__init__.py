"""The expert. It tries plays and burials on samples of the hidden cards. The normal bot does the rest."""

from collections.abc import Callable
from functools import cache
from math import sqrt

from paizhuo.bots.chance import Chance
from paizhuo.bots.search import Effort, search
from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.bots import normal
from paizhuo.games.shengji.bots.expert import candidates, habits
from paizhuo.games.shengji.bots.expert.bags import Bag
from paizhuo.games.shengji.bots.expert.playout import Playout
from paizhuo.games.shengji.bots.expert.sampling import Sampler
from paizhuo.games.shengji.bots.preparing import calls_for
from paizhuo.games.shengji.decisions import ShengjiSight, only_action
from paizhuo.games.shengji.variants import Variant

WORK = 40_000
"""The cards that may be played out for one play."""
BURYING = 4
"""A burial is given this many times as much."""
MOST_PLAYOUTS = 1200
CLEAR = 0.7
LEAST_GAIN = 0.2
WINNING = 2.5
"""What winning the deal is worth, in levels."""
DOUBT = 1.2
"""In points for each card in hand: how far a playout's score is blurred, so that a near miss counts."""

Sample = tuple[list[Bag], Bag]


def choose(sight: ShengjiSight, work: int = WORK) -> Action:
    usual = normal.choose(sight)
    if (usual["type"] != "play" and usual["type"] != "bury") or only_action(sight):
        return usual
    table = Playout.public(sight.options, sight.view)
    bags, hand = table.bags, sight.view["hand"]
    sampler = Sampler(sight, bags, Chance.of(sight))
    if not sampler.start():
        return usual
    worth = _worth_to(sight.seat, sight.options.variant, len(hand))
    if usual["type"] == "play":
        tried, begin = candidates.plays(table.with_cards(*sampler.sample())), _playing(table)
    else:
        tried, begin = candidates.burials(bags, bags.bag(hand), len(usual["cards"])), _burying(table)
        work *= BURYING

    def play_out(sample: Sample, cards: Bag) -> float:
        deal = begin(sample, cards)
        habits.play_out(deal)
        return worth(deal)

    playouts = min(work // (len(hand) * table.players), MOST_PLAYOUTS * work // WORK)
    effort = Effort(playouts, clear=CLEAR, least_gain=LEAST_GAIN)
    best = search(list(dict.fromkeys([bags.bag(usual["cards"]), *tried])), sampler.sample, play_out, effort)
    cards = bags.taken_from(hand, best)
    return {"type": "play", "cards": cards} if usual["type"] == "play" else {"type": "bury", "cards": cards}


def _playing(table: Playout) -> Callable[[Sample, Bag], Playout]:
    def begin(sample: Sample, cards: Bag) -> Playout:
        deal = table.with_cards(*sample)
        deal.play(cards)
        return deal

    return begin


def _burying(table: Playout) -> Callable[[Sample, Bag], Playout]:
    bags = table.bags

    @cache
    def calls(hand: Bag, kitty: Bag) -> list[tuple[Bag, int]]:
        called = calls_for(table.options, bags.order, bags.cards(hand), bags.cards(kitty))
        return [(bags.one[call["card"]], call["nth"]) for call in called]

    def begin(sample: Sample, kitty: Bag) -> Playout:
        hands = sample[0].copy()
        hands[table.dealer] -= kitty
        deal = table.with_cards(hands, kitty)
        deal.call(calls(hands[table.dealer], kitty))
        return deal

    return begin


def _worth_to(seat: int, variant: Variant, cards_left: int) -> Callable[[Playout], float]:
    """A finished playout's worth, on the scale of points: the levels at stake, each as a blurred step."""
    blur = DOUBT * cards_left * variant.step / 40 + 2

    @cache
    def to_attackers(points: int) -> float:
        levels = 0.0
        for steps in range(-2, 5):
            over = points - variant.needed - steps * variant.step + (2.5 if steps > -2 else -2.5)
            levels += (
                (WINNING if steps == 0 else 1)
                * (over / sqrt(over * over + blur * blur) - (steps < 0) + (steps > 0))
                / 2
            )
        return levels * 25

    def worth(deal: Playout) -> float:
        levels = to_attackers(deal.attacker_points())
        return -levels if deal.side >> seat & 1 else levels

    return worth
