"""A position for the referee."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from paizhuo.games.lanzhou.hands import COPIES, FULL_HAND, in_order
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.stakes import open_stakes
from paizhuo.games.lanzhou.state import Player, Stakes, State
from paizhuo.games.lanzhou.throws import open_throws
from paizhuo.reading import Input
from paizhuo.refusal import Refusal
from paizhuo.tiles import Tile, tile_named

_Number = Annotated[int, Field(ge=0, le=1_000_000)]
_Amounts = Annotated[list[_Number], Field(min_length=4, max_length=4)]
_Tiles = Annotated[list[Tile], Field(max_length=136)]


class LanzhouPosition(Input):
    """The start of a deal. The wall is front first and may be short. Stakes are by seat, before `base`."""

    phase: Literal["stakes", "throw"]
    dealer: Annotated[int, Field(ge=0, le=3)]
    hands: Annotated[list[_Tiles], Field(min_length=4, max_length=4)]
    wall: _Tiles
    repeats: _Number = 0
    run: _Amounts = [0, 0, 0, 0]
    zhan: _Amounts = [0, 0, 0, 0]
    lao: _Amounts = [0, 0, 0, 0]


def arrange(options: LanzhouOptions, position: LanzhouPosition) -> State:
    _check_hand_sizes(position)
    _check_copies(position)
    run, zhan, lao = tuple(position.run), tuple(position.zhan), tuple(position.lao)
    stakes = Stakes(position.dealer, position.repeats, run, zhan, lao)
    players = tuple(Player(in_order(hand)) for hand in position.hands)
    state = State(options, stakes, players, tuple(position.wall))
    return open_stakes(state) if position.phase == "stakes" else open_throws(state)


def _check_hand_sizes(position: LanzhouPosition) -> None:
    for seat, hand in enumerate(position.hands):
        if len(hand) != FULL_HAND + (seat == position.dealer):
            raise Refusal(
                "invalid_position",
                f"position.hands.{seat} has {len(hand)} tiles. The dealer needs 14 and the others 13.",
                f"position.hands.{seat} 有 {len(hand)} 张牌。庄家应有 14 张，闲家应有 13 张。",
            )


def _check_copies(position: LanzhouPosition) -> None:
    copies = Counter(tile for tiles in (*position.hands, position.wall) for tile in tiles)
    tile, most = copies.most_common(1)[0]
    if most > COPIES:
        raise Refusal(
            "invalid_position",
            f"The position has {most} of {tile}, but there are only {COPIES} of each tile.",
            f"局面里有 {most} 张{tile_named(tile).zh}，但每种牌只有 {COPIES} 张。",
        )
