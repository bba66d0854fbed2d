"""Names of players, apps and devices."""

import re
from collections.abc import Iterable
from typing import Annotated
from unicodedata import category, normalize

from pydantic import AfterValidator, Field

from paizhuo.refusal import Refusal
from paizhuo.text import Lang, Text

LONGEST_NAME = 64

_NAMELESS = Text("Player", "玩家")
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Zs", "Zl", "Zp", "Mn", "Me")
"""Controls, format characters, spaces, and marks, which need a letter to sit on."""
_UNSEEN_OTHERS = re.compile(
    "[\u115f\u1160\u3164\uffa0"  # Hangul fillers, which count as letters.
    "\u2800\ufffc\U0001d159"  # The blank of Braille, of a missing object and of music.
    "\u2065\ufdd0-\ufdef\ufff0-\ufff8\U000e0000-\U000e0fff]"  # Reserved, never to be drawn.
)


def is_visible(text: str) -> bool:
    """A character that is newer than our Unicode tables, such as the latest emoji, counts as visible."""
    return any(
        category(each) not in _UNSEEN_CATEGORIES
        and not _UNSEEN_OTHERS.match(each)
        and not _ends_a_plane(each)
        for each in text
    )


def _ends_a_plane(character: str) -> bool:
    return ord(character) & 0xFFFF >= 0xFFFE


def fit_for_a_name(text: str) -> str:
    """An app's names follow its rules, and its user is not turned away for one. Empty if none of it shows."""
    fitted = "".join(" " if category(each) == "Cc" else each for each in text[:LONGEST_NAME])
    return fitted if is_visible(fitted) else ""


def stand_in_name(player_id: str, lang: Lang) -> str:
    """Not the user's id, which may be a phone number: strangers see the name."""
    return f"{_NAMELESS.say(lang)} {player_id[:4]}"


def is_among(name: str, names: Iterable[str]) -> bool:
    """Whatever its case, width, spaces or unseen characters."""

    def bare(text: str) -> str:
        return "".join(filter(is_visible, normalize("NFKC", text).casefold()))

    return any(bare(name) == bare(each) for each in names)


def _check_name(name: str) -> str:
    if fit_for_a_name(name) != name:
        raise Refusal(
            "invalid_name",
            "A name cannot be blank or invisible, or hold line breaks or other control characters.",
            "名字不能是空白或看不见的字符，也不能含有换行等控制字符。",
        )
    return name


UncheckedName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Name = Annotated[UncheckedName, AfterValidator(_check_name)]
