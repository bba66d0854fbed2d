"""What house rules show and tell, and their corners. The book checks their play in whole deals."""

import pytest

from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.pace import PACE
from tests.games.shengji.positions import (
    after,
    arranged,
    call,
    cards,
    is_legal,
    led,
    options,
    refusal,
    result,
    sight,
    step,
)

ALL_PASS = ["pass"] * 4


def told(events, seat=None):
    return [event.seen_by(seat) for event in events]


def test_without_throws_a_leader_is_given_every_lead_and_refused_any_other():
    state = arranged("S3344A", throws=False)
    leads = ["SA", "S4", "S3", "S44", "S33", "S4433"]
    assert sight(state).decision["leads"] == list(map(cards, leads))
    refused = refusal(state, "S33A")
    assert (refused.code, "♠3 + ♠3" in refused.text.en) == ("no_throws", True)


def test_a_penalty_is_told_at_once_and_counted_after_the_last_tricks_extra():
    state = arranged("S34", "SA C9", "S6 C3", "S7 C4", dealer=1, throw_penalty=20, points=[10, 0, 0, 0])
    state, events = step(state, "S34")
    assert told(events)[0]["penalty"] == 20
    view, penalty = GAME.view(state, None), {"each": 20, "seats": [0], "points": -20}
    assert (view["attacker_points"], view["penalty"]) == (10, penalty)
    scored = result(after(state, "SA", "S6", "S7"))
    assert (scored["attacker_points"], scored["penalty"], scored["rise"]) == (-10, penalty, 3)
    assert GAME.working(state.options, scored)["trick_points"] == 10


def test_a_penalty_falls_on_the_side_that_the_thrower_ends_on():
    hands = "S3 D67", "SA C34", "S6 CA D8", "S7 D9J"
    state = arranged(*hands, phase="bury", friends=True, players=4, throw_penalty=10, must_play=[])
    state = after(state, call(("C4", 1)), "S3", "SA", "S6", "S7", "C34")
    assert GAME.view(state, None)["penalty"]["points"] == -10
    assert result(after(state, "CA", "D9", "D6"))["penalty"]["points"] == 10


def test_a_step_moves_every_threshold():
    state = arranged("S3", "SA", step=25, points=[0, 75, 0, 0])
    working = GAME.working(state.options, scored := result(state))
    assert (scored["rise"], working["needed"], working["band"]) == (1, 50, {"least": 75, "below": 100})


@pytest.mark.parametrize(
    ("trump", "lead", "is_a_tractor"),
    [("none", "S22 H77", True), ("none", "S22 H22", False), ("S", "SAA S22", False), ("S", "H22 H77", False)],
)
def test_permanent_twos_make_runs_by_the_steps_of_their_order(trump, lead, is_a_tractor):
    assert (
        is_legal(arranged(lead, level="7", trump=trump, permanent_twos=True, throws=False), lead)
        == is_a_tractor
    )


def test_a_permanent_2_cannot_be_called():
    state = arranged("S3", phase="bury", level="7", friends=True, permanent_twos=True)
    assert refusal(state, call(("C2", 1))).code == "called_a_trump"


@pytest.mark.parametrize(
    ("kitty", "turned", "trump"), [("RJ D2 SA", "RJ D2", "D"), ("RJ BJ", "RJ BJ", "none"), ("", "", "none")]
)
def test_the_kitty_is_turned_as_far_as_its_first_card_that_is_no_joker(kitty, turned, trump):
    state = arranged("S3", phase="declare", dealer=None, first=2, kitty=kitty, all_pass="kitty")
    state, events = step(after(state, *ALL_PASS[1:]), "pass")
    for shown in told(events)[0], GAME.view(state, None):
        assert (shown["trump"], shown["dealer"], shown.get("turned", [])) == (trump, 2, cards(turned))


def test_a_triple_is_protected_by_the_leads_widest_group_and_not_its_largest_part():
    house = {"decks": 3, "protect_groups": True}
    assert sight(led("SAAKK", "S333 S4679J", **house)).decision["shapes"] == []
    owed = sight(led("SAAKK SJJJ", "S333 S46789", **house)).decision["shapes"]
    assert owed == [[{"width": 2, "length": 1}]]


def hook(*hands, points=80, **more):
    return result(arranged(*hands, level="J", jack_hook=True, points=[0, points, 0, 0], **more))


def test_the_hook_sends_the_dealers_side_past_must_play_levels_and_the_start():
    house = {"start_level": "7", "must_play": ["5", "T"]}
    scored = hook("S34", "SJ CJ", "S67", "S89", leader=1, points=120, **house)
    assert (scored["levels"], scored["hooked"]) == (["2", "Q", "2", "Q"], True)
    rises = GAME.working(options(jack_hook=True, **house), scored)["rises"]
    assert [(rise["earned"], rise["stop"], rise.get("fell")) for rise in rises[:2]] == [
        (0, None, 9),
        (1, None, None),
    ]


