"""What a hand is worth, reckoned over every useful draw rather than played out.

A locked hand wins on each of its waits that it draws, to the end of the wall, so its worth falls by an equal
part with each turn spent unlocked. Holding on is worth the mean of the better hands that one tile would make,
less the turns that such a tile takes to come and the wins that are given away meanwhile.
"""

from collections.abc import Iterator

from paizhuo.games.lanzhou.bots.outlook import Outlook
from paizhuo.games.lanzhou.bots.packed import ONE, SHIFTS, Reader
from paizhuo.games.lanzhou.hands import COPIES
from paizhuo.games.lanzhou.payments import KONG_PRICES
from paizhuo.games.lanzhou.state import SEATS, KongKind

IMPATIENCE = 1.2
"""A turn costs more than its part, as each later turn is a larger part of what is left."""
PUNGS_FOR_A_DRAW = 2.2
"""Three seats draw for each draw of one's own, and they discard most of it."""

_OTHERS = len(SEATS) - 1
_LOWEST_BITS = sum(ONE)
_TILE_AT = {one: tile for tile, one in enumerate(ONE)}


class OutOfWork(Exception):
    """The reckoning has looked at as many hands as it may."""


def kong_pays(kind: KongKind) -> int:
    return KONG_PRICES[kind] * (1 if kind == "claimed_kong" else _OTHERS)


class Reckoning:
    """`sets` is how many a hand must still make, and `depth` how many more tiles it may take in."""

    def __init__(self, outlook: Outlook, reader: Reader, hand: int, most_work: int) -> None:
        self._wanted, self._spare = reader
        self._work_left = most_work
        self._danger = outlook.danger
        self._live = [
            [share * max(min(unseen, unseen + (hand >> shift & 7) - count), 0) for count in range(COPIES + 1)]
            for shift, unseen, share in zip(SHIFTS, outlook.unseen, outlook.in_wall, strict=True)
        ]
        """A tile's copies in the wall, by how many a later hand holds."""
        wall = max(outlook.wall, 1)
        self._own_share = outlook.draws / wall
        self._win = self._own_share * outlook.self_draw + outlook.gifts / wall
        self._turn = IMPATIENCE * wall / max(outlook.draws - 1, 0.1)
        """The cost of time: a hand that needs one of so many tiles is worth half of what it becomes."""
        self._risk = sum(live[0] * danger for live, danger in zip(self._live, self._danger, strict=True))
        self.hopeless = -self._risk / self._turn
        """The worth of a hand that never locks."""
        self._locked: dict[int, float] = {}
        self._held: dict[tuple[int, int], float] = {}
        self._drawn: dict[tuple[int, int], float] = {}

    @property
    def has_locked(self) -> bool:
        """Whether any hand that it has looked at was ready."""
        return bool(self._locked)

    def locked(self, hand: int, sets: int) -> float:
        """A ready hand's wins and concealed kongs, if it declares now."""
        if (worth := self._locked.get(hand)) is None:
            self._spend()
            waits = self._wanted(hand, sets).tiles
            worth = self._win * sum([self._live[tile][hand >> SHIFTS[tile] & 7] for tile in waits])
            for tile in _each(hand & hand >> 1):
                live = self._live[tile][3]
                if live and tile not in waits and self._wanted(hand - 3 * ONE[tile], sets - 1) == (1, waits):
                    worth += live * self._own_share * kong_pays("concealed_kong")
            self._locked[hand] = worth
        return worth

    def held(self, hand: int, sets: int, depth: int) -> float:
        """A hand that has discarded without declaring."""
        if (worth := self._held.get((hand, depth))) is None:
            self._spend()
            worth, gained, tiles = self.hopeless, -self._risk, self._turn
            for after, live in sorted(self._chances(hand, sets, depth), reverse=True):
                if after <= worth:
                    break
                gained += after * live
                tiles += live
                worth = gained / tiles
            self._held[hand, depth] = worth
        return worth

    def drawn(self, hand: int, sets: int, depth: int) -> float:
        """A hand that must discard, and does so as well as it can."""
        if (worth := self._drawn.get((hand, depth))) is None:
            self._spend()
            missing, spares = self._spare(hand, sets)
            danger, worths = self._danger, []
            if missing <= 1:
                ready = spares if missing else _kinds(hand)
                worths += [self.locked(hand - ONE[tile], sets) - danger[tile] for tile in ready]
            if depth:
                # A step back is followed only if there is depth enough to make it up.
                tiles = spares if missing > depth else _kinds(hand)
                worths += [self.held(hand - ONE[tile], sets, depth) - danger[tile] for tile in tiles]
            worth = max(worths, default=self.hopeless)
            self._drawn[hand, depth] = worth
        return worth

    def fourth(self, hand: int, tile: int) -> float:
        """What the added kong is worth to a hand that pungs."""
        return self._live[tile][hand >> SHIFTS[tile] & 7] * self._own_share * kong_pays("added_kong")

    def _chances(self, hand: int, sets: int, depth: int) -> Iterator[tuple[float, float]]:
        """What each tile that may help would make the hand worth, and how readily it comes."""
        missing, tiles = self._wanted(hand, sets)
        if missing > depth + 1 or not depth:
            return
        holds = (hand | hand >> 1 | hand >> 2) & _LOWEST_BITS
        if missing <= depth:
            near = holds | holds << 3 | holds << 6 | holds >> 3 | holds >> 6 if sets else -1
            tiles = tuple(sorted({*tiles, *_each(near)}))
        for tile in tiles:
            count = hand >> SHIFTS[tile] & 7
            if not (live := self._live[tile][count]):
                continue
            after = self.drawn(hand + ONE[tile], sets, depth - 1)
            if count == 3:
                konged = self.held(hand - 3 * ONE[tile], sets - 1, depth) + kong_pays("concealed_kong")
                after = max(after, konged)
            yield after + self._danger[tile], live
            if count == 2:
                fourth = self.fourth(hand + ONE[tile], tile)
                yield self.drawn(hand - 2 * ONE[tile], sets - 1, depth - 1) + fourth, live * PUNGS_FOR_A_DRAW

    def _spend(self) -> None:
        self._work_left -= 1
        if self._work_left < 0:
            raise OutOfWork


def _kinds(hand: int) -> Iterator[int]:
    return _each(hand | hand >> 1 | hand >> 2)


def _each(bits: int) -> Iterator[int]:
    """The tiles whose lowest bit is set."""
    bits &= _LOWEST_BITS
    while bits:
        yield _TILE_AT[bits & -bits]
        bits &= bits - 1
