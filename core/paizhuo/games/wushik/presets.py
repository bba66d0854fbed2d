"""Sets of rules to start a table from."""

from paizhuo.options import Preset
from paizhuo.text import Text

PRESETS = (
    Preset(
        "classic",
        Text("Classic", "经典"),
        Text("One deal, with no jokers and no straights.", "只打一局，不带王，没有顺子。"),
        {},
    ),
    Preset(
        "thousand",
        Text("To 1000 points", "千分场"),
        Text("Deal after deal, until a team has 1000 points.", "一局接一局，打到有一方满 1000 分。"),
        {"room": "1000"},
    ),
    Preset(
        "jokers_and_straights",
        Text("Jokers and straights", "带王带顺子"),
        Text(
            "Jokers rank above the 2, and five in a row are a straight.",
            "大小王比 2 大，五张相连就能出顺子。",
        ),
        {"jokers": True, "straights": True},
        adjustable=("room",),
    ),
)
