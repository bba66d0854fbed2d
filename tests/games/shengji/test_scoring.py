"""The last trick, levels and the end of the match."""

import pytest

from paizhuo.games.shengji.game import GAME
from tests.games.shengji.positions import after, arranged, cards, played_out, result


def ending(points, **position):
    """Seat 0 deals and takes the last trick, and the attackers have these points."""
    return arranged("SA", "S3", "S4", "S6", points=[0, points, 0, 0], **position)


def final(state):
    return GAME.outcome(played_out(state)).final


@pytest.mark.parametrize(
    ("lead", "power", "double"),
    [("SA", 2, 2), ("SAK", 2, 2), ("SAKK", 4, 4), ("SAAA", 8, 6), ("SKKAA", 16, 8), ("SJJQQKKAA", 64, 16)],
)
def test_attackers_who_win_the_last_trick_multiply_the_kitty_by_its_largest_part(lead, power, double):
    for option, times in ("power", power), ("double", double):
        scored = result(arranged(lead, dealer=1, kitty="C5", decks=3, kitty_multiplier=option))
        assert scored["extra"] == {"points": 5, "multiplier": times}
        assert scored["attacker_points"] == scored["points"][0] + 5 * times


def test_the_kitty_is_safe_if_the_dealers_side_wins_the_last_trick_and_is_shown_to_all():
    state = played_out(ending(0, kitty="CKK"))
    assert GAME.outcome(state).result["attacker_points"] == 0
    assert GAME.view(state, None)["kitty"] == GAME.outcome(state).result["kitty"] == cards("CKK")


def test_with_four_decks_the_losing_sides_points_count_again_for_each_card_led():
    plays = "SAA", "SK3", "S5T", "S54"
    assert result(arranged(*plays, decks=4, dealer=1))["attacker_points"] == 30 + 15 * 2
    assert result(arranged(*plays, decks=4, dealer=0))["attacker_points"] == -15 * 2


@pytest.mark.parametrize(("decks", "step"), [(1, 20), (2, 40), (3, 60), (4, 80)])
def test_the_level_table(decks, step):
    def levels(points):
        scored = result(ending(points, decks=decks))
        return "".join(scored["levels"][:2]), scored["next_dealer"]

    assert levels(0) == ("52", 2)
    assert levels(5) == levels(step - 5) == ("42", 2)
    assert levels(step) == levels(2 * step - 5) == ("32", 2)
    assert levels(2 * step) == levels(3 * step - 5) == ("23" if decks == 4 else "22", 1)
    assert levels(5 * step) == ("26" if decks == 4 else "25", 1)


def test_a_must_play_level_stops_a_rise_and_is_left_only_by_the_dealers_side():
    def levels(points, level, must_play):
        return "".join(result(ending(points, level=level, must_play=must_play))["levels"][:2])

    assert levels(0, "7", ["8"]) == "87"
    assert levels(0, "7", ["7"]) == "T7"
    assert levels(0, "7", ["7", "9"]) == "97"
    assert levels(200, "7", ["7"]) == "77"
    assert levels(200, "7", ["9"]) == "79"


def test_fixed_partners_spill_nothing():
    assert not GAME.owed(played_out(ending(0, level="7", must_play=["8"])))


def test_the_first_side_at_the_goal_wins_and_stops_there():
    assert final(ending(0, level="K", start_level="T")) == {"winners": [0, 2], "scores": [4, 3, 4, 3]}
    assert final(ending(40, level="K", goal="A+")) is None
    assert result(ending(0, level="K", goal="A+"))["levels"] == ["A+", "K", "A+", "K"]


def test_when_the_deals_run_out_the_higher_level_wins_and_then_the_last_deals_winners():
    assert final(ending(40, deals=1, levels=["7", "9", "7", "9"]))["winners"] == [1, 3]
    assert final(ending(40, deals=1, levels=["7", "8", "7", "8"]))["winners"] == [0, 2]
    assert final(ending(80, deals=1))["winners"] == [1, 3]


def test_the_standing_holds_all_that_the_next_deal_needs():
    standing = GAME.outcome(after(ending(40), "SA", "S3", "S4", "S6")).standing
    assert standing == {"deals": 1, "levels": ["3", "2", "3", "2"], "dealer": 2}
