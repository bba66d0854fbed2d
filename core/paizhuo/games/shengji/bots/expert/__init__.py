"""The expert. It tries plays and burials on samples of the hidden cards. The normal bot does the rest."""

from collections.abc import Callable
from functools import cache

from paizhuo.bots.chance import Chance
from paizhuo.bots.search import Effort, search
from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.bots import normal
from paizhuo.games.shengji.bots.expert import candidates, habits
from paizhuo.games.shengji.bots.expert.bags import Bag
from paizhuo.games.shengji.bots.expert.playout import Playout
from paizhuo.games.shengji.bots.expert.sampling import Sample, Sampler
from paizhuo.games.shengji.bots.expert.stakes import worth_to
from paizhuo.games.shengji.bots.preparing import calls_for
from paizhuo.games.shengji.decisions import ShengjiSight, only_action
from paizhuo.games.shengji.options import ShengjiOptions

WORK = 200_000
"""The cards that may be played out for a lead or a burial."""
FOLLOWING = 0.35
"""The share of that for a follow, which has fewer choices and gains little from more."""
SETTING_UP = 60
"""What a playout and its share of a sample cost before the first card, in cards."""

Opening = Callable[[Sample, Bag], Playout]
"""Begins a playout of a sample with a candidate."""


def choose(sight: ShengjiSight, work: int = WORK) -> Action:
    usual = normal.choose(sight)
    if (usual["type"] != "play" and usual["type"] != "bury") or only_action(sight):
        return usual
    table = Playout.public(sight.options, sight.view)
    bags, hand = table.bags, sight.view["hand"]
    sampler = Sampler(sight, bags, Chance.of(sight))
    if not sampler.start():
        return usual
    if usual["type"] == "play":
        others, begin = candidates.plays(table.with_cards(*sampler.sample())), _playing(table)
    else:
        others, begin = (
            candidates.burials(bags, bags.bag(hand), len(usual["cards"])),
            _burying(table, sight.options),
        )
    worth = worth_to(sight.seat, sight.options, len(hand))

    def play_out(sample: Sample, cards: Bag) -> float:
        deal = begin(sample, cards)
        habits.play_out(deal)
        return worth(deal)

    tried = list(dict.fromkeys([bags.bag(usual["cards"]), *others]))
    effort = _effort(table, len(hand), len(tried), work)
    cards = bags.taken_from(hand, search(tried, sampler.sample, play_out, effort))
    return {"type": "play", "cards": cards} if usual["type"] == "play" else {"type": "bury", "cards": cards}


def _effort(table: Playout, cards: int, candidates: int, work: int) -> Effort:
    playouts = int(work * (FOLLOWING if table.waiting else 1)) // (cards * table.players + SETTING_UP)
    samples_a_round = min(max(playouts // (6 * candidates), 4), 32)
    return Effort(playouts, samples_a_round, hopeless=1.7, clear=1.2, least_gain=0.015)


def _playing(table: Playout) -> Opening:
    def begin(sample: Sample, cards: Bag) -> Playout:
        deal = table.with_cards(*sample)
        deal.play(cards)
        return deal

    return begin


def _burying(table: Playout, options: ShengjiOptions) -> Opening:
    """The playouts take it that nobody will take the kitty."""
    bags = table.bags

    @cache
    def calls(hand: Bag, kitty: Bag) -> list[tuple[Bag, int]]:
        called = calls_for(options, bags.order, bags.cards(hand), bags.cards(kitty))
        return [(bags.one[call["card"]], call["nth"]) for call in called]

    def begin(sample: Sample, kitty: Bag) -> Playout:
        hands = sample[0].copy()
        hands[table.burier] -= kitty
        deal = table.with_cards(hands, kitty)
        deal.call(calls(hands[table.dealer], kitty if table.burier == table.dealer else 0))
        return deal

    return begin
