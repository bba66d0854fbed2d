"""Sets of rules to start a table from."""

from paizhuo.options import Preset
from paizhuo.text import Text

PRESETS = (
    Preset(
        "classic",
        Text("Classic", "经典"),
        Text(
            "Four players in two sides, with two decks, from 2 to A.", "四人两副牌，对家一伙，从 2 打到 A。"
        ),
        {},
    ),
    Preset(
        "three_decks",
        Text("Three decks", "三副牌"),
        Text("Four players with bigger hands, and triples.", "四人三副牌，手牌更多，有三同张。"),
        {"decks": 3},
    ),
    Preset(
        "friends",
        Text("Finding friends", "找朋友"),
        Text(
            "Three to eight play, and the dealer calls friends by card.",
            "三到八人各升各的级，庄家叫牌找朋友。",
        ),
        {"friends": True},
        adjustable=("players",),
    ),
)
