"""Among players of known strengths, ratings come to rank them rightly."""

import pytest

from tests.benchmarks.ratings import FORMS, agreement


@pytest.mark.parametrize("form", FORMS)
def test_ratings_come_to_agree_with_strengths(form):
    early, late = agreement(form, seed=1, after=(5, 100))
    assert early < late and late > 0.85
