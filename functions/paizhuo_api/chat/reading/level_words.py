"""Reads how strong the bots are to be: `expert`, `against experts`, `高手`, `普通机器人`."""

import re

from paizhuo.games import NORMAL

_NAMES = {
    "expert": "experts?|hard|strong|高手|[专專]家|困[难難]",
    NORMAL: "normal|ordinary|普通",
}
_NAME = "|".join(_NAMES.values())
_BOTS = "bots?|[机機]器人"

LEVEL = re.compile(
    r"(?:(?<![a-z])(?:with|against|vs\.?) |bot[_ ]level[ =:]*|bots[ =:]+|[和跟用]|[对對挑][战戰])?"
    f"(?<![a-z])(?:{_NAME})(?: ?(?:{_BOTS}|[级級局场場]))?(?![a-z])",
    re.IGNORECASE,
)
FILL_SENTENCE = (
    f"({LEVEL.pattern}) ?[补補]位|((?:{_NAMES['expert']}) bots)|"
    f"(?:fill with |add |[加补補])((?:{_NAME}) ?(?:{_BOTS})|experts|高手)"
)


def read_level(text: str) -> str | None:
    found = LEVEL.search(text)
    typed = found[0].lower() if found else ""
    return next((level for level, names in _NAMES.items() if re.search(names, typed)), None)
