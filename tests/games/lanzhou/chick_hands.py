"""Hands with wild chicks, and what must hold of each."""

from paizhuo.games.lanzhou.bots.distance import distance, distance_to_sets
from paizhuo.games.lanzhou.bots.packed import packed, reader
from paizhuo.games.lanzhou.hands import RUNS, completing_with_chicks, in_order, waits, without
from paizhuo.games.lanzhou.options import CHICK, LanzhouOptions
from paizhuo.games.lanzhou.state import Player
from paizhuo.tiles import TILES
from tests.games.lanzhou import book


def with_chicks(chicks, rng, changes=1):
    """Options, and a hand that would be ready but for up to so many changed tiles."""
    options = LanzhouOptions(wild_chick=True, seven_pairs=rng.random() < 0.5)
    kinds = [tile for tile in rng.choice((TILES, TILES[:9], TILES[18:])) if tile != CHICK]
    sets = [(tile,) * 3 for tile in kinds] + 2 * [run for run in RUNS if run[0] in kinds]
    while True:
        groups = [[rng.choice(kinds)] * 2, *rng.choices(sets, k=rng.randint(chicks > 1, 4))]
        hand = 2 * rng.choices(kinds, k=7) if rng.random() < 0.25 else [t for group in groups for t in group]
        rng.shuffle(hand)
        hand = [
            rng.choice(kinds) if at < changes and rng.random() < 0.5 else t for at, t in enumerate(hand[1:])
        ]
        hand = hand[: len(hand) - chicks] + [CHICK] * chicks
        if max(map(hand.count, hand)) <= 4:
            return options, in_order(hand)


def check_waits(options, hand):
    """Gives whether it is ready."""
    found = list(waits(Player(hand), options))
    assert found == book.waits(hand, [], options), hand
    return bool(found)


def check_the_bots_measures(options, hand):
    missing, wanted = distance(hand, options)
    assert (wanted if missing == 1 else set()) == set(completing_with_chicks(hand, options.seven_pairs)), hand

    def after_drawing(tile, measure):
        drawn = in_order((*hand, tile))
        return {each: measure(without(drawn, each), options).missing for each in set(drawn)}

    for tile in TILES[len(hand) % 5 :: 5] if missing > 1 else ():
        assert min(after_drawing(tile, distance).values()) == missing - (tile in wanted), (hand, tile)

    read, sets = reader(options), len(hand) // 3
    missing, wanted = distance_to_sets(hand, options)
    found = read.wanted(packed(hand), sets)
    assert found == (missing, tuple(at for at, t in enumerate(TILES) if t in wanted and hand.count(t) < 4)), (
        hand
    )
    extra = next(tile for tile in TILES[len(hand) :] if hand.count(tile) < 4)
    least, spares = read.spare(packed((*hand, extra)), sets)
    assert {TILES[at] for at in spares} == {
        t for t, n in after_drawing(extra, distance_to_sets).items() if n == least
    }
