from collections import Counter
from functools import partial
from itertools import chain

import pytest

from paizhuo.bots.chance import Chance
from paizhuo.games.wushik.bots import expert, playout
from paizhuo.games.wushik.bots.packed import packed_hand, packed_play
from paizhuo.games.wushik.bots.sampling import Sampler
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.game import GAME
from tests.games.expert_play import ExpertPlay
from tests.games.random_play import played
from tests.games.wushik.kit import KIT
from tests.games.wushik.notation import sight


class TestExpert(ExpertPlay):
    kit = KIT
    expert = partial(expert.choose, work=0)
    every = 17


def packed(state, cards):
    return packed_play(combination_of(in_order(cards), state.options.min_pair_run)) if cards else None


@pytest.mark.parametrize("variant", KIT.variants)
def test_every_sample_agrees_with_all_that_the_seat_has_seen(variant):
    for move in played(KIT, variant, 3).moves[::19]:
        state, seen = move.before, sight(move.before)
        sampler = Sampler(seen, Chance.of(seen))
        for _ in range(5):
            around = state.hands[move.seat], *map(in_order, sampler.sample())
            guessed = state._replace(hands=tuple(around[seat - move.seat] for seat in range(4)))
            assert sight(guessed) == seen
            assert Counter(chain(*guessed.hands)) == Counter(chain(*state.hands))


@pytest.mark.parametrize("variant", KIT.variants)
def test_a_playout_is_a_legal_deal_with_the_same_score(variant, monkeypatch):
    turns = []

    def noting(habit, hand, *rest):
        turns.append((hand, habit(hand, *rest)))
        return turns[-1][1]

    for name in "lead", "answer", "overtake":
        monkeypatch.setattr(playout, name, partial(noting, getattr(playout, name)))
    for before, seat, first, state, _ in played(KIT, variant, 3).moves[::5]:
        turns.clear()
        hands = [packed_hand(state.hands[(seat + step) % 4]) for step in range(4)]
        found = playout.Playout(sight(before)).finish(hands, packed(state, first.get("cards")))
        for hand, play in turns:
            assert state.to_play == (seat + hands.index(hand)) % 4
            offers = (offer["cards"] for offer in GAME.decision(state, state.to_play)["plays"])
            cards = play and next(cards for cards in offers if packed(state, cards) == play)
            state, _ = GAME.apply(state, state.to_play, {"type": "play" if play else "pass", "cards": cards})
        result = GAME.outcome(state).result
        leads = (result[key][seat % 2] - result[key][1 - seat % 2] for key in ("team_points", "bonuses"))
        assert found == tuple(leads)
