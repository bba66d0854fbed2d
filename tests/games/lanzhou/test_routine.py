import pytest

from paizhuo.games.lanzhou.game import GAME
from tests.games.kit import unasked
from tests.games.lanzhou.play import ON_5S, Deal, action


def drew(tile):
    return Deal(ON_5S + "7z", wall=f"666z {tile} 1z").play("0 7z ready, 1 6z, 2 6z, 3 6z").sight(0)


def offered(held):
    return Deal("5s", held, wall="1z").play("0 5s").sight(1)


def test_a_declared_hand_that_can_only_discard_is_never_asked():
    assert unasked(GAME, drew("2s")) == GAME.forced(drew("2s")) == action("2s")


@pytest.mark.parametrize("tile", ["5s", "1p"])
def test_a_declared_hand_that_can_win_or_kong_is_asked(tile):
    assert unasked(GAME, drew(tile), claims=[]) is GAME.forced(drew(tile)) is None


def test_wins_are_taken_on_request_and_never_passed():
    on_a_discard = Deal(ON_5S + "7z", "5s", wall="1z").play("0 7z ready, 1 5s").sight(0)
    for sight in drew("5s"), on_a_discard:
        assert unasked(GAME, sight, win=True) == action("win")
        assert unasked(GAME, sight, claims=[]) is unasked(GAME, sight, claims=["5s"]) is None


def test_listed_tiles_are_claimed_and_others_passed():
    assert unasked(GAME, offered("55s"), claims=["5s"]) == action("pung")
    assert unasked(GAME, offered("555s"), claims=["5s"]) == action("kong 5s")
    assert unasked(GAME, offered("555s"), claims=["6s"]) == action("pass")
    assert unasked(GAME, offered("55s"), win=True) is None


def test_stakes_are_kept_on_request():
    sight = Deal(phase="stakes").sight(1)
    assert unasked(GAME, sight, keep_stakes=True) == action("stake")
    assert unasked(GAME, sight) is GAME.forced(sight) is None


def test_with_under_three_to_throw_the_empty_throw_is_forced():
    deal = Deal("", "2345678m 2345p 11z", "2345678m 234p 222z", phase="throw")
    assert (GAME.forced(deal.sight(1)), GAME.forced(deal.sight(2))) == (action("throw"), None)