def test_no_hook_falls_for_a_jack_with_another_card_or_for_the_dealers_own():
    assert "hooked" not in hook("S34", "SJ RJ", "S67", "S89", leader=1)
    assert "hooked" not in hook("SJ", "CJ")


def test_the_dealers_own_copies_are_skipped_until_a_call_is_lost():
    hands = "CAA S3", "C346", "C789", "CJQ S4"
    state = arranged(*hands, phase="bury", friends=True, players=4, skip_own_copies=True)
    state, events = step(after(state, call(("CA", 1))), "CA")
    assert GAME.view(state, 1)["calls"] == [{"card": "CA", "nth": 1, "played": 0, "seat": None, "skipped": 1}]
    state, events = step(after(state, "C3", "C7", "CJ"), "CA")
    assert told(events)[1:] == [{"type": "call_lost", "seat": 0, "card": "CA", "nth": 1}]
    assert GAME.view(state, 1)["calls"][0]["lost"]


def test_easy_knows_the_sides_once_the_last_call_is_lost():
    state = arranged(
        "CAA S3", "C34 SQ", "C78 S4", "CJQ SA", phase="bury", friends=True, players=4, skip_own_copies=True
    )
    state = after(state, call(("CA", 1)), "CAA", "C34", "C78", "CJQ", "S3", "SQ", "S4")
    assert PACE.easy_case(sight(state)) == "side_has_it"


def test_every_copy_counts_in_the_play_by_which_a_friend_joins():
    state = arranged("C33", "CAA", phase="bury", friends=True, players=6, skip_own_copies=True)
    state, events = step(after(state, call(("CA", 1), ("CA", 2)), "C33"), "CAA")
    assert [event["type"] for event in told(events)[1:]] == ["friend_joined", "call_wasted"]


def test_six_play_in_alternate_seats_and_the_deal_passes_within_the_winning_side():
    assert GAME.sides(options(players=6)) == ((0, 2, 4), (1, 3, 5))
    scored = result(arranged("SA", players=6, dealer=4))
    assert (scored["dealer_side"], scored["next_dealer"]) == ([4, 0, 2], 0)
    assert scored["levels"] == ["5", "2"] * 3


def buried_under(declaration, **house):
    """Seat 0 deals, has declared so, and has buried ♣4 ♦9."""
    hands = "S22 RJJ C4", "H22 C568", "BJJ C79Q", "D22 D346"
    state = arranged(*hands, phase="declare", kitty="D9 DA", kitty_theft=True, **house)
    return after(state, declaration, *ALL_PASS[1:], "C4 D9")


def test_a_stolen_kitty_is_known_only_to_those_who_held_it():
    state, events = step(after(buried_under("S2"), "H22", "pass"), "D22")
    assert told(events) == [
        {"type": "kitty_stolen", "seat": 1, "cards": ["H2", "H2"], "trump": "H"},
        {"type": "kitty_taken", "seat": 1, "count": 2},
    ]
    assert GAME.view(state, 3)["beaten"] == {"cards": ["D2", "D2"], "by": "nearer"}
    state = after(state, "C56")
    views = [GAME.view(state, seat) for seat in (0, 1, 2, None)]
    assert [view.get("kitty") for view in views] == [None, ["C6", "C5"], None, None]
    assert [view["thefts"][0].get("kitty") for view in views] == [["C4", "D9"]] * 2 + [None] * 2
    assert GAME.open_view(state)["thefts"][0]["kitty"] == ["C4", "D9"]
    assert (views[3]["declaration"]["seat"], views[3]["first_declaration"]["seat"]) == (1, 0)


def test_the_dealer_may_take_it_back_and_the_last_burial_is_scored():
    state = after(buried_under("S2"), "H22", "pass", "pass", "C56", "RJJ", "pass", "pass", "RJ C5")
    assert (state.phase, state.turn, GAME.view(state, None)["trump"]) == ("play", 0, "none")
    assert GAME.view(state, 0)["kitty"] == ["RJ", "C5"]


def test_there_is_no_round_above_the_strongest_declaration_that_the_options_allow():
    assert buried_under("RJJ").phase == buried_under("S22", joker_bids=False).phase == "play"
    assert buried_under("S22").phase == "theft"


def test_a_weak_declaration_is_told_what_it_must_beat():
    refused = refusal(buried_under("S22"), "H22")
    assert (refused.code, "than ♠2 + ♠2" in refused.text.en) == ("declaration_too_weak", True)
