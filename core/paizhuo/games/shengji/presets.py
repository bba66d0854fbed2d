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
    Preset(
        "three_a_side",
        Text("3 v 3", "六人对家"),
        Text("Six players in two fixed sides, with three decks.", "六人三副牌，隔一个座位是一家。"),
        {"friends": False, "players": 6},
    ),
    Preset(
        "lively",
        Text("Lively", "热闹"),
        Text(
            "Permanent 2s, taking the kitty, the jack hook, and 10 points for a failed throw.",
            "常主、炒地皮、勾到底，甩错罚 10 分。",
        ),
        {"throw_penalty": 10, "permanent_twos": True, "kitty_theft": True, "jack_hook": True},
    ),
    Preset(
        "starter",
        Text("Starter", "入门"),
        Text("No throws, and the kitty always counts twice.", "不许甩牌，抠底一律双倍，好上手。"),
        {"kitty_multiplier": "flat", "throws": False},
    ),
)
