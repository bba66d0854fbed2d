"""Shengji over many seeded combinations of its house rules: random play, leaks, and the book."""

from collections import Counter
from random import Random

import pytest

from tests.games.random_play import RandomPlay
from tests.games.shengji.house import SEEDED
from tests.games.shengji.house_kit import check_deal
from tests.games.shengji.test_against_brute_force import (
    HOUSE_TRICKS,
    check_ruffs,
    check_shapes_owed,
    check_trick,
    random_book,
)


class TestSeededHouseRules(RandomPlay):
    kit = SEEDED
    deals = 2


@pytest.mark.parametrize("variant", SEEDED.variants)
def test_whole_deals_agree_with_the_book(variant):
    for seed in range(1, 61):
        check_deal(SEEDED.variants[variant], seed)


@pytest.mark.parametrize(("decks", "house"), HOUSE_TRICKS)
def test_long_tricks_agree_with_the_book(decks, house):
    rng, seen = Random(f"proof {decks} {house}"), Counter()
    for _ in range(300):
        book = random_book(decks, decks == 1, rng, **house)
        check_trick(book, rng, seen)
        if decks > 1:
            check_shapes_owed(book, rng, seen)
            check_ruffs(book, rng, seen)
    assert seen["failed throw"] and seen["shape owed"]
