from random import Random

import pytest

from paizhuo.games import load_bot
from paizhuo.games.wushik.bots.sorting import sort_hand
from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.notation import NOTATION
from paizhuo.games.wushik.pace import PACE
from paizhuo.refusal import Refusal
from tests.games.cases import cases_in, check_case
from tests.games.kit import dealt
from tests.games.wushik.book import check_a_deal
from tests.games.wushik.notation import action, after, cards, position, refusal, sight

EIGHT = "S22 H22 D22 C22"
MANY = "346789JQ"


@pytest.mark.parametrize(
    "case", [case for case in cases_in("house") if case.values[0]["request"]["game"] == GAME.id]
)
def test_case(case):
    check_case(case)


def test_random_deals_go_as_the_book_says():
    rng = Random("house rules")
    played = [each for _ in range(25) for each in check_a_deal(rng)]
    assert ("trump", (3,)) in played and any(kind == (1, 5) for kind, _ in played)


def test_with_jokers_each_seat_is_dealt_27():
    state = dealt(GAME, GAME.read_options({"jokers": True}), Random(0))
    assert list(map(len, state.hands)) == [27] * 4


def test_options_that_play_as_before_are_not_stored():
    assert GAME.read_options({"jokers": False}).stored() == {"room": "single", "base": 1, "min_pair_run": 2}


def test_four_jokers_beat_eight_of_a_rank_and_earn_no_bonus():
    state = after(position(f"{EIGHT} S3 / BJJ RJJ H3 / D3 / C3", jokers=True), f"{EIGHT}, BJJ RJJ, -, -, -")
    assert (state.to_play, state.bonuses) == (1, (0, 0, 0, 0))


def test_nothing_beats_four_jokers():
    state = after(position(f"BJJ RJJ S3 / {EIGHT} / D3 / C3", jokers=True), "BJJ RJJ")
    assert sight(state).decision["plays"] == []
    assert refusal(state, EIGHT).text.en == "Nothing beats the four jokers. Pass."


@pytest.mark.parametrize(
    ("move", "why"),
    [
        *((move, "Jokers are played singly") for move in ("BJ RJ", "BJJ RJ", "S22 BJJ", "SJQKA BJ")),
        *((move, "A straight is 5 or more") for move in ("SJQKA", "SJQKA2", "S9JQKA", "SA2345")),
        ("S33456", "There are no kickers"),
    ],
)
def test_what_is_still_no_combination(move, why):
    state = position("S334569JQKA22 BJJ RJJ / H3 / D3 / C3", jokers=True, straights=True)
    assert why in refusal(state, move).text.en


def test_a_straight_is_beaten_only_by_one_of_its_length_or_a_trump():
    state = after(position("S345678 S2 / H456789TK D456 / D3 / C3", straights=True), "S345678")
    assert [offer["cards"] for offer in sight(state).decision["plays"] if offer["kind"] == "straight"] == [
        cards("H4 D5 H6789"),
        cards("D5 H6789T"),
    ]
    for move in "H56789", "H456 D456":
        assert "a higher straight of 6 cards, a 510K or a bomb" in refusal(state, move).text.en


@pytest.mark.parametrize(("lead_after_out", "leader"), [("partner", 2), ("next", 1)])
def test_who_leads_for_a_taker_who_is_out(lead_after_out, leader):
    state = after(position("SK / H34 / D34 / C34", lead_after_out=lead_after_out), "SK, -, -")
    state, events = GAME.apply(state, 3, action("-"))
    assert (state.points[0], events[-1].public) == (10, {"type": "lead_given", "seat": leader})


def test_the_next_seat_is_the_next_that_has_cards():
    assert after(position("SK / H3 / D34 / C34", 1, lead_after_out="next"), "H3, -, -, SK, -, -").to_play == 2


def test_a_joker_can_be_planned_only_where_there_are_jokers():
    GAME.check_plan(GAME.read_options({"jokers": True}), action("BJJ RJJ"))
    with pytest.raises(Refusal, match="cards_not_held"):
        GAME.check_plan(GAME.read_options({}), action("BJ"))


def test_the_bot_makes_a_straight_of_singles_but_not_of_pairs():
    options = GAME.read_options({"straights": True})
    assert [list(each.cards) for each in sort_hand(cards("S34567 H6"), options)] == [["H6"], cards("S34567")]
    assert all(each.combination.kind != "straight" for each in sort_hand(cards("S34567 H346"), options))


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_bots_lead_a_straight_and_keep_four_jokers_whole(level):
    others = f"H{MANY} / D{MANY} / C{MANY}"
    state = position(f"S34567 SQ SA BJJ RJJ / {others}", jokers=True, straights=True)
    assert load_bot(GAME.id, level)(sight(state)) == action("S34567")


@pytest.mark.parametrize(("lead_after_out", "move"), [("partner", "-"), ("next", "S9")])
def test_the_bot_overtakes_a_partner_who_is_out_if_an_opponent_would_lead(lead_after_out, move):
    seen = sight(after(position(f"S39A / H{MANY} / D4 / C{MANY}", 2, lead_after_out=lead_after_out), "D4, -"))
    assert load_bot(GAME.id)(seen) == action(move)
    assert ("an opponent would lead" in NOTATION.why(seen, action("S9")).en) == (lead_after_out == "next")


@pytest.mark.parametrize(
    ("hand", "lead", "case"),
    [
        ("H456789 H3", "S6", "too_dear"),
        ("H456789 BJ", "S6", None),
        ("H45678 H2", "S34567", None),
        ("H45678 D4678 H2", "S34567", "too_dear"),
        ("BJJ RJJ H3", "S6", "too_dear"),
    ],
)
def test_easy_counts_straights_and_jokers_among_the_groups(hand, lead, case):
    state = position(f"{lead} C{MANY} / {hand} / D3 / C3", jokers=True, straights=True)
    assert PACE.easy_case(sight(after(state, lead))) == case
