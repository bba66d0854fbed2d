"""Reads quiet hours as people write them: `23:00-7:30`, `11pm to 7am`, `晚上11点到早上7点半`."""

import re
from typing import NamedTuple

from paizhuo.notation.options import NUMBER

OFF = "off|none|no|end|stop|cancel|clear|turn off|取消|[关關][闭閉掉]?|[结結]束|解除|不要|[无無]"

_HALVES = {
    "am": r"a\.?m\.?|凌晨|半夜|清晨|早上|早晨|上午|早",
    "pm": r"p\.?m\.?|中午|下午|傍晚",
    "night": "晚上|夜里|夜裡|夜间|深夜|晚",
}
_HALF = "|".join(_HALVES.values())
_COUNT = "[0-9]{1,2}|[零一二两兩三四五六七八九十]{1,3}"
_TIME = (
    f"(?:(?P<word>midnight|noon|午夜)|(?:第二天|次日|每天|每)?(?P<before>{_HALF})? ?(?P<hour>{_COUNT})"
    f"(?:[:.]?(?P<minute>[0-9]{{2}})| ?[点點时時][钟鐘整]?(?:(?P<half>半)|(?P<minutes>{_COUNT})分?)?)?"
    f"(?: ?(?P<after>{_HALVES['am']}|p\\.?m\\.?)(?![a-z]))?)"
)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", _TIME)
_SPAN = re.compile(
    f"(?i)(?:from |between |[从從])?(?<![0-9+:-])(?P<start>{_UNNAMED})"
    f"(?: ?(?:[-–—~到至]+|to|until|till?|and) ?| )(?P<end>{_UNNAMED})(?![0-9:])"
)
_DAY, _NOON = 24 * 60, 12 * 60


class TypedHours(NamedTuple):
    start: str
    end: str
    rest: str
    """Whatever stood before or after them."""


def means_off(text: str) -> bool:
    return bool(re.fullmatch(f"(?i){OFF}", text))


def read_hours(text: str) -> TypedHours | None:
    if not (span := _SPAN.search(text)):
        return None
    spans = [(start, end) for start in _readings(span["start"]) for end in _readings(span["end"])]
    if not spans:
        return None
    # `11-7` is a night: of the readings that last 12 hours at most, the one that is nearest to 3 a.m.
    start, end = min(spans, key=lambda each: (not 0 < _length(*each) <= _NOON, _from_small_hours(*each)))
    rest = f"{text[: span.start()]} {text[span.end() :]}".strip(" ,:()")
    return TypedHours(_written(start), _written(end), rest)


def read_time(text: str) -> tuple[list[int], str] | None:
    """The readings of the first time of day in a text, and whatever stood before or after it."""
    if not (found := re.search(f"(?i)(?<![0-9+:东東西-]){_UNNAMED}(?![0-9:])", text)):
        return None
    return _readings(found[0].strip()), f"{text[: found.start()]} {text[found.end() :]}"


def _readings(typed: str) -> list[int]:
    """In minutes after midnight. A bare `7` or `11:30` has two, and `07:00` has one."""
    time = re.fullmatch(f"(?i){_TIME}", typed)
    if time is None or time["word"]:
        return [_NOON if typed.lower() == "noon" else 0]
    hour = NUMBER.read(time["hour"].replace("兩", "两"))
    minute = 30 if time["half"] else NUMBER.read(time["minute"] or time["minutes"] or "0")
    if minute >= 60 or hour * 60 + minute > _DAY:
        return []
    if hour > 12 or hour == 0:
        return [(hour * 60 + minute) % _DAY]
    am, said = hour % 12 * 60 + minute, (time["before"] or time["after"] or "").lower()
    match next((half for half, words in _HALVES.items() if re.fullmatch(words, said)), None):
        case "am":
            return [am]
        case "pm":
            return [am + _NOON]
        case "night":
            return [am if am < _NOON // 2 else am + _NOON]
    return [am] if time["hour"].startswith("0") else [am, am + _NOON]


def _length(start: int, end: int) -> int:
    return (end - start) % _DAY


def _from_small_hours(start: int, end: int) -> int:
    middle = start + _length(start, end) // 2
    return min(_length(middle, 3 * 60), _length(3 * 60, middle))


def _written(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
