"""Writes moves as they can be typed, and names stakes, melds and waits."""

from collections.abc import Sequence

from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.stakes import STAKES
from paizhuo.games.lanzhou.state import MeldKind, StakeName
from paizhuo.games.lanzhou.views import ShownMeld
from paizhuo.notation.phrases import phrase, spaced
from paizhuo.notation.tile_names import write_hand, write_tile, write_tiles
from paizhuo.text import Text
from paizhuo.tiles import TILES

_MOST_NAMED = 9
"""Only a wild chick gives a hand more waits than this."""

STAKE_NAMES: dict[StakeName, Text] = {
    "run": Text("run", "跑"),
    "zhan": Text("zhan", "占"),
    "lao": Text("lao", "烙"),
}
MELD_NAMES: dict[MeldKind, Text] = {
    "pung": Text("pung", "碰"),
    "claimed_kong": Text("kong", "明杠"),
    "added_kong": Text("added kong", "补杠"),
    "concealed_kong": Text("concealed kong", "暗杠"),
}
CLAIM_NAMES = {
    "win": Text("win", "胡"),
    "kong": Text("kong", "杠"),
    "pung": Text("pung", "碰"),
    "pass": Text("pass", "过"),
}


def write_move(action: Action) -> Text:
    match action["type"]:
        case "stake":
            taken = [STAKE_NAMES[stake] for stake in STAKES if action.get(stake)]
            return spaced(taken) if taken else Text("stake none", "不加注")
        case "throw" if not action["tiles"]:
            return Text("throw none", "不甩")
        case "throw":
            return phrase("throw {tiles}", "甩 {tiles}", tiles=write_tiles(action["tiles"]))
        case "discard" if action.get("ready"):
            return phrase("discard {tile} ready", "打 {tile} 听", tile=write_tile(action["tile"]))
        case "discard":
            return phrase("discard {tile}", "打 {tile}", tile=write_tile(action["tile"]))
        case "kong":
            return phrase("kong {tile}", "杠 {tile}", tile=write_tile(action["tile"]))
    return CLAIM_NAMES[action["type"]]


def write_meld(meld: ShownMeld) -> Text:
    return spaced([MELD_NAMES[meld["kind"]], write_tile(meld["tile"]) if meld["tile"] else None])


def write_waits(waits: Sequence[str]) -> Text:
    others = [tile for tile in TILES if tile not in waits]
    if not others:
        return Text("any tile", "任何牌")
    if len(others) <= _MOST_NAMED:
        return phrase("any tile but {tiles}", "除 {tiles} 外的任何牌", tiles=write_hand(others))
    return write_hand(waits) if len(waits) > _MOST_NAMED else write_tiles(waits)
