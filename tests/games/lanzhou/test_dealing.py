import pytest

from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.shuffle import Shuffle
from paizhuo.tiles import TILES


@pytest.mark.parametrize("seed", range(12))
def test_a_deal_can_be_redone_from_the_rule_book(seed):
    shuffle = Shuffle(bytes([seed]))
    dealer = shuffle.below(4)
    order = shuffle.shuffled([tile for tile in TILES for _ in range(4)])
    dice = [shuffle.below(6) + 1, shuffle.below(6) + 1]
    walls = [order[34 * seat : 34 * seat + 34] for seat in range(4)]
    picked = (dealer + sum(dice) - 1) % 4
    left, rest = walls[picked][: 2 * sum(dice)], walls[picked][2 * sum(dice) :]
    row = rest + walls[picked - 1] + walls[picked - 2] + walls[picked - 3] + left

    state, events = GAME.start(LanzhouOptions(), None, Shuffle(bytes([seed])))

    for place in range(4):
        hand = [tile for lap in (0, 16, 32) for tile in row[lap + 4 * place :][:4]] + [row[48 + place]]
        hand += [row[52]] if place == 0 else []
        assert sorted(GAME.hands(state)[(dealer + place) % 4]) == sorted(hand)
    assert list(state.wall) == row[53:] and len(state.wall) == 83
    assert [event.public for event in events] == [{"type": "dice_rolled", "seat": dealer, "dice": dice}]


def test_the_first_dealer_is_random():
    deals = (GAME.start(LanzhouOptions(), None, Shuffle(bytes([seed])))[0] for seed in range(20))
    assert {GAME.view(state, None)["dealer"] for state in deals} == {0, 1, 2, 3}


def test_a_later_deal_starts_from_the_standing():
    standing = {
        "deals_played": 2,
        "totals": [9, -4, -5, 0],
        "dealer": 3,
        "repeats": 2,
        "run": [4, 0, 0, 0],
        "zhan": [0, 2, 0, 0],
        "lao": [0, 0, 4, 0],
    }
    view = GAME.view(GAME.start(LanzhouOptions(), standing, Shuffle(b""))[0], None)
    assert {key: view[key] for key in standing} == standing
    assert [seat["held"] for seat in view["seats"]] == [13, 13, 13, 14]
