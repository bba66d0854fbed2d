from itertools import combinations
from random import Random

import pytest

from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.holding import Holding
from tests.games.wushik.notation import action, after, cards, position, sight

MID_DEAL = after(position("S5K2 C3 / H6 / D3T / C47", totals=(10, 20)), "S5, H6, -, -, -, C4, SK")


def offered(state):
    return [play["cards"] for play in sight(state).decision["plays"]]


def test_a_view_holds_all_that_is_needed_to_draw_the_table():
    king = {"seat": 0, "kind": "single", "cards": ["SK"]}
    public = {
        "deal": 1,
        "totals": [10, 20],
        "total_bonuses": [0, 0],
        "hand_sizes": [2, 0, 2, 1],
        "to_play": 2,
        "trick": [{"seat": 3, "kind": "single", "cards": ["C4"]}, king],
        "trick_points": 10,
        "to_beat": king,
        "last_trick": {
            "turns": [
                {"seat": 0, "kind": "single", "cards": ["S5"]},
                {"seat": 1, "kind": "single", "cards": ["H6"]},
                *({"seat": seat, "kind": "pass", "cards": []} for seat in (2, 3, 0)),
            ],
            "seat": 1,
            "points": 5,
            "bonuses": 0,
        },
        "played": [["S5", "SK"], ["H6"], [], ["C4"]],
        "points": [0, 5, 0, 0],
        "bonuses": [0, 0, 0, 0],
        "out": [1],
    }
    assert GAME.view(MID_DEAL, None) == public
    assert GAME.view(MID_DEAL, 0) == public | {"hand": ["C3", "S2"]}


def test_the_stored_form_stays_as_it_is():
    assert GAME.pack(MID_DEAL) == {
        "deals": 0,
        "totals": [10, 20],
        "total_bonuses": [0, 0],
        "hands": ["C3 S2", "", "D3 DT", "C7"],
        "to_play": 2,
        "trick": [[3, "C4"], [0, "SK"]],
        "last_trick": [[0, "S5"], [1, "H6"], [2, ""], [3, ""], [0, ""]],
        "played": ["S5 SK", "H6", "", "C4"],
        "points": [0, 5, 0, 0],
        "bonuses": [0, 0, 0, 0],
        "out": [1],
    }


def test_a_lead_is_offered_each_distinct_combination_once():
    state = position("S3344 H2 / H9 / D9 / C9")
    assert offered(state) == list(map(cards, ["S3", "S4", "H2", "S33", "S44", "S3344"]))
    assert (sight(state).decision["can_pass"], sight(state).decision["to_beat"]) == (False, None)


def test_answers_come_weakest_first_in_suits_that_spare_a_pure_510k():
    state = after(position("S9 / S5TK HT S33 H33 D3 S44 H44 / D9 / C9"), "S9")
    expected = ["HT", "SK", "S5 HT SK", "S5TK", "S33 H33", "S44 H44", "S33 H33 D3"]
    assert offered(state) == list(map(cards, expected))
    assert sight(state).decision["can_pass"]


@pytest.mark.parametrize("ranks", ["5TK", "345", "TJQK", "KA2"])
@pytest.mark.parametrize("min_pair_run", [2, 3])
def test_the_offers_are_exactly_what_trying_every_choice_of_cards_finds(ranks, min_pair_run):
    rng, earlier, options = Random(ranks), set(), GAME.read_options({"min_pair_run": min_pair_run})
    for size in 3, 6, 9, 10, 10, 10:
        hand = in_order(rng.sample([card for card in options.all_cards if card[1] in ranks], size))
        choices = (choice for count in range(size) for choice in combinations(hand, count + 1))
        legal = {combination_of(choice, options) for choice in choices} - {None}
        holding = Holding(hand, options)
        assert sorted(holding.combinations()) == sorted(legal)
        assert all(combination_of(holding.cards_for(each), options) == each for each in legal)
        for last in earlier:
            assert sorted(holding.combinations(last)) == sorted(each for each in legal if each.beats(last))
        earlier |= legal


@pytest.mark.parametrize(
    ("hands", "moves", "forced"),
    [
        ("S3 / H9 / D9 / C9", "", action("S3")),
        ("S33 / H9 / D9 / C9", "", None),
        ("S39 / H9 / D9 / C9", "S9", action("-")),
        ("S39 / H9 / D9 / C9", "S3", None),
        ("S32 / H5T DK / D9 / C9", "S2", None),
    ],
)
def test_a_move_is_forced_only_when_there_is_no_other(hands, moves, forced):
    assert GAME.forced(sight(after(position(hands), moves))) == forced
