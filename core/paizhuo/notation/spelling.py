"""Evens out the ways in which the same thing is typed, and tells a try at a move from chatter."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from unicodedata import normalize

from paizhuo.notation.contract import Run, Verb
from paizhuo.refusal import Refusal

LONGEST_INPUT = 1200
"""Enough for the largest hand, written out as `queen of diamonds`."""
GAP = r"[\s,、;/|+&·\-()\[\]【】「」\"'“”‘’.。]"
"""What may stand between cards, tiles or options."""
DIGITS = dict(zip("一二三四五六七八九两", "1234567892", strict=True))

_SIMPLIFIED = (
    "过杠听红万条饼东发鸡风财块对张个两双级机兰将占抢报绝给无数场"
    "单连标钩猫砖开关盘纯杂补传弹飞许罚错抠准线档闹门经让护热带规则长败"
)
_TRADITIONAL = (
    "過槓聽紅萬條餅東發雞風財塊對張個兩雙級機蘭將佔搶報絕給無數場"
    "單連標鉤貓磚開關盤純雜補傳彈飛許罰錯摳準線檔鬧門經讓護熱帶規則長敗"
)
_TRADITIONAL_OF = dict(zip(_SIMPLIFIED, _TRADITIONAL, strict=True))
# Phones put a variation selector after ♥, and copied text can carry zero-width marks.
_EVEN = str.maketrans(_TRADITIONAL, _SIMPLIFIED, "\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff")
_CLOSING_MARKS = " .。!~,、;"
_LONGEST_QUOTE = 12
_MOST_GIVEN_BACK = 3
_TWO_LETTERS = re.compile("[A-Z0-9]{2}|[A-Z]['’]|['’][A-Z]")


def tidy(typed: str) -> str:
    """In upper case, half width and simplified characters, with single spaces and no closing marks."""
    if len(typed) > LONGEST_INPUT:
        raise Refusal(
            "too_long",
            f"That is too long: type at most {LONGEST_INPUT} characters.",
            f"内容太长了，最多 {LONGEST_INPUT} 个字符。",
        )
    even = normalize("NFKC", typed).translate(_EVEN).upper()
    return " ".join(even.split()).rstrip(_CLOSING_MARKS).lstrip(": ")


def glance(typed: str) -> str:
    """As much of a message, tidied, as it takes to tell whether it is a move."""
    return tidy(typed[:LONGEST_INPUT])


def is_blank(text: str) -> bool:
    """Whether tidy text adds nothing to its verb, as in `胡了`."""
    return text in ("", "了", "啦", "咯")


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest of the spellings that fits."""
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


def by_spelling(meanings: Mapping[str, str]) -> dict[str, str]:
    """Turns `{"J": "J JACK"}` into `{"J": "J", "JACK": "J"}`."""
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


def in_both_scripts(words: str) -> list[str]:
    """The words, which are parted by spaces, in simplified and traditional characters and any mix of them."""
    return [
        "".join(letters)
        for word in words.split()
        for letters in product(*(letter + _TRADITIONAL_OF.get(letter, "") for letter in word))
    ]


def verb_table(*rows: tuple[Verb, str]) -> dict[str, Verb]:
    return {word: verb for verb, words in rows for word in in_both_scripts(words)}


def simplified(verb: str) -> str:
    return verb.translate(_EVEN)


def quoted(text: str) -> str:
    """The start of a player's own words, to show them what was not understood."""
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def runs(
    text: str, token: re.Pattern[str], plain: re.Pattern[str], reads: Callable[[str], bool]
) -> Iterator[Run]:
    """The longest stretches of tokens that can be read. A token in no group, or in `gap`, names nothing."""
    start = 0
    while start < len(text):
        ends, position = [], start
        while not _is_within_a_word(text, start) and (match := token.match(text, position)):
            is_gap, position = match.lastgroup in (None, "gap"), match.end()
            if is_gap and match.start() == start:
                break
            if not (is_gap or _is_within_a_word(text, position)):
                ends.append(position)
        end = next((end for end in ends[::-1][:_MOST_GIVEN_BACK] if reads(text[start:end])), None)
        if end:
            yield Run(start, end, bool(plain.search(text[start:end])))
        # Of a stretch that cannot be read only the end is tried again, or a long one would take seconds.
        start = end or (ends[-_MOST_GIVEN_BACK] if len(ends) > 2 * _MOST_GIVEN_BACK else start + 1)


def _is_within_a_word(text: str, position: int) -> bool:
    return position > 0 and bool(_TWO_LETTERS.match(text, position - 1))


def is_near_miss(text: str, known: re.Pattern[str], telling: re.Pattern[str]) -> bool:
    """Whether tidy text that could not be read was still meant as cards or tiles.

    `known` matches every word for them, and `telling` those that mean nothing else, such as ♥ or 红桃.
    """
    if any(known.sub("", word) for word in re.findall(r"(?<![A-Z\d])[A-Z]{3,}(?![A-Z\d])", text)):
        return False
    strays = known.sub("", text)
    foreign = sum(not letter.isascii() for letter in strays)
    if telling.search(text):
        return foreign <= 1
    return not foreign and not re.search("[A-Z]{3}", strays) and bool(re.search(r"\d", text))
