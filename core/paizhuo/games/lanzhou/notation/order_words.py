"""Mahjong's own standing orders, in words."""

from collections.abc import Sequence

from paizhuo.notation.contract import OrderWords, ValueWords
from paizhuo.notation.spelling import glance, tidy
from paizhuo.notation.tile_names import write_tiles
from paizhuo.notation.tile_reading import exact_tiles, looks_like_tiles
from paizhuo.text import Text
from paizhuo.tiles import TILES

_NONE = ("NONE", "无")


def _looks_like_claims(typed: str) -> bool:
    return glance(typed) in _NONE or looks_like_tiles(glance(typed))


def _read_claims(typed: str) -> list[str]:
    return [] if tidy(typed) in _NONE else sorted(set(exact_tiles(tidy(typed))), key=TILES.index)


def _write_claims(tiles: Sequence[str] | None) -> Text:
    if tiles is None:
        return Text("ask", "询问")
    return write_tiles(tiles) if tiles else Text("none", "无")


ORDERS = {
    "win": OrderWords(
        Text("win", "自动胡牌"), Text("take every mahjong win", "麻将能胡就胡"), "autowin|自[动動]胡牌?"
    ),
    "keep_stakes": OrderWords(
        Text("keep_stakes", "从不加注"),
        Text("raise no mahjong stake", "麻将不问跑、占、烙"),
        "keep[ -]?stakes|從不加注",
    ),
    "claims": OrderWords(
        Text("claims", "只碰"),
        Text("tiles to pung or kong, or none, or ask", "要碰杠的牌，或“无”“询问”"),
        "自动碰杠?|自動碰槓?",
        ValueWords(_looks_like_claims, _read_claims, _write_claims),
    ),
}
