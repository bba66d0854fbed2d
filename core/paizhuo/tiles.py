"""Mahjong tiles, written as number then suit: m (万), p (筒), s (条), and z for 东南西北白发中."""

from typing import Annotated
from unicodedata import normalize

from pydantic import AfterValidator, Field

from paizhuo.refusal import Refusal
from paizhuo.text import Text

TILES = (*(f"{number}{suit}" for suit in "mps" for number in range(1, 10)), *(f"{n}z" for n in range(1, 8)))

_KNOWN = frozenset(TILES)
_SUITS = {"m": Text("characters", "万"), "p": Text("dots", "筒"), "s": Text("bamboo", "条")}
_HONOURS = (
    Text("east wind", "东风"),
    Text("south wind", "南风"),
    Text("west wind", "西风"),
    Text("north wind", "北风"),
    Text("white dragon", "白板"),
    Text("green dragon", "发财"),
    Text("red dragon", "红中"),
)


def tile_named(tile: str) -> Text:
    """As a player is told of it, who has never seen a code: `5 of dots`."""
    index, suit = int(tile[0]) - 1, _SUITS.get(tile[1])
    return Text(f"{tile[0]} of {suit.en}", "一二三四五六七八九"[index] + suit.zh) if suit else _HONOURS[index]


def _read_tile(typed: str) -> str:
    if typed in _KNOWN:
        return typed
    tile = normalize("NFKC", typed).strip().lower()
    if tile not in _KNOWN:
        raise Refusal(
            "unknown_tile",
            f"{typed[:12]!r} is not a tile. Write 1m to 9m, 1p to 9p, 1s to 9s, or 1z to 7z.",
            f"{typed[:12]!r} 不是一张麻将牌。请写 1m–9m（万）、1p–9p（筒）、1s–9s（条）或 1z–7z（字）。",
        )
    return tile


Tile = Annotated[str, AfterValidator(_read_tile), Field(examples=["5p"])]
