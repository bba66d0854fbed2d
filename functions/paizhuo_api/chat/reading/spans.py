"""Lengths of time as people type them: `10m`, `3 days`, `a week`, `半小时`, `两周`."""

import re

from paizhuo.notation.options import NUMBER
from paizhuo.times import DAY, HOUR, MINUTE

_UNITS = {
    1: "s|secs?|seconds?|秒[钟鐘]?",
    MINUTE: "m|mins?|minutes?|分[钟鐘]?",
    HOUR: "h|hrs?|hours?|小[时時]",
    DAY: "d|days?|天",
    7 * DAY: "w|weeks?|[周週]|星期|[礼禮]拜",
    30 * DAY: "months?|月",
}
SPAN = f"(?P<count>{NUMBER.pattern}|半|an?(?= )) ?[个個]?(?P<unit>{'|'.join(_UNITS.values())})(?![a-z])"


def seconds_in(found: re.Match[str]) -> int:
    """`found` has matched SPAN."""
    unit = next(unit for unit, words in _UNITS.items() if re.fullmatch(f"(?i){words}", found["unit"]))
    count = found["count"].lower()
    return unit // 2 if count == "半" else unit if count in ("a", "an") else NUMBER.read(count) * unit
