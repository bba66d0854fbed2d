"""Calling friends, weights and spilling."""

from itertools import permutations

import pytest

from paizhuo.game import Owed
from paizhuo.games import load_bot
from paizhuo.games.shengji.ending.scoring import weights_of
from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.rules import FRIENDS_CALLED
from tests.games.shengji.positions import (
    after,
    arranged,
    call,
    played_out,
    refusal,
    result,
    sight,
    spill,
    step,
)


def calling(*hands, players=5, **position):
    return arranged(*hands, phase="bury", friends=True, players=players, **position)


def side(state):
    return GAME.view(state, None)["dealer_side"]


def scored(levels, points=0, **position):
    """Seat 0 deals and seat 2 joins. With no points against them they earn 6 and 3 levels."""
    state = calling(
        "C3",
        "C4",
        "CA",
        "C6",
        "C7",
        levels=list(levels),
        points=[0, points, 0, 0, 0],
        trump="none",
        **position,
    )
    return played_out(after(state, call(("CA", 1))))


def levels(state):
    return "".join(GAME.view(state, None)["levels"])


@pytest.mark.parametrize(("players", "count"), [(4, 1), (5, 1), (6, 2), (7, 2), (8, 3)])
def test_the_dealer_calls_after_burying(players, count):
    decision = sight(after(calling("S3", players=players, kitty="S4"), "S4")).decision
    assert (decision["kind"], decision["count"], len(decision["cards"])) == ("call", count, 36)


def test_with_three_players_there_is_no_call():
    assert GAME.owed(calling("S3", players=3)) == (Owed(0, "play"),)


@pytest.mark.parametrize(
    ("friends", "code"),
    [
        ([("CA", 1)], "wrong_friend_count"),
        ([("CA", 1), ("HA", 1)], "called_a_trump"),
        ([("CA", 1), ("S2", 1)], "called_a_trump"),
        ([("CA", 1), ("RJ", 1)], "called_a_trump"),
        ([("CA", 1), ("CA", 0)], "no_such_copy"),
        ([("CA", 1), ("CA", 4)], "no_such_copy"),
        ([("CA", 2), ("CA", 2)], "called_twice"),
    ],
)
def test_bad_calls(friends, code):
    assert refusal(calling("S3", players=6), call(*friends)).code == code


def test_whoever_plays_the_called_copy_joins_with_their_points():
    state = after(calling("C34", "CA6", "CA7", points=[0, 5, 20, 0, 0]), call(("CA", 2)), "C3", "CA")
    view = GAME.view(state, 2)
    assert (view["dealer_side"], view["attacker_points"]) == ([0], 25)
    assert view["calls"] == [{"card": "CA", "nth": 2, "played": 1, "seat": None}]
    state, events = step(state, "CA")
    assert events[1].public == {"type": "friend_joined", "seat": 2, "card": "CA", "nth": 2}
    assert (side(state), GAME.view(state, None)["attacker_points"]) == ([0, 2], 5)


def test_a_pair_is_two_copies():
    assert side(after(calling("C33", "CAA"), call(("CA", 2)), "C33", "CAA")) == [0, 1]


def test_cards_taken_back_from_a_failed_throw_are_not_played():
    state = after(calling("CA3", "CA4"), call(("CA", 1)), "CA3", "CA")
    assert side(state) == [0, 1]


def test_the_side_stays_short_if_the_dealer_or_a_friend_answers_or_the_card_is_buried():
    state, events = step(after(calling("CA", "CA"), call(("CA", 1))), "CA")
    assert events[1].public["type"] == "call_wasted"
    assert side(played_out(state)) == [0]
    twice = after(calling("C33", "CAA", players=6), call(("CA", 1), ("CA", 2)))
    assert side(played_out(twice)) == [0, 1]
    assert side(played_out(after(calling("C3", kitty="CA"), "CA", call(("CA", 1))))) == [0]


def test_the_holder_of_a_called_card_looks_like_anyone_else():
    one, other = (
        after(calling("C34", *hands), call(("CA", 1)), "C3")
        for hands in (("C67", "CA8", "C98"), ("C67", "C98", "CA8"))
    )
    for seat in None, 0, 1, 4:
        assert GAME.view(one, seat) == GAME.view(other, seat)
    assert load_bot(GAME.id)(sight(one)) == load_bot(GAME.id)(sight(other))


