"""Reads a table's options as they are typed after a game's name. Each game describes its own as a table."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from paizhuo.notation.phrases import phrase
from paizhuo.notation.spelling import DIGITS, GAP, quoted, tidy
from paizhuo.refusal import Refusal
from paizhuo.text import Text


class Value(NamedTuple):
    """A kind of value. Like every pattern here, `pattern` is matched against tidy text."""

    pattern: str
    read: Callable[[str], Any]
    expected: Text


class Option(NamedTuple):
    name: str
    value: Value
    called: str
    """A pattern for its other names, which the value follows: `底分 5`."""
    unit: str | None = None
    """A pattern for what may follow a value instead: `3副`."""
    around: tuple[str, str] | None = None
    """Patterns for both sides of a value: `从5打起`."""
    words: Mapping[str, Any] = {}
    """Patterns that give a value by themselves: `找朋友`."""


_POWERS = {"十": 10, "百": 100, "千": 1000}
_YES, _NO = "TRUE|YES|ON|Y|是|开|要|有", "FALSE|NO|OFF|N|否|关|不要|无"
_END_OF_WORD = r"(?!(?<=[A-Z])[A-Z_]|(?<=\d)\d)"


def _read_number(typed: str) -> int:
    if typed.isdecimal():
        return int(typed)
    total = digit = 0
    for letter in typed:
        if letter in _POWERS:
            total, digit = total + (digit or 1) * _POWERS[letter], 0
        else:
            digit = int(DIGITS.get(letter, 0))
    return total + digit


_DIGIT = "[一二两三四五六七八九]"
NUMBER = Value(
    rf"\d{{1,9}}(?!\.\d)|一?千|(?:{_DIGIT}百零?)?(?:{_DIGIT}?十{_DIGIT}?|{_DIGIT})|{_DIGIT}?百",
    _read_number,
    Text("a whole number", "整数"),
)
FLAG = Value(
    f"{_YES}|{_NO}|(?<=[=:])[01]",
    lambda typed: bool(re.fullmatch(f"{_YES}|1", typed)),
    Text("yes or no", "“是”或“否”"),
)


def one_of(values: Mapping[str, Any], expected: Text) -> Value:
    """`values` is by pattern."""

    def read(typed: str) -> Any:
        return next(value for pattern, value in values.items() if re.fullmatch(pattern, typed))

    return Value("|".join(values), read, expected)


def read_options(typed: str, options: Sequence[Option], help_text: Text) -> dict[str, Any]:
    """Only the words are checked here. The game's own model checks ranges and conflicts."""
    text, chosen = tidy(typed), dict[str, Any]()
    while text := re.sub(f"^{GAP}+", "", text):
        found = [
            (end, option.name, value) for option in options for end, value in _matches(option, text, options)
        ]
        end, name, value = max(found, key=lambda match: match[0], default=(0, "", None))
        if not end and (joining := _joining(text, chosen)):
            text = text[joining.end() :]
            continue
        if not end or text[end:].lstrip().startswith("="):
            raise _not_understood(text, options, help_text)
        if chosen.setdefault(name, value) != value:
            raise Refusal(
                "conflicting_options",
                f"{name} is given two different values. Keep one.",
                f"{name} 写了两个不同的值，请只留一个。",
            )
        text = text[end:]
    return chosen


def _joining(text: str, chosen: Mapping[str, Any]) -> re.Match[str] | None:
    """An and after a no is not passed over, since `不带王和顺子` may deny both."""
    follows_a_no = next(reversed(list(chosen.values())), None) is False
    return re.match(r"WITH\b" if follows_a_no else r"WITH\b|AND\b|和", text)


def _matches(option: Option, text: str, options: Sequence[Option]) -> Iterator[tuple[int, Any]]:
    """Each way in which the text starts with this option: where that ends, and the value."""
    value = f"(?P<value>{option.value.pattern})"
    forms = [f"{_names(option)} ?[=:]? ?{value}"]
    if option.unit:
        forms.append(f"{value} ?(?:{option.unit})")
    if option.around:
        forms.append(f"(?:{option.around[0]}) ?{value} ?(?:{option.around[1]})")
    for form in forms:
        match = re.match(form + _END_OF_WORD, text)
        if match and not (option.value is FLAG and _opens_another(match, options)):
            yield match.end(), option.value.read(match["value"])
    for pattern, meaning in option.words.items():
        if match := re.match(f"(?:{pattern}){_END_OF_WORD}", text):
            yield match.end(), meaning


def _opens_another(flag: re.Match[str], options: Sequence[Option]) -> bool:
    """In `jokers no straights` and `带王 无顺子`, the no belongs to what follows it."""
    before, rest = flag.string[: flag.start("value")], flag.string[flag.start("value") :]
    others = (re.match(f"(?:{each}){_END_OF_WORD}", rest) for option in options for each in option.words)
    is_longer = any(other and other.end() > len(flag["value"]) for other in others)
    return is_longer and not before.rstrip().endswith(("=", ":"))


def _names(option: Option) -> str:
    return f"(?:{option.name.upper().replace('_', '[ _-]?')}|{option.called})"


def _not_understood(text: str, options: Sequence[Option], help_text: Text) -> Refusal:
    for option in options:
        if re.match(_names(option) + _END_OF_WORD, text):
            why = phrase(
                "{name} must be {expected}.",
                "{name} 的值应当是{expected}。",
                name=option.name,
                expected=option.value.expected,
            )
            return Refusal("invalid_field", *why)
    why = phrase(
        "There is no option “{word}”.\n{help}",
        "没有“{word}”这个选项。\n{help}",
        word=quoted(text.split()[0].lower()),
        help=help_text,
    )
    return Refusal("unknown_option", *why)
