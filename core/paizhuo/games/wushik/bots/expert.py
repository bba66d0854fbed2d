"""The expert: it tries each sensible move on samples of the hidden cards, and plays each out."""

from typing import NamedTuple

from paizhuo.bots.chance import Chance
from paizhuo.bots.search import Effort, search
from paizhuo.cards import without
from paizhuo.games.wushik.bots import normal
from paizhuo.games.wushik.bots.packed import Hand, Play, packed_hand, packed_play
from paizhuo.games.wushik.bots.playout import Playout
from paizhuo.games.wushik.bots.sampling import Sampler
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.forms import Action, WushikSight
from paizhuo.games.wushik.scoring import MARGIN_FOR_A_BASE

WORK = 60_000
"""The cards that may be played out for one move."""
MOST_PLAYOUTS = 1600
WINNING = 150
"""What winning a one-deal match is worth, in points, beside the score."""
BLUR = 30
"""In points: a playout that is won narrowly might as well have been lost."""
CLEAR = 0.3


class _Candidate(NamedTuple):
    action: Action
    play: Play | None
    left: Hand


def choose(sight: WushikSight, work: int = WORK) -> Action:
    usual = normal.choose(sight)
    candidates = _candidates(sight, usual)
    if len(candidates) == 1:
        return usual
    playout, sampler = Playout(sight), Sampler(sight, Chance.of(sight))
    is_one_deal = sight.options.room == "single"

    def sample() -> list[Hand]:
        return [*map(packed_hand, sampler.sample())]

    def play_out(others: list[Hand], candidate: _Candidate) -> float:
        margin, bonuses = playout.finish([*map(Hand.copy, (candidate.left, *others))], candidate.play)
        if not is_one_deal:
            return margin
        return margin + MARGIN_FOR_A_BASE * bonuses + WINNING * margin / (abs(margin) + BLUR)

    playouts = min(work // sum(sight.view["hand_sizes"]), MOST_PLAYOUTS * work // WORK)
    return search(candidates, sample, play_out, Effort(playouts, clear=CLEAR)).action


def _candidates(sight: WushikSight, usual: Action) -> list[_Candidate]:
    """The usual move comes first."""
    hand, decision = sight.view["hand"], sight.decision
    candidates = [_Candidate({"type": "pass"}, None, packed_hand(hand))] if decision["can_pass"] else []
    for offer in decision["plays"]:
        combination = combination_of(tuple(offer["cards"]), sight.options.min_pair_run)
        assert combination is not None
        left = packed_hand(without(hand, offer["cards"]))
        candidates.append(
            _Candidate({"type": "play", "cards": offer["cards"]}, packed_play(combination), left)
        )
    return sorted(candidates, key=lambda each: each.action != usual)
