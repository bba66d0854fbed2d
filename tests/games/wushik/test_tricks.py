import pytest

from paizhuo.games.wushik.game import GAME
from tests.games.wushik.notation import action, after, cards, position


def events(state, move):
    return [event.public for event in GAME.apply(state, state.to_play, action(move))[1]]


def test_play_passes_to_the_next_higher_seat_that_has_cards():
    state = position("S4 / H59 / D69 / C39", leader=3)
    assert after(state, "C3").to_play == 0
    assert after(state, "C3, S4, H5, D6, -").to_play == 1


def test_a_seat_that_passed_may_play_later_in_the_trick():
    state = after(position("S39 / H3K / D49 / C39"), "S3, -, D4, -, -, HK")
    assert (state.to_play, state.points) == (2, (0, 0, 0, 0))


def test_the_last_player_takes_the_points_and_leads_once_all_others_pass_in_a_row():
    state = after(position("S59 / HT9 / DK9 / C39"), "S5, HT, DK, -, -")
    assert (state.to_play, state.points) == (1, (0, 0, 0, 0))
    state = after(state, "-")
    assert (state.to_play, state.points, state.trick) == (2, (0, 0, 25, 0), ())


def test_a_player_who_went_out_takes_the_trick_after_three_passes_and_the_partner_leads():
    state = after(position("SK / H34 / D34 / C34"), "SK, -, -")
    assert state.to_play == 3
    assert events(state, "-") == [
        {"type": "passed", "seat": 3},
        {"type": "trick_taken", "seat": 0, "points": 10, "bonuses": 0},
        {"type": "lead_given", "seat": 2},
    ]


def test_seats_without_cards_need_not_pass():
    state = after(position("S3 / H4 / D59 / C34"), "S3, H4, D5, -")
    assert (state.to_play, state.points) == (2, (0, 0, 5, 0))


def test_with_two_seats_out_both_others_must_pass_before_the_partner_leads():
    state = after(position("S3 / H5 / D34 / C34"), "S3, H5, -")
    assert state.trick and state.to_play == 3
    state = after(state, "-")
    assert (state.to_play, state.points, state.trick) == (3, (0, 5, 0, 0), ())


@pytest.mark.parametrize(
    ("play", "bonuses"),
    [
        ("S33 H33", 0),
        ("S33 H33 D3", 1),
        ("S33 H33 D33", 2),
        ("S33 H33 D33 C3", 4),
        ("S33 H33 D33 C33", 8),
        ("S334455", 0),
    ],
)
def test_a_big_bomb_that_ends_a_trick_earns_bonuses(play, bonuses):
    assert after(position(f"{play} S9 / H9 / D9 / C9"), f"{play}, -, -, -").bonuses == (bonuses, 0, 0, 0)


def test_a_beaten_bomb_earns_none():
    state = position("S339 H33 D3 / S44 H449 D44 / D9 / C9")
    assert after(state, "S33 H33 D3, S44 H44 D44, -, -, -").bonuses == (0, 2, 0, 0)


def test_the_deal_ends_when_a_team_is_out_and_that_play_takes_the_trick_with_its_bonus():
    state = after(position("S5 / HT9 / S44 H44 D4 / C22 D22 H22"), "S5, HT")
    assert events(state, "D4 S44 H44") == [
        {"type": "played", "seat": 2, "kind": "bomb", "cards": cards("S44 H44 D4")},
        {"type": "went_out", "seat": 2, "place": 2},
        {"type": "trick_taken", "seat": 2, "points": 15, "bonuses": 1},
    ]
    assert not GAME.owed(after(state, "S44 H44 D4"))
