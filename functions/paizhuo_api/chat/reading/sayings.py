"""Reads `say TEXT`. The text is for people, so it is taken just as it was typed, whatever it looks like."""

import re
from typing import NamedTuple

from paizhuo.text import Lang
from paizhuo_api.chat.reading.tags import LONG_TAG_DIGITS, TAG_DIGITS, Pin

_US = r"@(?:bot\b|机器人|機器人|paizhuo\w*|牌桌(?:小?助手)?)[:,，]?"
_TAG = rf"[#＃]([0-9]{{{TAG_DIGITS},{LONG_TAG_DIGITS}}})"
_SAYING = re.compile(
    rf"(?is)\s*(?P<us>{_US}\s*)?(?P<slash>[/／])?(?:{_TAG}\s*)?(?P<verb>say|说|說)(?P<named>{_US})?"
    rf"(?:[\s:：]+(?:{_TAG}(?:\s+|$))?(?P<words>.*))?"
)
"""The word must stand apart, or 说明 and 说什么 would be sent to the table."""


class Saying(NamedTuple):
    text: str
    """The command without its table's number."""
    words: str
    lang: Lang | None
    insisted: bool
    pin: Pin | None


def read_saying(typed: str) -> Saying | None:
    found = _SAYING.fullmatch(typed)
    if found is None:
        return None
    words, tag = (found["words"] or "").strip(), found[3] or found[6]
    return Saying(
        f"{found['verb']} {words}".strip(),
        words,
        None if found["verb"].isascii() else "zh",  # A menu offers `say` in either language.
        insisted=bool(found["us"] or found["slash"]),
        pin=Pin(tag) if tag else None,
    )
