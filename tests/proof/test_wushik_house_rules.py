"""The random-play suite and the book, under every combination of Wushik's house rules."""

from collections import Counter
from functools import partial
from itertools import product
from random import Random

import pytest

from paizhuo.games.wushik.bots import expert
from tests.games.expert_play import ExpertPlay
from tests.games.random_play import RandomPlay
from tests.games.wushik.book import check_a_deal
from tests.games.wushik.kit import WushikKit
from tests.games.wushik.playouts import check_playouts


class EveryHouse(WushikKit):
    variants = {
        f"jokers {jokers}, straights {straights}, {heir} leads": {
            "jokers": jokers,
            "straights": straights,
            "lead_after_out": heir,
            "min_pair_run": 2 + at % 3 // 2,
            "room": ("single", "1000")[at % 3 % 2],
        }
        for at, (jokers, straights, heir) in enumerate(
            product((False, True), (False, True), ("partner", "next"))
        )
    }


KIT = EveryHouse()


class TestRandomPlay(RandomPlay):
    kit = KIT


class TestExpert(ExpertPlay):
    kit = KIT
    expert = partial(expert.choose, work=0)
    every = 17


@pytest.mark.parametrize("variant", KIT.variants)
def test_a_playout_is_a_legal_deal_with_the_same_score(variant, monkeypatch):
    check_playouts(KIT, variant, monkeypatch)


def test_many_random_deals_go_as_the_book_says():
    rng = Random("every house")
    played = Counter(each for _ in range(600) for each in check_a_deal(rng))
    assert played["trump", (3,)] > 20
    assert sum(count for (kind, _), count in played.items() if kind in ((1, 5), (1, 6), (1, 7))) > 10
