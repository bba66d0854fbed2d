"""Whether some cards of one suit can fill several shapes at once, in any arrangement.

Taking the first way to split a hand is wrong, since a run may need the very cards that another shape took.
So runs are tried in every place. Groups need no search: once the runs lie, they can be counted.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paizhuo.games.shengji.order import Order, Place, Suit
from paizhuo.games.shengji.tricks.shapes import WIDEST, Shape

Layout = list[tuple[Shape, Place]]


class Stock(NamedTuple):
    """The faces of which some cards hold at least one, two, three and four copies."""

    singles: frozenset[str]
    pairs: frozenset[str]
    triples: frozenset[str]
    quads: frozenset[str]

    def places_for(self, shape: Shape, places: Iterable[Place]) -> list[Place]:
        holds = self[shape.width - 1].issuperset
        return [place for place in places if holds(place.faces)]

    def less(self, width: int, faces: tuple[str, ...]) -> "Stock":
        """What is left for other groups, after a group of two or more is taken from each face."""
        pairs = self.pairs.difference(faces)
        if width == 2:
            pairs |= self.quads.intersection(faces)
        return Stock(self.singles, pairs, self.triples.difference(faces), self.quads.difference(faces))

    def without_wider_than(self, width: int) -> "Stock":
        """Leaves out each face of which there are more copies than this."""
        return Stock(*(faces - self[width] for faces in self)) if width < WIDEST else self

    def has_groups(self, pairs: int, triples: int, quads: int) -> bool:
        """Groups may be split, so a triple can be a pair and a quad two pairs."""
        if quads > len(self.quads) or quads + triples > len(self.triples):
            return False
        triples_from_quads = max(0, triples - (len(self.triples) - len(self.quads)))
        return pairs <= len(self.pairs) + len(self.quads) - 2 * quads - triples - triples_from_quads


def copies_in(order: Order, cards: Iterable[str]) -> dict[str, int]:
    copies: dict[str, int] = {}
    for face in map(order.face.__getitem__, cards):
        copies[face] = copies.get(face, 0) + 1
    return copies


def stock_of(order: Order, cards: Iterable[str]) -> Stock:
    by_width: list[list[str]] = [[], [], [], []]
    for face, copies in copies_in(order, cards).items():
        for faces in by_width[:copies]:
            faces.append(face)
    return Stock(*map(frozenset, by_width))


def places_held(order: Order, suit: Suit, shape: Shape, stock: Stock) -> list[Place]:
    """Where the stock could show the shape, highest first."""
    return stock.places_for(shape, order.places(suit, shape.length))


def can_fill(order: Order, suit: Suit, shapes: Sequence[Shape], stock: Stock) -> bool:
    """Single cards are left out of account: the caller knows how many cards there are."""
    return lay_runs(order, suit, shapes, stock) is not None


def lay_runs(order: Order, suit: Suit, shapes: Sequence[Shape], stock: Stock) -> Layout | None:
    """Places for the runs among the shapes that leave enough for the groups, or None if there are none."""
    wanted = [0] * (WIDEST + 1)
    for size, width in shapes:
        wanted[width] += size // width
    if not stock.has_groups(*wanted[2:]):
        return None
    runs = [shape for shape in shapes if shape.size > shape.width]
    places = {run: places_held(order, suit, run, stock) for run in runs}
    runs.sort(key=lambda run: (len(places[run]), run))
    return _lay(runs, places, stock, wanted)


def _lay(
    runs: list[Shape], places: dict[Shape, list[Place]], stock: Stock, wanted: list[int]
) -> Layout | None:
    """`places` are those still open to each run, and `wanted` counts by width all groups yet to be found."""
    if not runs:
        return []
    if not all(_has_room(stock, run, runs.count(run), places[run]) for run in places):
        return None
    run, *later = runs
    still_wanted = wanted.copy()
    still_wanted[run.width] -= run.length
    for index, place in enumerate(places[run]):
        left = stock.less(run.width, place.faces)
        if left.has_groups(*still_wanted[2:]):
            # Equal runs are laid in order of place, so that no arrangement is tried twice.
            still_open = {
                other: left.places_for(other, places[other][index if other == run else 0 :])
                for other in set(later)
            }
            if (layout := _lay(later, still_open, left, still_wanted)) is not None:
                return [(run, place), *layout]
    return None


def _has_room(stock: Stock, run: Shape, count: int, places: list[Place]) -> bool:
    """Whether the places cover enough groups for so many of the run. This ends hopeless searches early."""
    if count == 1:
        return bool(places)
    covered = {face for place in places for face in place.faces}
    twice = len(covered & stock.quads) if run.width == 2 else 0
    return count * run.length <= len(covered) + twice
