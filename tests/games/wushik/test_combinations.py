from itertools import combinations, product

import pytest

from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.options import WushikOptions
from tests.games.wushik.notation import cards


def combination(text, min_pair_run=2):
    return combination_of(in_order(cards(text)), WushikOptions(min_pair_run=min_pair_run))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("S3", "single"),
        ("S3 H3", "pair"),
        ("S22 D2", "triple"),
        ("S34 H43", "pair_run"),
        ("SKKAA", "pair_run"),
        ("S3456789TJQKA H3456789TJQKA", "pair_run"),
        ("SKKAA HKA", "triple_run"),
        ("S334455 D345", "triple_run"),
        ("SK HT S5", "mixed_510k"),
        ("DKT5", "pure_510k"),
        ("S22 H22", "bomb"),
        ("S33 H33 D33 C33", "bomb"),
    ],
)
def test_the_combinations(text, kind):
    assert combination(text).kind == kind


@pytest.mark.parametrize(
    "text",
    [
        *("S34567", "S345", "S34"),
        *("S33 H3 S4", "S33 H3 S44", "S33 H33 S4", "S3344 H34 S78", "S3344 H3", "S334 H3"),
        *("SAA22", "S2233", "SAA22 HA2", "S3355", "S3355 H35", "S334466", "S3344 H3344"),
        *("S5T", "S55TK", "S55TTKK", "S5TQ"),
    ],
)
def test_there_are_no_straights_kickers_gaps_or_runs_with_twos(text):
    assert combination(text) is None


def test_a_table_may_ask_for_three_pairs_and_still_allows_two_triples():
    assert combination("S3344", min_pair_run=3) is None
    assert combination("S334455", min_pair_run=3).kind == "pair_run"
    assert combination("S3344 H34", min_pair_run=3).kind == "triple_run"


ORDINARY = [
    [f"S{rank}" for rank in "3456789TJQKA2"],
    ["S33", "SAA", "S22"],
    ["S33 H3", "SAA HA", "S22 H2"],
    ["S3344", "S4455", "SKKAA"],
    ["S334455", "SQQKKAA"],
    ["S3344 H34", "SKKAA HKA"],
    ["S334455 H345", "S445566 H456"],
]
TRUMPS = [
    *("S5 HT DK", "D5TK", "C5TK", "H5TK", "S5TK"),
    *("S33 H33", "S22 H22", "S33 H33 D3", "S22 H22 D2", "S33 H33 D33", "S33 H33 D33 C3", "S33 H33 D33 C33"),
]


@pytest.mark.parametrize("rising", ORDINARY)
def test_a_higher_one_of_the_same_kind_beats_and_so_does_any_510k_or_bomb(rising):
    for lower, higher in combinations(map(combination, rising + TRUMPS), 2):
        assert higher.beats(lower)
        assert not lower.beats(higher)


def test_another_kind_or_length_never_beats():
    for some, others in combinations(ORDINARY, 2):
        for one, other in product(map(combination, some), map(combination, others)):
            assert not one.beats(other) and not other.beats(one)


@pytest.mark.parametrize(
    ("one", "other"), [("S9", "D9"), ("S5T HK", "D5 CTK"), ("S5TK", "S5TK"), ("S99 H99", "D99 C99")]
)
def test_an_equal_play_does_not_beat(one, other):
    assert not combination(one).beats(combination(other))
    assert not combination(other).beats(combination(one))
