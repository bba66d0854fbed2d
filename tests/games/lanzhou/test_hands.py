from random import Random

import pytest
from mahjong.shanten import Shanten

from paizhuo.games.lanzhou.bots.distance import distance
from paizhuo.games.lanzhou.dealing import FULL_SET
from paizhuo.games.lanzhou.hands import RUNS, completing, in_order, waits, without
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.state import Meld, Player
from paizhuo.tiles import TILES
from tests.games.lanzhou.play import tiles

SIZES = (1, 4, 7, 10, 13)


def waits_of(hand, *, seven_pairs=False, **laid_out):
    return list(waits(Player(in_order(tiles(hand)), **laid_out), LanzhouOptions(seven_pairs=seven_pairs)))


def peer_shanten(hand):
    return Shanten().calculate_shanten_for_regular_hand([hand.count(tile) for tile in TILES])


def nearly_complete(size, rng):
    """A complete hand less a tile, often all in one suit, and half of the time with one tile changed."""
    kinds = rng.choice((TILES, TILES[:9], TILES[18:]))
    sets = [(tile,) * 3 for tile in kinds] + 2 * [run for run in RUNS if run[0] in kinds]
    while True:
        hand = [rng.choice(kinds)] * 2 + [tile for group in rng.choices(sets, k=size // 3) for tile in group]
        rng.shuffle(hand)
        hand.pop()
        if rng.random() < 0.5:
            hand[0] = rng.choice(kinds)
        if max(map(hand.count, hand)) <= 4:
            return in_order(hand)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("1112345678999m", "123456789m"),
        ("2333m", "124m"),
        ("5z", "5z"),
        ("89m 55p", "7m"),
        ("19m 55p", ""),
        ("9m 1p 55s", ""),
        ("12z 55p", ""),
        ("11z 55p", "5p 1z"),
        ("11m 11p 11s 1z", ""),
        ("19m 19p 19s 1234567z", ""),
    ],
)
def test_a_complete_hand_is_sets_and_one_pair(hand, expected):
    assert waits_of(hand) == tiles(expected)


def test_no_wait_is_a_tile_of_which_the_player_has_all_four():
    assert waits_of("1111p") == []
    assert waits_of("23m 55p", melds=(Meld("concealed_kong", "4m"),)) == ["1m"]
    assert waits_of("5p", melds=(Meld("pung", "5p", 1),)) == []
    assert waits_of("1z", thrown=("1z", "1z", "1z")) == []
    assert waits_of("23m 55p", thrown=("1m", "1m", "1m")) == ["1m", "4m"]


def test_tiles_won_and_discarded_do_not_use_up_a_wait():
    assert waits_of("5p", won=("5p",) * 3) == waits_of("5p", discards=("5p",) * 3) == ["5p"]


def test_seven_pairs_is_an_option_for_fourteen_concealed_tiles():
    assert waits_of("1133m 5577p 2299s 1z") == []
    assert waits_of("1133m 5577p 2299s 1z", seven_pairs=True) == ["1z"]
    assert waits_of("1133m 5577p 22s 111z", seven_pairs=True) == ["1z"]
    assert waits_of("1133m 557p", seven_pairs=True, thrown=tuple(tiles("112233z"))) == []


@pytest.mark.parametrize("size", SIZES)
def test_complete_hands_and_waits_agree_with_the_mahjong_package(size):
    rng, ready = Random(size), 0
    for _ in range(120):
        hand = nearly_complete(size, rng)
        expected = [tile for tile in TILES if hand.count(tile) < 4 and peer_shanten((*hand, tile)) == -1]
        assert list(waits(Player(hand), LanzhouOptions())) == expected, hand
        ready += bool(expected)
    assert ready > 50


@pytest.mark.parametrize("size", SIZES)
def test_the_bots_distance_agrees_with_the_mahjong_package(size):
    rng = Random(size)
    for _ in range(30):
        hand = in_order(rng.sample(FULL_SET, size))
        # The package knows that there is no fifth copy, which the bot learns by counting live tiles.
        if max(map(hand.count, hand)) < 3:
            shanten = peer_shanten(hand)
            wanted = {tile for tile in TILES if peer_shanten((*hand, tile)) < shanten}
            assert distance(hand, LanzhouOptions()) == (shanten + 1, wanted), hand


def test_the_distance_to_seven_pairs_agrees_with_the_waits():
    pairs = in_order(tiles("1133m 5577p 2299s 11z"))
    for tile in pairs:
        hand = without(pairs, tile)
        assert distance(hand, LanzhouOptions(seven_pairs=True)) == (1, set(completing(hand, True)))
