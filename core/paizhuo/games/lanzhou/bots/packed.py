"""Hands as integers, for a search that looks at thousands of them. It knows sets and a pair, not seven pairs.

A hand has three bits for its count of each tile, and a tile is its place in TILES.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from paizhuo.games.lanzhou.hands import COPIES
from paizhuo.games.lanzhou.options import CHICK, LanzhouOptions
from paizhuo.tiles import TILES

_SUIT_BITS = 27
_SUIT = (1 << _SUIT_BITS) - 1
_FIRST_HONOUR = 27

SHIFTS = [3 * (tile + 2 * max(tile - _FIRST_HONOUR, 0)) for tile in range(len(TILES))]
"""Honours lie three places apart, so that they make no runs."""
ONE = [1 << shift for shift in SHIFTS]
NUMBER_OF = {tile: number for number, tile in enumerate(TILES)}
_CHICK = NUMBER_OF[CHICK]

# A suit's profile has a field for each number of sets and pairs. Bit n of a field says that n more tiles
# are enough to make them. So adding a block is a shift, and taking the better of two readings is an "or".
_FIELD = 32
_SET, _PAIR = _FIELD, 10 * _FIELD
_MOST = 15
_ENOUGH = (1 << _MOST) - 1
_SHAPES = {sets * _SET + pairs * _PAIR: 3 * sets + 2 * pairs for sets in range(5) for pairs in range(2)}
_VALID = sum(_ENOUGH << field for field in _SHAPES)
_EMPTY = sum((_ENOUGH >> size << size) << field for field, size in _SHAPES.items())
_BLOCKS = [
    (0o1, 0),
    (0o1, _SET + 2),
    (0o1, _PAIR + 1),
    (0o2, _SET + 1),
    (0o2, _PAIR),
    (0o3, _SET),
    (0o11, _SET + 1),
    (0o101, _SET + 1),
    (0o111, _SET),
]
"""The tiles that a block takes from a suit's lowest on, and what it adds to a profile."""

_SuitTiles = tuple[tuple[int, int], ...]
_SUITS: list[_SuitTiles] = [
    tuple((tile, SHIFTS[tile] - SHIFTS[first]) for tile in range(first, min(first + 9, len(TILES))))
    for first in range(0, len(TILES), 9)
]


class Reading(NamedTuple):
    missing: int
    """How many tiles must still come. A ready hand misses one."""
    tiles: tuple[int, ...]


def packed(tiles: Iterable[str]) -> int:
    return sum(ONE[NUMBER_OF[tile]] for tile in tiles)


class Reader(NamedTuple):
    """Each reads a hand that must make so many sets and a pair."""

    wanted: Callable[[int, int], Reading]
    """The tiles that bring it nearer. For a ready hand, its waits."""
    spare: Callable[[int, int], Reading]
    """The tiles that it can lose and be no further."""


def reader(options: LanzhouOptions) -> Reader:
    read = _read_with_chicks if options.wild_tile else _read
    return Reader(partial(read, 1), partial(read, -1))


def _read_with_chicks(change: int, hand: int, sets: int) -> Reading:
    """A wild chick is as good as any one of the tiles that the others miss, so it is never spare."""
    chicks = hand >> SHIFTS[_CHICK] & 7
    missing, tiles = _read(change, hand - chicks * ONE[_CHICK], sets)
    if change > 0:
        tiles = tuple(sorted({*tiles, _CHICK} if chicks < COPIES else {*tiles} - {_CHICK}))
    return Reading(missing - chicks, tiles)


def _read(change: int, hand: int, sets: int) -> Reading:
    m, p, s, z = hand & _SUIT, hand >> 27 & _SUIT, hand >> 54 & _SUIT, hand >> 81
    of_m, of_p, of_s, of_z = _profile(m), _profile(p), _profile(s), _profile(z)
    front, back = _joined(of_m, of_p), _joined(of_s, of_z)
    missing, in_m = _in_suit(0, m, _joined(of_p, back), sets, change)
    in_p = _in_suit(1, p, _joined(of_m, back), sets, change)[1]
    in_s = _in_suit(2, s, _joined(front, of_z), sets, change)[1]
    in_z = _in_suit(3, z, _joined(front, of_s), sets, change)[1]
    return Reading(missing, in_m + in_p + in_s + in_z)


@lru_cache(maxsize=1 << 15)
def _in_suit(number: int, suit: int, others: int, sets: int, change: int) -> tuple[int, tuple[int, ...]]:
    missing = _missing(_profile(suit), others, sets)
    goal, barred = (missing - 1, COPIES) if change > 0 else (missing, 0)
    return missing, tuple(
        tile
        for tile, profile in _neighbours(number, suit, change, barred)
        if _missing(profile, others, sets) == goal
    )


@lru_cache(maxsize=1 << 13)
def _neighbours(number: int, suit: int, change: int, barred: int) -> list[tuple[int, int]]:
    tiles = _SUITS[number]
    return [(tile, _profile(suit + (change << at))) for tile, at in tiles if suit >> at & 7 != barred]


@lru_cache(maxsize=1 << 15)
def _missing(one: int, other: int, sets: int) -> int:
    return _MOST - (_joined(one, other) >> (sets * _SET + _PAIR) & _ENOUGH).bit_count()


@lru_cache(maxsize=1 << 15)
def _joined(one: int, other: int) -> int:
    both = 0
    for shift in _shifts(one):
        both |= other << shift
    return both & _VALID


@lru_cache(maxsize=1 << 12)
def _shifts(profile: int) -> list[int]:
    return [field + _MOST - (profile >> field & _ENOUGH).bit_count() for field in _SHAPES]


@lru_cache(maxsize=1 << 15)
def _profile(suit: int) -> int:
    if not suit:
        return _EMPTY
    lowest = ((suit & -suit).bit_length() - 1) // 3 * 3
    first, second, third = suit >> lowest & 7, suit >> lowest + 3 & 7, suit >> lowest + 6 & 7
    profile = 0
    for tiles, shift in _BLOCKS:
        if tiles & 7 <= first and tiles >> 3 & 7 <= second and tiles >> 6 <= third:
            profile |= _profile(suit - (tiles << lowest)) << shift
    return profile & _VALID
