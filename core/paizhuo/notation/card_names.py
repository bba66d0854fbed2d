"""Prints cards, in forms that can be typed back."""

from collections.abc import Iterable

from paizhuo.cards import BIG_JOKER, SMALL_JOKER, SUIT_SIGNS
from paizhuo.notation.phrases import counted, spaced
from paizhuo.text import Text

_JOKERS = {SMALL_JOKER: Text("SmallJoker", "小王"), BIG_JOKER: Text("BigJoker", "大王")}


def write_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


def write_card(card: str) -> Text:
    if card in _JOKERS:
        return _JOKERS[card]
    written = SUIT_SIGNS[card[0]] + write_rank(card[1])
    return Text(written, written)


def write_cards(cards: Iterable[str]) -> Text:
    return spaced(map(write_card, cards))


def count_of_cards(count: int) -> Text:
    return counted(count, "card", "张")


def count_of_points(count: int) -> Text:
    return counted(count, "point", "分")


def points_or_none(count: int) -> Text:
    """What a trick holds. The Chinese has its verb."""
    return Text(f"{count} points", f"有 {count} 分") if count else Text("no points", "没有分")
