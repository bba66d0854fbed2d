"""Complete hands and waits, with tiles that are only themselves or with wild chicks."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, groupby
from operator import itemgetter

from paizhuo.games.lanzhou.options import CHICK, LanzhouOptions
from paizhuo.games.lanzhou.state import Player, Tiles
from paizhuo.tiles import TILES

COPIES = 4
FULL_HAND = 13
HONOURS = frozenset(tile for tile in TILES if tile[1] == "z")
RUNS = tuple(TILES[at : at + 3] for at, tile in enumerate(TILES) if tile not in HONOURS and tile[0] <= "7")

_PLACE = {tile: place for place, tile in enumerate(TILES)}
_RUN_FROM = {run[0]: run for run in RUNS}
_suit_of = itemgetter(1)
_SUITS = {suit: tuple(tiles) for suit, tiles in groupby(TILES, _suit_of)}


def in_order(tiles: Iterable[str]) -> Tiles:
    return tuple(sorted(tiles, key=_PLACE.__getitem__))


def distinct(tiles: Iterable[str]) -> Tiles:
    return tuple(dict.fromkeys(tiles))


def by_suit(hand: Tiles) -> list[Tiles]:
    return [tuple(tiles) for _, tiles in groupby(hand, _suit_of)]


def holds(hand: Tiles, tiles: Tiles) -> bool:
    return all(hand.count(tile) >= tiles.count(tile) for tile in tiles)


def without(hand: Tiles, *tiles: str) -> Tiles:
    left = list(hand)
    for tile in tiles:
        left.remove(tile)
    return tuple(left)


def without_chicks(hand: Tiles) -> Tiles:
    return tuple(tile for tile in hand if tile != CHICK)


def waits(player: Player, options: LanzhouOptions) -> Tiles:
    """The tiles that would complete the hand, leaving out any of which the player has all four."""
    return _waits(player.hand, player, options)


def waits_without(player: Player, tile: str, options: LanzhouOptions) -> Tiles:
    """The waits after discarding this tile, or before drawing it."""
    return _waits(without(player.hand, tile), player, options)


def _waits(hand: Tiles, player: Player, options: LanzhouOptions) -> Tiles:
    tiles = (completing_with_chicks if options.wild_chick else completing)(hand, options.seven_pairs)
    if not tiles:
        return ()
    own = [*hand, *player.thrown, *(meld.tile for meld in player.melds for _ in range(meld.size))]
    return tuple(tile for tile in tiles if own.count(tile) < COPIES)


@lru_cache(maxsize=4096)
def completing(hand: Tiles, seven_pairs: bool) -> Tiles:
    """The tiles that make sets and one pair of a hand that is in order and one tile short."""
    tiles = set(_completing_sets(hand))
    if seven_pairs and len(hand) == FULL_HAND:
        unpaired = {tile for tile in hand if hand.count(tile) % 2}
        if len(unpaired) == 1:
            tiles |= unpaired
    return in_order(tiles)


def _completing_sets(hand: Tiles) -> Iterable[str]:
    # One tile mends one suit, and one other may hold the pair. The rest must be whole sets already.
    loose = [suit for suit in by_suit(hand) if len(suit) % 3 or not _splits(suit)]
    if len(loose) > 2:
        return
    for suit in loose:
        if all(_splits(other) for other in loose if other != suit):
            for tile in _SUITS[_suit_of(suit[0])]:
                if _splits(in_order((*suit, tile))):
                    yield tile


@lru_cache(maxsize=4096)
def _splits(suit: Tiles) -> bool:
    """Whether tiles of one suit fall into sets and at most one pair."""
    if not suit:
        return True
    if len(suit) % 3 == 1:
        return False
    lowest = suit[0]
    groups: list[Tiles] = [(lowest,) * 3]
    if lowest in _RUN_FROM:
        groups.append(_RUN_FROM[lowest])
    if len(suit) % 3 == 2:
        groups.append((lowest,) * 2)
    return any(holds(suit, group) and _splits(without(suit, *group)) for group in groups)


@lru_cache(maxsize=4096)
def completing_with_chicks(hand: Tiles, seven_pairs: bool) -> Tiles:
    """The tiles that complete a hand that is one tile short. If any does, so does a chick."""
    if stood_for((*hand, CHICK), seven_pairs) is None:
        return ()
    return tuple(tile for tile in TILES if stood_for((*hand, tile), seven_pairs) is not None)


def stood_for(hand: Tiles, seven_pairs: bool) -> Tiles | None:
    """What each chick stands for in one reading of the hand, or None if no reading is complete.

    The other tiles are read as groups with gaps, and the hand needs a chick for every gap.
    """
    others = in_order(without_chicks(hand))
    chicks = len(hand) - len(others)
    fitting = [
        gaps for gaps in _readings(others, seven_pairs and len(hand) > FULL_HAND) if len(gaps) <= chicks
    ]
    if not fitting:
        return None
    gaps = min(fitting, key=lambda each: len(without_chicks(each)))
    # Chicks that fill no gap make a set or pairs of their own.
    return in_order(gaps + (CHICK,) * (chicks - len(gaps)))


def _readings(tiles: Tiles, seven_pairs: bool) -> Iterator[Tiles]:
    """The gaps that are left with a pair of chicks, with the pair in each suit, and in seven pairs."""
    suits = by_suit(tiles)
    in_sets = [_gaps(suit, False) for suit in suits]
    yield tuple(chain((CHICK, CHICK), *in_sets))
    for at, suit in enumerate(suits):
        yield tuple(chain(_gaps(suit, True), *in_sets[:at], *in_sets[at + 1 :]))
    if seven_pairs:
        yield tuple(tile for tile in distinct(tiles) if tiles.count(tile) % 2)


@lru_cache(maxsize=4096)
def _gaps(suit: Tiles, with_pair: bool) -> Tiles:
    """The fewest tiles that make one suit's into sets, and a pair if so."""
    if not suit:
        return (CHICK, CHICK) if with_pair else ()
    found = []
    for part, lacking, is_pair in _groups_from(suit[0]):
        if (with_pair or not is_pair) and holds(suit, part):
            found.append(lacking + _gaps(without(suit, *part), with_pair and not is_pair))
            if len(found[-1]) < 3:
                break  # Readings differ by whole sets, so none has fewer.
    return min(found, key=len)


@cache
def _groups_from(tile: str) -> list[tuple[Tiles, Tiles, bool]]:
    """Each part of a set or pair whose lowest tile is this one, what it lacks, and whether it is the pair."""
    lacking: dict[tuple[Tiles, bool], Tiles] = {}
    for whole in (*(run for run in RUNS if tile in run), (tile,) * 3, (tile,) * 2):
        higher = whole[whole.index(tile) + 1 :]
        for part in (tile, *higher), *((tile, other) for other in higher), (tile,):
            lacking.setdefault((part, len(whole) == 2), without(whole, *part))
    groups = [(part, gaps, is_pair) for (part, is_pair), gaps in lacking.items()]
    return sorted(groups, key=lambda group: len(group[1]))
