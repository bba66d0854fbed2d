"""The Shengji expert's promises, over many deals of every variant, with sensible and with random play."""

import pytest

from tests.games.shengji.expert_kit import check_expert, check_playout, check_samples
from tests.games.shengji.house import EVERY_HOUSE
from tests.games.shengji.kit import KIT

every_variant = pytest.mark.parametrize("variant", KIT.variants)


@every_variant
def test_a_playout_keeps_step_with_the_rules(variant):
    for seed in range(3, 63):
        check_playout(variant, seed)


@every_variant
def test_every_sample_agrees_with_all_that_the_seat_has_seen(variant):
    for seed in range(1, 11):
        check_samples(variant, seed, every=13)


@every_variant
def test_its_moves_are_legal_and_redealing_what_it_cannot_see_never_changes_them(variant):
    for seed in range(1, 4):
        check_expert(variant, seed, every=11)


@pytest.mark.parametrize("variant", EVERY_HOUSE.variants)
def test_its_promises_hold_under_house_rules(variant):
    for seed in range(3, 9):
        check_playout(variant, seed)
    for seed in range(1, 3):
        check_samples(variant, seed, every=23)
    check_expert(variant, 1, every=37)
