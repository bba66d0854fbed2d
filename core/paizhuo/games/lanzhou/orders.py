"""The standing orders that only mahjong has. Every table reads these fields, so this imports no rules."""

from typing import Annotated

from pydantic import Field

from paizhuo.reading import Input
from paizhuo.tiles import TILES, Tile


class LanzhouOrders(Input):
    win: bool = Field(default=True, description="Take every mahjong win.")
    claims: Annotated[list[Tile], Field(max_length=len(TILES))] | None = Field(
        default=None, description="Tiles to pung or kong, all others being passed. Null asks each time."
    )
    keep_stakes: bool = Field(default=False, description="Raise no stake.")
