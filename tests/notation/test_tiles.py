from random import Random

import pytest

from paizhuo.notation.spelling import tidy
from paizhuo.notation.tile_names import write_hand, write_tiles
from paizhuo.notation.tile_reading import looks_like_tiles, tile_reading
from paizhuo.refusal import Refusal
from paizhuo.tiles import TILES


def reading(typed):
    return " ".join("|".join(named) for named in tile_reading(tidy(typed)))


@pytest.mark.parametrize(
    ("typed", "tiles"),
    [
        ("5p 5P ５ｐ 五筒 5饼 五餅 5筒子 5 dots 🀝。", " ".join(["5p"] * 9)),
        ("123m", "1m 2m 3m"),
        ("19m19p1z", "1m 9m 1p 9p 1z"),
        ("1、9万 一九條", "1m 9m 1s 9s"),
        ("幺鸡 幺雞 一索 1 bamboo the chick", "1s 1s 1s 1s 1s"),
        ("伍萬 5w", "5m 5m"),
        ("东南西北白发中", "1z 2z 3z 4z 5z 6z 7z"),
        ("東風 白板 發財 紅中", "1z 5z 6z 7z"),
        ("east wind, Red dragon, n, 🀄", "1z 7z 4z 7z"),
        ("9 South", "9m|9p|9s 2z"),
        ("5t", "5p|5s"),
    ],
)
def test_forms(typed, tiles):
    assert reading(typed) == tiles


@pytest.mark.parametrize("typed", ["8z", "0p", "5x", "10m", "五筒呢"])
def test_a_near_miss_is_a_try_and_is_refused(typed):
    assert looks_like_tiles(tidy(typed))
    with pytest.raises(Refusal, match="unknown_tile"):
        reading(typed)


@pytest.mark.parametrize("typed", ["车去", "一下", "3把", "5万块钱", "news", "it", "中了"])
def test_chatter_does_not_look_like_tiles(typed):
    assert not looks_like_tiles(tidy(typed))


def test_printed_tiles_read_back_with_or_without_their_spaces():
    rng = Random(0)
    for _ in range(200):
        tiles = sorted(rng.sample(TILES * 4, rng.randint(1, 14)), key=TILES.index)
        for printed in (*write_tiles(tiles), *write_hand(tiles)):
            assert reading(printed) == reading(printed.replace(" ", "")) == " ".join(tiles)
