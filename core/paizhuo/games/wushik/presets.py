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
)
