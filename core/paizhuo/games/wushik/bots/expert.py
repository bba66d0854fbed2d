"""The expert: it tries each sensible move on samples of the hidden cards, and plays each out."""

from collections import Counter
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from paizhuo.bots.chance import Chance
from paizhuo.bots.search import Effort, search
from paizhuo.cards import without
from paizhuo.games.wushik.bots.endgame import TooLong, solve
from paizhuo.games.wushik.bots.packed import Hand, Play, packed_hand, packed_play
from paizhuo.games.wushik.bots.playout import Playout
from paizhuo.games.wushik.bots.sampling import Sampler
from paizhuo.games.wushik.combinations import SMALLEST_BOMB, combination_of
from paizhuo.games.wushik.deck import RANK_OF, Cards
from paizhuo.games.wushik.forms import Action, WushikSight
from paizhuo.games.wushik.scoring import MARGIN_FOR_A_BASE

WORK = 160_000
"""The cards that may be played out for one move."""
FEWEST_CARDS = 70
"""Fewer cards than this buy no more playouts."""
WORK_OF_A_POSITION = 30
ENDGAME = 15
"""The most cards in two hands that it tries to solve."""
SHORT_HAND = 10
"""With more cards than this, it never splits a bomb."""
CLEAR = 0.8
WINNING = 120
"""What winning a one-deal match is worth, in points, beside its score."""
BLUR = 25
"""In points: a playout that is won narrowly might as well have been lost."""


class _Candidate(NamedTuple):
    cards: Cards
    """A pass has none."""
    play: Play | None
    left: Hand


def choose(sight: WushikSight, work: int = WORK) -> Action:
    cards = _best(sight, work) if sight.decision["plays"] else ()
    return {"type": "play", "cards": list(cards)} if cards else {"type": "pass"}


def _best(sight: WushikSight, work: int) -> Cards:
    playout, sampler = Playout(sight), Sampler(sight, Chance.of(sight))
    worth = _worth_of_match if sight.options.room == "single" else _worth_of_deal
    hand, cards_left = sight.view["hand"], sum(sight.view["hand_sizes"])

    def sample() -> list[Hand]:
        return [*map(packed_hand, sampler.sample())]

    def play_out(others: list[Hand], candidate: _Candidate) -> float:
        return worth(*playout.finish([*map(Hand.copy, (candidate.left, *others))], candidate.play))

    usual = playout.habit([packed_hand(hand), *sample()])
    candidates = sorted(_candidates(sight), key=lambda each: each.play != usual)
    if not sampler.knows_all:
        sensible = [
            each for each in candidates if len(hand) <= SHORT_HAND or not _splits_bomb(each.cards, hand)
        ]
        effort = Effort(work // max(cards_left, FEWEST_CARDS), clear=CLEAR)
        return search(sensible, sample, play_out, effort).cards
    if cards_left <= ENDGAME:
        with suppress(TooLong):
            best = solve(sight, tuple(chain(*sampler.sample())), worth, work // WORK_OF_A_POSITION)
            candidates = [each for each in candidates if each.cards in best]
    others = sample()
    return max(candidates, key=lambda each: play_out(others, each)).cards


def _worth_of_match(margin: int, bonuses: int) -> float:
    return margin + MARGIN_FOR_A_BASE * bonuses + WINNING * margin / (abs(margin) + BLUR)


def _worth_of_deal(margin: int, bonuses: int) -> float:
    """In a room played to 1000, only points count."""
    return margin


def _candidates(sight: WushikSight) -> list[_Candidate]:
    hand, decision = sight.view["hand"], sight.decision
    candidates = [_Candidate((), None, packed_hand(hand))] if decision["can_pass"] else []
    for offer in decision["plays"]:
        cards = tuple(offer["cards"])
        combination = combination_of(cards, sight.options)
        assert combination is not None
        candidates.append(_Candidate(cards, packed_play(combination), packed_hand(without(hand, cards))))
    return candidates


def _splits_bomb(cards: Cards, hand: list[str]) -> bool:
    """Whether it leaves part of one that is no bomb."""
    held, used = (Counter(RANK_OF[card] for card in each) for each in (hand, cards))
    return any(0 < held[rank] - count < SMALLEST_BOMB <= held[rank] for rank, count in used.items())
