"""Among players of known strengths, ratings come to rank them rightly."""

import pytest

from paizhuo_api.service.clubs.ratings import NEWCOMER, rated
from tests.benchmarks.ratings import FORMS, agreement


@pytest.mark.parametrize("form", FORMS)
def test_ratings_come_to_agree_with_strengths(form):
    early, late = agreement(form, seed=1, after=(5, 100))
    assert early < late and late > 0.85


@pytest.mark.parametrize(
    "scores", [[3, 3, -2, -4], [1, 1, 1, -3], [6, -2, -2, -2], [0, 0, 0, 0], [2, 0, 2, 1, 2, 0, -1, -2]]
)
def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same(scores):
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    after = [
        each.shown for each in rated([NEWCOMER] * len(scores), [], {"winners": winners, "scores": scores})
    ]
    assert [sorted(after).index(each) for each in after] == [sorted(scores).index(each) for each in scores]
