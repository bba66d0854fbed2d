import json
from itertools import permutations, product

import pytest

from paizhuo.games.lanzhou.game import GAME
from tests.games.lanzhou.play import ON_5S, ON_25S, ON_58S, Deal, action

SPARE_WALL = "1234z"


def two_winners_and_a_pung():
    """Seat 0 has discarded 5s. Seat 1 could kong or pung it; seats 2 and 3 wait on it."""
    deal = Deal("5s 7z", "555s", ON_25S, ON_58S, wall="6666z 28s" + SPARE_WALL)
    return deal.play("0 7z, 1 6z, 2 6z ready, 3 6z ready, 0 5s")


def three_winners():
    deal = Deal("5s 7z", ON_5S, ON_25S, ON_58S, wall="6666z" + SPARE_WALL)
    return deal.play("0 7z, 1 6z ready, 2 6z ready, 3 6z ready, 0 5s")


def before_an_added_kong(declare="ready"):
    """Seat 1 has a pung of 5s and has drawn the fourth. Seat 2 waits on it."""
    deal = Deal("5s", "55s 7z", ON_25S, wall="666z 5s" + SPARE_WALL)
    return deal.play(f"0 5s, 1 pung, 1 7z, 2 6z {declare}, 3 6z, 0 6z")


def test_all_who_can_claim_are_asked_at_once_and_in_secret():
    deal = two_winners_and_a_pung()
    assert GAME.owed(deal.state) == [(seat, "claim", True) for seat in (1, 2, 3)]
    assert deal.decision(1) == {
        "kind": "claim",
        "tile": "5s",
        "source": 0,
        "robbing": False,
        "claims": ["kong", "pung"],
    }
    assert deal.decision(2)["claims"] == ["win"]


def test_there_is_no_chow():
    assert Deal("5s", "46s", wall="1z").play("0 5s").decision(1)["kind"] == "turn"


def test_a_pung_takes_the_discard_and_the_turn():
    deal = Deal("5s", "", "55s", wall="1z").play("0 5s, 2 pung")
    view = deal.view(2)
    assert view["seats"][2]["melds"] == [{"kind": "pung", "tile": "5s", "source": 0}]
    assert (view["seats"][0]["discards"], view["last_discard"]) == ([], None)
    assert (view["turn"], view["drawn"], view["wall"]) == (2, None, 1)


def test_a_kong_of_a_discard_is_paid_by_the_discarder_and_draws_a_replacement():
    deal = Deal("5s", "", "555s", wall="12z").play("0 5s, 2 kong 5s")
    assert (deal.points, deal.view(2)["drawn"]) == ([-1, 0, 1, 0], "2z")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("1 win", "cannot_claim"),
        ("1 kong 4s", "cannot_claim"),
        ("2 pung", "cannot_claim"),
        ("1 5s", "wrong_action"),
        ("0 pass", "not_your_turn"),
    ],
)
def test_only_the_claims_on_offer_can_be_made(move, code):
    assert two_winners_and_a_pung().refused(move) == code


def test_a_refused_claim_says_what_can_be_done():
    assert Deal("5s", "55s", wall="1z").play("0 5s").refusal("1 kong 5s").text == (
        "The tile on offer is the 5 of bamboo. You can pung or pass.",
        "对这张五条，你可以选择碰或过。",
    )


def test_a_declared_player_cannot_pung():
    assert Deal(ON_5S + "7z", "1p", wall="12z").play("0 7z ready, 1 1p").to_act == [2]


def test_the_last_discard_can_be_won_on_but_not_punged():
    deal = Deal(ON_25S + "7z", "5s", "55s", wall="1z").play("0 7z ready, 1 5s")
    assert deal.to_act == [0]
    assert deal.play("0 win").result["points"] == [1, -1, 0, 0]


def test_letting_a_pung_go_does_not_bar_a_later_one():
    assert Deal("5s", "5s", "", "55s", wall="12z").play("0 5s, 3 pass, 1 5s").to_act == [3]


def test_a_declared_players_discard_can_be_punged_but_not_won_on():
    deal = Deal(ON_25S + "7z", ON_58S, "55s", wall="666z 5s 1z")
    assert deal.play("0 7z ready, 1 6z ready, 2 6z, 3 6z, 0 5s").to_act == [2]


def test_the_declaring_discard_can_be_won_on_and_stays_declared():
    deal = Deal(ON_25S + "7z", ON_58S, wall="5s 1z").play("0 7z ready, 1 5s ready, 0 win")
    assert (deal.points, deal.view()["seats"][1]["declared"]) == ([1, -1, 0, 0], True)