@pytest.mark.parametrize("players", FRIENDS_CALLED)
def test_both_sides_weigh_the_same_and_everyone_at_least_1(players):
    for size in range(1, FRIENDS_CALLED[players] + 2):
        for dealers in permutations(range(players), size):
            weights = weights_of(dealers, players)
            shares = [weights[seat] for seat in dealers]
            assert [weights[seat] for seat in range(players) if seat not in dealers] == [1] * sum(shares)
            assert shares == sorted(shares, reverse=True)
            assert 1 <= shares[-1] >= shares[0] - 1


def test_winners_rise_by_their_weights_and_the_next_of_them_deals():
    assert levels(scored("22222", must_play=[])) == "82522"
    assert GAME.outcome(scored("22222", must_play=[])).result["next_dealer"] == 2
    assert levels(scored("22222", 240)) == "24244"


def test_a_dealer_who_wins_alone_deals_again():
    alone = result(after(calling("CA", must_play=[], points=[0, 60, 0, 0, 0]), call(("CA", 1))))
    assert (alone["levels"][0], alone["next_dealer"]) == ("6", 0)


def test_spilling_goes_in_seat_order_from_the_dealer_and_the_result_waits():
    state = scored("29499")
    assert (levels(state), GAME.outcome(state)) == ("59599", None)
    assert sight(state).decision == {
        "kind": "spill",
        "count": 3,
        "offer": [{"seat": 2, "level": "5"}],
        "lower": [{"seat": seat, "level": "6"} for seat in (1, 3, 4)],
    }
    assert GAME.owed(after(state, "pass")) == (Owed(2, "spill"),)
    assert GAME.outcome(after(state, "pass", "pass")).result["levels"] == list("59599")


def test_an_attacker_on_a_must_play_level_spills_the_whole_rise():
    state = scored("25222", 240)
    assert (levels(state), sight(state).seat, sight(state).decision["count"]) == ("25244", 1, 2)


def test_a_fall_passes_must_play_levels_and_stops_at_2():
    assert levels(after(scored("26232"), spill(1))) == "53532"
    assert levels(after(scored("26232"), spill(3))) == "56522"
    assert GAME.outcome(after(scored("26232"), spill(4))).result["levels"] == list("56532")


def test_a_gift_stops_at_the_next_must_play_level_and_the_rest_returns():
    state = after(scored("22622"), spill(2))
    assert sight(state).decision == {"kind": "gift", "giver": 0, "count": 3, "level": "T"}
    state = after(state, "accept")
    assert (levels(state), sight(state).decision["count"], sight(state).decision["offer"]) == ("52T22", 2, [])


def test_a_gift_lifts_nobody_off_a_must_play_level():
    state = after(scored("22222"), spill(2), "accept")
    assert (levels(state), sight(state).decision["count"]) == ("52522", 3)


def test_a_refused_gift_returns_and_is_not_offered_to_the_same_winner_twice():
    state = after(scored("22622"), spill(2), "pass")
    assert (levels(state), sight(state).decision["count"]) == ("52922", 3)
    assert refusal(state, spill(2)).code == "offered_twice"
    assert {refusal(state, spill(seat)).code for seat in (-1, 0, 5)} == {"wrong_spill_seat"}
    assert refusal(state, "accept").code == "wrong_action"


def test_the_match_ends_and_spilling_with_it_as_soon_as_anyone_is_at_the_goal():
    assert GAME.outcome(scored("22K22")).final["winners"] == [2]
    gift = after(scored("22622", goal="J", must_play=["5"]), spill(2), "accept")
    assert GAME.outcome(gift).final == {"winners": [2], "scores": [3, 0, 9, 0, 0]}


def test_when_the_deals_run_out_ties_go_to_the_last_deals_winners_or_to_all():
    assert GAME.outcome(scored("28222", deals=1, must_play=[])).final["winners"] == [0]
    assert GAME.outcome(scored("29292", deals=1, must_play=[])).final["winners"] == [1, 3]


def test_spilling_survives_storing():
    state = after(scored("22622"), spill(2))
    assert GAME.unpack(state.options, GAME.pack(state)) == state
