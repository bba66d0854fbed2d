"""Groups of identical cards, and runs of them."""

from typing import NamedTuple

WIDEST = 4


class Shape(NamedTuple):
    """A group or a run. One is larger than another if it has more cards, or as many and is wider."""

    size: int
    width: int

    @property
    def length(self) -> int:
        return self.size // self.width

    def wider(self) -> list["Shape"]:
        """The wider groups and runs of as many cards."""
        return [
            Shape(self.size, width) for width in range(self.width + 1, WIDEST + 1) if self.size % width == 0
        ]


Shapes = tuple[Shape, ...]
"""Several groups and runs, largest first."""

SINGLE = Shape(1, 1)


def shape_of(width: int, length: int = 1) -> Shape:
    return Shape(width * length, width)


def read_shapes(notation: str) -> Shapes:
    """Reads the rule book's notation, in which `2x3 2` is a run of three pairs and another pair."""
    return tuple(shape_of(*map(int, word.split("x"))) for word in notation.split())
