from collections import Counter
from functools import partial
from itertools import chain
from random import Random

import pytest

from paizhuo.bots.chance import Chance
from paizhuo.games import load_bot
from paizhuo.games.wushik.bots import expert
from paizhuo.games.wushik.bots.endgame import TooLong, solve
from paizhuo.games.wushik.bots.sampling import Sampler
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.game import GAME
from tests.games.expert_play import ExpertPlay
from tests.games.random_play import played
from tests.games.wushik.kit import KIT
from tests.games.wushik.notation import action, after, position, sight
from tests.games.wushik.playouts import check_playouts


class TestExpert(ExpertPlay):
    kit = KIT
    expert = partial(expert.choose, work=0)
    every = 17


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
    check_playouts(KIT, variant, monkeypatch)


def test_a_seat_seldom_holds_more_of_a_low_rank_that_it_has_led_alone():
    start = played(KIT, "single", 3).moves[0].before
    leader, hand = start.to_play, start.hands[start.to_play]
    card = next(card for card in hand if card[1] in "346789")
    seen = sight(after(start, card))
    sampler = Sampler(seen, Chance.of(seen))
    held = Counter(
        step
        for _ in range(100)
        for step, cards in enumerate(sampler.sample(), 1)
        for each in cards
        if each[1] == card[1]
    )
    assert (seen.seat + 3) % 4 == leader and 4 * held[3] < min(held[1], held[2])


def test_it_leads_nothing_on_which_an_opponent_can_go_out():
    state = position("S3 S44 / CA / D34679 / C34679")
    assert load_bot(GAME.id, "expert")(sight(state)) == action("S44")


def test_the_endgame_is_solved_as_trying_every_line_solves_it():
    def leads(state, seat):
        result = GAME.outcome(state).result
        return result["team_points"][seat % 2] - result["team_points"][1 - seat % 2]

    def worths(state, seat):
        decision = GAME.decision(state, state.to_play)
        for cards in [offer["cards"] for offer in decision["plays"]] + [[]] * decision["can_pass"]:
            then, _ = GAME.apply(state, state.to_play, {"type": "play" if cards else "pass", "cards": cards})
            pick = max if then.to_play == seat else min
            yield leads(then, seat) if then.to_play is None else pick(worths(then, seat))[0], tuple(cards)

    rng, choices = Random(0), 0
    for _ in range(25):
        mine, theirs = (" ".join(suit + rank for rank in rng.sample("3355TK2", 3)) for suit in "SH")
        state = after(position(f"{mine} / {theirs} / D3 / C4", leader=2), "D3, C4")
        found = list(worths(state, 0))
        best = {cards for worth, cards in found if worth == max(found)[0]}
        assert set(solve(sight(state), state.hands[1], lambda margin, _: margin, 10_000)) == best
        choices += len(best) < len(found)
    assert choices > 5
    with pytest.raises(TooLong):
        solve(sight(state), state.hands[1], max, 1)


def test_it_plays_legally_to_the_end_where_two_hands_are_known():
    endgames = [move.before for move in played(KIT, "single", 3).moves if len(move.before.out) == 2]
    assert endgames
    for state in endgames:
        assert Sampler(sight(state), Chance(b"")).knows_all
        GAME.apply(state, state.to_play, expert.choose(sight(state), work=6000))
