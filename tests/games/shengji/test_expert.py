"""The expert, on a deal of each variant. The proofs play many more."""

import pytest

from tests.games.shengji.expert_kit import check_expert, check_playout, check_samples
from tests.games.shengji.kit import KIT

every_variant = pytest.mark.parametrize("variant", KIT.variants)


@every_variant
def test_a_playout_keeps_step_with_the_rules(variant):
    for seed in range(3):
        check_playout(variant, seed)


@every_variant
def test_every_sample_agrees_with_all_that_the_seat_has_seen(variant):
    check_samples(variant, 0, every=31)


@every_variant
def test_its_moves_are_legal_and_redealing_what_it_cannot_see_never_changes_them(variant):
    check_expert(variant, 0, every=41)
