"""Sets of rules to start a table from."""

from paizhuo.options import Preset
from paizhuo.text import Text

PRESETS = (
    Preset(
        "classic",
        Text("Classic", "经典"),
        Text("Players may raise the stakes before each deal.", "每局看牌之前可以下注：跑、占、烙、步步高。"),
        {},
        adjustable=("deals",),
    ),
    Preset(
        "no_stakes",
        Text("No stakes", "不带跑"),
        Text("Straight to the tiles, with less to keep track of.", "不下注，直接打牌，账也好算。"),
        {"stakes": False},
        adjustable=("deals",),
    ),
    Preset(
        "wild_chick",
        Text("Wild chick", "小鸡满天飞"),
        Text("The 1 of bamboo stands for any tile, so wins come often.", "一条能当任何牌，听得快，胡得多。"),
        {"wild_chick": True},
        adjustable=("deals",),
    ),
)