def test_the_window_closes_as_soon_as_no_missing_answer_could_matter():
    assert two_winners_and_a_pung().play("2 win").told("won")[0]["seat"] == 2
    assert two_winners_and_a_pung().play("3 win, 2 pass").told("won")[0]["seat"] == 3
    assert two_winners_and_a_pung().play("3 win, 1 pung").to_act == [2]
    assert two_winners_and_a_pung().play("2 pass, 3 pass").to_act == [1]


def test_after_a_win_the_seat_after_the_winner_draws():
    assert two_winners_and_a_pung().play("2 win").view()["turn"] == 3


@pytest.mark.parametrize("window", [two_winners_and_a_pung, three_winners])
def test_every_order_of_the_same_answers_gives_the_same_state_and_events(window):
    deal, seats = window(), (1, 2, 3)
    open_to = [[*deal.decision(seat)["claims"], "pass"] for seat in seats]
    for answers in product(*open_to):
        endings = set()
        for order in permutations(zip(seats, answers, strict=True)):
            state, events = deal.state, []
            for seat, answer in order:
                if not events:
                    state, events = GAME.apply(state, seat, action(f"{answer} 5s"))
                    state = GAME.unpack(deal.options, json.loads(json.dumps(GAME.pack(state))))
            assert events
            endings.add(json.dumps([GAME.pack(state), events]))
        assert len(endings) == 1, answers


def test_a_passed_win_bars_the_next_until_the_seat_draws():
    deal = Deal(ON_25S + "7z", "55s", "2s", wall="6666z 12z").play("0 7z ready, 1 5s, 0 pass")
    assert [deal.view(seat)["missed_win"] for seat in (0, 1)] == [True, False]
    assert deal.play("2 2s").to_act == [3]
    assert deal.play("3 6z, 0 6z, 1 5s").to_act == [0]


def test_a_pass_behind_a_nearer_winner_is_no_missed_win():
    deal = three_winners().play("3 pass, 1 win")
    assert not deal.view(3)["missed_win"]


def test_a_pass_ahead_of_the_winner_or_of_a_pung_is_a_missed_win():
    assert three_winners().play("1 pass, 2 win").view(1)["missed_win"]
    assert two_winners_and_a_pung().play("1 pung, 2 pass, 3 pass").view(3)["missed_win"]


def test_a_robbed_kong_stays_a_pung_and_pays_nothing():
    deal = before_an_added_kong().play("1 kong 5s")
    assert (deal.view()["adding"], deal.decision(2)["robbing"]) == ({"seat": 1, "tile": "5s"}, True)
    deal.play("2 win")
    assert deal.told("won") == [{"type": "won", "seat": 2, "kind": "robbed_kong", "tile": "5s", "source": 1}]
    assert deal.view()["seats"][1]["melds"][0]["kind"] == "pung"
    assert (deal.points, deal.to_act) == ([0, -1, 1, 0], [3])


def test_a_kong_that_is_not_robbed_goes_on_and_the_pass_is_a_missed_win():
    deal = before_an_added_kong().play("1 kong 5s, 2 pass")
    assert (deal.points, deal.to_act, deal.view(2)["missed_win"]) == ([-1, 3, -1, -1], [1], True)


def test_a_concealed_kong_cannot_be_robbed():
    assert Deal(ON_25S + "7z", "5555s", wall="12z").play("0 7z ready, 1 kong 5s").to_act == [1]


def test_a_declared_players_kong_cannot_be_robbed():
    deal = Deal("5s", "123456789m 55s 17z", ON_25S, wall="666z 5s 2z")
    deal.play("0 5s, 1 pung, 1 7z ready, 2 6z ready, 3 6z, 0 6z, 1 kong 5s")
    assert (deal.to_act, deal.points) == ([1], [-1, 3, -1, -1])


def test_a_window_that_all_pass_leaves_no_trace():
    asked = Deal("5s", "", "55s 46s", wall="12z").play("0 5s, 2 pass")
    not_asked = Deal("5s", "", "44s 66s", wall="12z").play("0 5s")
    assert (asked.events, asked.view()) == (not_asked.events, not_asked.view())


def test_the_events_of_an_added_kong_do_not_show_that_it_could_be_robbed():
    passed = before_an_added_kong().play("1 kong 5s, 2 pass")
    assert passed.events == before_an_added_kong(declare="").play("1 kong 5s").events


def test_an_open_window_shows_only_that_nobody_has_drawn():
    deal = Deal("5s", "", "55s", wall="12z").play("0 5s")
    waiting, drawn = deal.view(3), deal.play("2 pass").view(3)
    assert {key for key in drawn if drawn[key] != waiting[key]} == {"turn", "wall", "seats"}
    drawn["seats"][1]["held"] -= 1
    assert drawn["seats"] == waiting["seats"]
