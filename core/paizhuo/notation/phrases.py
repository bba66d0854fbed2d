"""Puts words together in both languages at once."""

from collections.abc import Iterable

from paizhuo.text import Text

Part = Text | str | int
"""A plain string or number reads the same in both languages."""


def phrase(en: str, zh: str, /, **parts: Part) -> Text:
    """Fills two templates. A player's name goes in as a part, so that braces in it stay text."""
    texts = {name: _as_text(part) for name, part in parts.items()}
    return Text(
        en.format_map({name: text.en for name, text in texts.items()}),
        zh.format_map({name: text.zh for name, text in texts.items()}),
    )


def joined(parts: Iterable[Part | None], en: str, zh: str) -> Text:
    """Joins the parts that are not None."""
    texts = [_as_text(part) for part in parts if part is not None]
    return Text(en.join(text.en for text in texts), zh.join(text.zh for text in texts))


def spaced(parts: Iterable[Part | None]) -> Text:
    return joined(parts, " ", " ")


def listed(parts: Iterable[Part | None]) -> Text:
    return joined(parts, ", ", "、")


def together(parts: Iterable[Part]) -> Text:
    """`Mei, Bo and Lan`."""
    *others, last = parts
    return joined([listed(others) if others else None, last], " and ", "、")


def clauses(parts: Iterable[Part | None]) -> Text:
    return joined(parts, ", ", "，")


def lines(parts: Iterable[Part | None]) -> Text:
    return joined(parts, "\n", "\n")


def labelled(label: Part, value: Part) -> Text:
    return joined((label, value), ": ", "：")


def noted(part: Part, note: Part) -> Text:
    """Brackets keep a number apart from a name such as `Bot 2`."""
    return phrase("{part} ({note})", "{part}（{note}）", part=part, note=note)


def counted(count: int, noun: str, measure: str) -> Text:
    """`1 card` or `2 cards`, and `2 张`."""
    return Text(f"{count} {noun}{'' if abs(count) == 1 else 's'}", f"{count} {measure}")


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _as_text(part: Part) -> Text:
    return part if isinstance(part, Text) else Text(str(part), str(part))
