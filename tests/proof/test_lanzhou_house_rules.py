"""The random-play suite and the book, with wild chicks beside each of mahjong's other rules."""

from functools import partial
from itertools import product
from random import Random

import pytest

from paizhuo.games.lanzhou.bots import expert
from tests.games.expert_play import ExpertPlay
from tests.games.lanzhou import book
from tests.games.lanzhou.chick_hands import check_the_bots_measures, check_waits, with_chicks
from tests.games.lanzhou.kit import LanzhouKit
from tests.games.random_play import RandomPlay, played


class EveryHouse(LanzhouKit):
    variants = {
        f"seven pairs {pairs}, stakes {stakes}, dragons {dragons}": {
            "wild_chick": True,
            "seven_pairs": pairs,
            "stakes": stakes,
            "throw_dragons": dragons,
        }
        for pairs, stakes, dragons in product((False, True), repeat=3)
    }


KIT = EveryHouse()


class TestRandomPlay(RandomPlay):
    kit = KIT


class TestExpert(ExpertPlay):
    kit = KIT
    expert = partial(expert.choose, work=300)


def test_many_random_deals_go_as_the_book_says():
    found = set()
    for variant in KIT.variants:
        play = played(KIT, variant, 6)
        found |= {each for move in play.moves for each in book.check_move(move, play.options)}
        assert sum(
            book.check_working(KIT.game.outcome(deal[-1].after).result, play.options) for deal in play.deals
        )
    assert found >= {"self-draw", "locked kong", "win on a chick", "pung on a chick"}


@pytest.mark.parametrize(("chicks", "hands"), [(0, 1000), (1, 500), (2, 60), (3, 10), (4, 2)])
def test_waits_are_those_that_trying_every_tile_finds(chicks, hands):
    rng = Random(f"{chicks} chicks")
    assert sum(check_waits(*with_chicks(chicks, rng, changes=2)) for _ in range(hands)) > hands / 4


@pytest.mark.parametrize("chicks", range(5))
def test_the_bots_measure_a_hand_as_the_rules_do(chicks):
    rng = Random(f"{chicks} chicks")
    for _ in range(200):
        check_the_bots_measures(*with_chicks(chicks, rng, changes=rng.randrange(9)))
