"""The order of cards, and what makes a run."""

import pytest

from paizhuo.games.shengji.tricks.leading import lead_of
from paizhuo.games.shengji.tricks.shapes import read_shapes
from tests.games.shengji.positions import cards, options


def order(level="5", trump="H", **given):
    return options(**given).order(level, trump)


def steps(order, notation):
    """Each group of the notation is one step, from the top down, in one suit."""
    groups = [cards(step) for step in notation.split(">")]
    ranks = [{order.rank[card] for card in group} for group in groups]
    one_suit = len({order.suit[card] for group in groups for card in group}) == 1
    return one_suit and ranks == [{max(ranks[0]) - below} for below in range(len(groups))]


def parts(order, notation):
    return lead_of(order, tuple(cards(notation))).shapes


def test_trumps_are_one_suit_and_off_suit_level_cards_are_equal():
    assert steps(order(), "RJ > BJ > H5 > S5 D5 C5 > HA > HK")


def test_in_no_trump_only_jokers_and_level_cards_are_trumps():
    assert steps(order(trump="none"), "RJ > BJ > H5 S5 D5 C5")
    assert order(trump="none").suit["HA"] == "H"


def test_side_suits_run_without_the_level():
    assert steps(order(), "S7 > S6 > S4 > S3 > S2")


def test_with_four_decks_every_2_is_a_trump():
    assert steps(order(decks=4), "BJ > H5 > S5 D5 C5 > H2 > S2 D2 C2 > HA")
    assert steps(order("2", decks=4), "BJ > H2 > S2 D2 C2 > HA")


def test_two_colours_are_two_suits_of_identical_cards():
    colours = order(trump="black", decks=1, colours=True)
    assert steps(colours, "BJ > S5 C5 > H5 D5 > SA CA")
    assert parts(colours, "H78 D78") == read_shapes("2x2")
    assert parts(colours, "BJ RJ") == read_shapes("1 1")


@pytest.mark.parametrize("run", ["S444666", "HAAA S555", "S555 H555", "H555 BJJJ", "BJJJ RJJJ"])
def test_titanics(run):
    assert parts(order(decks=3), run) == read_shapes("3x2")


@pytest.mark.parametrize("triples", ["H555666", "S555 C555"])
def test_what_is_no_titanic(triples):
    assert parts(order(decks=3), triples) == read_shapes("3 3")


@pytest.mark.parametrize(
    ("lead", "shapes"),
    [
        ("S4455", "2x2"),
        ("S4466", "2 2"),
        ("SAA22", "2x2"),
        ("SKKAA22", "2x2 2"),
        ("SAA H55", "2 2"),
        ("BJJ RJJ", "2 2"),
        ("H4466", "2x2"),
        ("S2233445566778899TTJJQQKKAA", "2x13"),
    ],
)
def test_four_deck_trump_runs_go_by_face_value(lead, shapes):
    assert parts(order(trump="S", decks=4), lead) == read_shapes(shapes)


def test_four_deck_trump_runs_rank_by_top_face_value_and_then_by_suit():
    spades = order("3", "S", decks=4)
    ranks = [
        lead_of(spades, tuple(cards(run))).parts[0].rank
        for run in ["SAA22", "H2233", "S2233", "S3344", "SKKAA"]
    ]
    assert ranks == sorted(set(ranks))


def test_identical_cards_stay_together_in_a_lead():
    assert parts(order(decks=3), "S777 S88") == read_shapes("3 2")


def test_of_equal_runs_the_higher_is_made_and_then_the_first_by_suit():
    assert lead_of(order("7", "S", decks=4), tuple(cards("SKKAA22"))).parts[0].cards == tuple(cards("SAAKK"))
    assert lead_of(order(), tuple(cards("HAA C55 D55"))).parts[0].cards == tuple(cards("D55 HAA"))


def test_a_part_is_larger_with_more_cards_or_as_many_and_wider():
    assert parts(order(decks=4), "S3344 S777 S9999 SJJ") == read_shapes("4 2x2 3 2")


def test_a_hand_is_shown_trumps_first_and_then_in_alternating_colours():
    assert order().for_display(cards("S3A D4 C9 HA S5 H5 RJ")) == cards("RJ H5 S5 HA C9 D4 SA3")
