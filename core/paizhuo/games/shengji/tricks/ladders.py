"""The ladders of following: which groups and runs a hand owes to a lead."""

from collections.abc import Callable, Sequence

from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.tricks.filling import Stock, can_fill, places_held
from paizhuo.games.shengji.tricks.leading import Lead, wider_answers
from paizhuo.games.shengji.tricks.shapes import Shape, Shapes, read_shapes, shape_of

Rung = Sequence[Shapes]
"""The sets of shapes among which the follower may choose: one set, unless the rung has an "or"."""

NOTHING: Rung = ((),)

_TAIL = "2x3 2, 2x3, 2x2 2 2, 2x2 2, 2x2, 4 2 2, 4 2, 4, 3 3, 3 2 2, 3 2, 3, 2 2 2 2, 2 2 2, 2 2, 2"
_OWN_LADDERS: dict[Shape, list[Rung]] = {
    read_shapes(led)[0]: [list(map(read_shapes, rung.split("or"))) for rung in ladder.split(",")]
    for led, ladder in {
        "2x2": "2x2 or 4, 2 2, 2",
        "4": "4, 2x2, 2 2, 3, 2",
        "2x3": "2x3 or 3x2, 4 2, 2x2 2, 2 2 2, 2 2, 2",
        "3x2": "3x2, 2x3, 4 2, 2x2 2, 3 3, 3 2, 2 2 2, 2 2, 2",
        "2x4": f"2x4 or 4 4, {_TAIL}",
        "4x2": f"4x2, 4 4, 2x4, {_TAIL}",
    }.items()
}

_Adding = Callable[[Rung, Rung], Rung]
"""Adds a rung to what is owed, keeping the choices that the hand can fill. There may be none."""


def shapes_owed(order: Order, lead: Lead, stock: Stock) -> Rung:
    """What a hand with this stock of the led suit owes. The play must fill one of the sets."""
    if order.rules.protect_groups:
        stock = stock.without_wider_than(lead.widest)
    if not stock.pairs:
        return NOTHING

    def adding(owed: Rung, rung: Rung) -> Rung:
        together = dict.fromkeys(tuple(sorted(old + new, reverse=True)) for old in owed for new in rung)
        return [shapes for shapes in together if can_fill(order, lead.suit, shapes, stock)]

    owed, own_ladders = NOTHING, _OWN_LADDERS if order.rules.own_ladders else {}
    for led in lead.shapes:
        if led in own_ladders:
            owed = next(filter(None, (adding(owed, rung) for rung in own_ladders[led])), owed)
        elif led.width > 1:
            owed = _down_the_general_ladder(led, owed, adding)
    # The first rung of a shape's own ladder allows for the wider answer already.
    if (wider := wider_answers(order, lead)) and lead.shapes[0] not in own_ladders:
        return [*owed, *((shape,) for shape in wider if places_held(order, lead.suit, shape, stock))]
    return owed


def _down_the_general_ladder(led: Shape, owed: Rung, adding: _Adding) -> Rung:
    """The ladder of a long run has thousands of rungs, so it is never listed.

    It is sorted by first part, then second, with a longer set before its own beginning. So the first rung
    that can be filled is found by adding the largest shape that still fits, for as long as any does.
    """
    groups_left = led.length
    shapes = [
        shape_of(width, length) for width in range(2, led.width + 1) for length in range(1, groups_left + 1)
    ]
    for shape in sorted(shapes, reverse=True):
        while shape.length <= groups_left and (more := adding(owed, [(shape,)])):
            owed = more
            groups_left -= shape.length
    return owed
