"""How far a hand is from complete, and which tiles bring it nearer. The rules never need this.

Each suit is read as blocks, finished or not, and the suits' best readings are then combined.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from paizhuo.games.lanzhou.hands import FULL_HAND, RUNS, by_suit, holds, without, without_chicks
from paizhuo.games.lanzhou.options import CHICK, LanzhouOptions
from paizhuo.games.lanzhou.state import Tiles
from paizhuo.tiles import TILES

MOST_SETS = 4
ALL_PAIRS = 7
_ANY = frozenset(TILES)


class Distance(NamedTuple):
    missing: int
    """How many tiles must still come. A ready hand misses one."""
    wanted: frozenset[str]


_Readings = Mapping[tuple[int, int], Distance]
"""The nearest that some tiles come to so many sets and pairs."""

_NOTHING: _Readings = {(0, 0): Distance(0, frozenset())}


def distance(hand: Tiles, options: LanzhouOptions) -> Distance:
    """For a hand that is in order and one tile short."""
    return _distance(hand, options.seven_pairs, options.wild_chick)


def distance_to_sets(hand: Tiles, options: LanzhouOptions) -> Distance:
    """The same, if seven pairs did not win."""
    return _distance(hand, False, options.wild_chick)


@lru_cache(maxsize=4096)
def _distance(hand: Tiles, seven_pairs: bool, is_chick_wild: bool) -> Distance:
    """A wild chick is as good as any one of the tiles that the others miss."""
    tiles = without_chicks(hand) if is_chick_wild else hand
    nearest = _to_sets(tiles, len(hand) // 3)
    if seven_pairs and len(hand) == FULL_HAND:
        nearest = _nearer(nearest, _to_pairs(tiles))
    if is_chick_wild:
        return Distance(nearest.missing - hand.count(CHICK), nearest.wanted | {CHICK})
    return nearest


def _to_sets(tiles: Tiles, sets: int) -> Distance:
    readings = reduce(_combined, map(_readings, by_suit(tiles) or [()]))
    if len(tiles) > 3 * sets:
        return readings[sets, 1]
    # Without its chicks a hand may have too few tiles to start every block, and any tile starts one.
    unstarted = {
        (more, pairs): Distance(3 * more + 2 * pairs, _ANY if more or pairs else frozenset())
        for more in range(sets + 1)
        for pairs in range(2)
    }
    return _combined(readings, unstarted)[sets, 1]


def _to_pairs(tiles: Tiles) -> Distance:
    unpaired = frozenset(tile for tile in tiles if tiles.count(tile) % 2)
    to_make = ALL_PAIRS - (len(tiles) - len(unpaired)) // 2
    if len(unpaired) < to_make:
        return Distance(2 * to_make - len(unpaired), _ANY)
    return Distance(to_make, unpaired)


@lru_cache(maxsize=4096)
def _readings(suit: Tiles) -> _Readings:
    if not suit:
        return _NOTHING
    best = dict(_readings(suit[1:]))
    for tiles, block in _blocks_from(suit[0]):
        if holds(suit, tiles):
            _keep_nearest(best, block, _readings(without(suit, *tiles)))
    return best


def _combined(some: _Readings, others: _Readings) -> _Readings:
    best: dict[tuple[int, int], Distance] = {}
    _keep_nearest(best, some, others)
    return best


def _keep_nearest(best: dict[tuple[int, int], Distance], some: _Readings, others: _Readings) -> None:
    """Improves `best` with each way to join a reading of some tiles to a reading of others."""
    for (sets, pairs), one in some.items():
        for (more_sets, more_pairs), other in others.items():
            shape = sets + more_sets, pairs + more_pairs
            if shape[0] > MOST_SETS or shape[1] > 1:
                continue
            missing, known = one.missing + other.missing, best.get(shape)
            if known is None or missing < known.missing:
                best[shape] = Distance(missing, one.wanted | other.wanted)
            elif missing == known.missing:
                best[shape] = Distance(missing, known.wanted | one.wanted | other.wanted)


def _nearer(one: Distance, other: Distance) -> Distance:
    if one.missing == other.missing:
        return Distance(one.missing, one.wanted | other.wanted)
    return one if one.missing < other.missing else other


@cache
def _blocks_from(tile: str) -> list[tuple[Tiles, _Readings]]:
    """Each part of a set or a pair whose lowest tile is this one."""
    sets = [(tile,) * 3, *(run for run in RUNS if tile in run)]
    blocks: list[tuple[Tiles, _Readings]] = []
    for shape, wholes in ((1, 0), sets), ((0, 1), [(tile,) * 2]):
        for part in sorted({part for whole in wholes for part in _parts(whole, tile)}):
            lacking = [without(whole, *part) for whole in wholes if holds(whole, part)]
            blocks.append((part, {shape: Distance(len(lacking[0]), frozenset().union(*lacking))}))
    return blocks


def _parts(whole: Tiles, lowest: str) -> Iterator[Tiles]:
    higher = whole[whole.index(lowest) + 1 :]
    yield (lowest,)
    yield (lowest, *higher)
    yield from ((lowest, tile) for tile in higher)
