"""Takes off what a phone's keyboard adds to a message, and finds the word at either end of it."""

import re
from collections.abc import Collection, Iterator
from unicodedata import category, normalize

# The emoji of cards and tiles lie below this range.
_CLOSING = re.compile("[ .。!?~,、;\U0001f300-\U0001faff]+$")
_LONGEST_WORD = 20
_QUESTION = re.compile("[?？]|[吗嗎么麼嘛呢]\\W*$")


def plain(typed: str) -> str:
    """Half width, with single spaces, and without closing marks or characters that cannot be seen."""
    seen = (each for each in normalize("NFKC", typed) if category(each) not in ("Cf", "Cs", "Mn"))
    spaced = "".join(" " if category(each) == "Cc" else each for each in seen)
    return _CLOSING.sub("", " ".join(spaced.split()))


def is_question(typed: str) -> bool:
    return bool(_QUESTION.search(typed))


def starts(text: str, words: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each word that the text starts with, longest first, and what follows. Chinese needs no space."""
    for length in range(min(len(text), _LONGEST_WORD), 0, -1):
        word, rest = text[:length].lower(), text[length:]
        if word in words and not re.fullmatch("[A-Za-z]{2}", text[length - 1 : length + 1]):
            yield word, rest.lstrip(" :,")


def ends(text: str, words: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each word that the text ends with, longest first, and what comes before."""
    for length in range(min(len(text), _LONGEST_WORD), 0, -1):
        word, before = text[-length:].lower(), text[:-length]
        if word in words and not re.fullmatch("[A-Za-z]{2}", before[-1:] + word[0]):
            yield word, before.rstrip(" :,!")
