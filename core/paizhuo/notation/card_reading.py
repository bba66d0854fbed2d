"""Reads cards as people type them. It knows no rules: where the text allows several readings it gives all."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from paizhuo.cards import BIG_JOKER, SMALL_JOKER, SUITS
from paizhuo.notation.card_names import write_card, write_rank
from paizhuo.notation.contract import Run
from paizhuo.notation.phrases import joined
from paizhuo.notation.picking import Named, Reading
from paizhuo.notation.spelling import DIGITS, GAP, any_of, by_spelling, is_near_miss, quoted, runs
from paizhuo.refusal import Refusal
from paizhuo.text import Text

SUIT_WORDS = by_spelling(
    {
        "S": "S ♠ ♤ SPADE SPADES HEITAO 黑桃 黑心 葵扇",
        "H": "H ♥ ♡ ❤ HEART HEARTS HONGTAO 红桃 红心",
        "D": "D ♦ ♢ ◆ ◇ DIAMOND DIAMONDS FANGKUAI FANGPIAN 方块 方片 方砖 方角 红方 阶砖 方 片",
        "C": "C ♣ ♧ CLUB CLUBS MEIHUA 梅花 草花 黑梅 梅 草 花",
        "HD": "RED 红 红色",
        "SC": "BLACK 黑 黑色",
    }
)
RANK_WORDS = by_spelling(
    {
        **{digit: f"{digit} {word}" for digit, word in zip("23456789", "二三四五六七八九", strict=True)},
        "T": "T 10 0 TEN 十",
        "J": "J JACK 勾 钩",
        "Q": "Q QUEEN 圈",
        "K": "K KING 老K",
        "A": "A ACE 尖",
    }
)

_JOKER_WORDS: dict[str, Named] = {
    **dict.fromkeys(("RJ", "BIGJOKER", "REDJOKER", "DAWANG", "大王", "大鬼", "大猫", "大怪"), (BIG_JOKER,)),
    **dict.fromkeys(("BJ", "LJ", "SMALLJOKER", "LITTLEJOKER", "BLACKJOKER"), (SMALL_JOKER,)),
    **dict.fromkeys(("XIAOWANG", "小王", "小鬼", "小猫", "小怪"), (SMALL_JOKER,)),
    **dict.fromkeys(("JOKER", "王", "鬼", "🃏"), (SMALL_JOKER, BIG_JOKER)),
}
_TWO_WORD_JOKER = re.compile(r"(BIG|RED|SMALL|LITTLE|BLACK)[ _-]JOKER")
_COUNTS = {**DIGITS, "俩": "2", "仨": "3", "PAIR OF": "2", "TWO": "2", "THREE": "3", "FOUR": "4"}
# After a count in words, `3s` is a plural and no spade.
_PLURAL = re.compile(
    r"\b(?:A (?=PAIR))?(PAIR OF|TWO|THREE|FOUR|[2-8](?= [A-Z]{4})) "
    r"(10|[2-9JQKA]|TEN|JACK|QUEEN|KING|ACE)['’]?S\b"
)
_FILLING = (
    r"(?:炸弹|连对|顺子|飞机|拖拉机|单张?|[个张]|\b(?:THE|BOMB|TRACTOR)\b)(?=.)|(?<=.)吧$|\bOF\b|\bAND\b|和"
)
_TOKEN = re.compile(
    rf"(?P<pair>[一1]?对子?|\bDUI ?)|(?P<times>[1-8一二两三四五六七八](?=[个张])|[俩仨])[个张]?"
    rf"|(?P<gap>{GAP}|:|{_FILLING})|(?P<word>{any_of([*SUIT_WORDS, *RANK_WORDS, *_JOKER_WORDS])})"
)
_ENGLISH = re.compile(r"(?:THAT|[CDHS]AT)\b|AT \d")
"""Words that happen to spell cards: `play at 8` is no throw of A, 10 and 8."""
_TELLING = re.compile("[♠♤♥♡❤♦♢♣♧]|黑桃|红桃|红心|方块|方片|梅花|草花|[大小][王鬼]")
_PLAIN = re.compile(rf"{_TELLING.pattern}|^[一1]?对[^ ,]|\b[SHDC](?:10|[2-9])|SPADE|HEART|DIAMOND|CLUB|JOKER")
_PLAIN_IN_TALK = re.compile(
    rf"{_PLAIN.pattern}|\b[SHDC][TJQK]\b|\b[SDC]A\b|(?:10|[2-9JQK])[SHDC]\b|PAIR|[俩仨]|([JQKA])\1|510K"
)
_IN_TALK = re.compile(f"(?P<words>{_PLURAL.pattern}|{_TWO_WORD_JOKER.pattern}|大小王)|{_TOKEN.pattern}")


class _Token(NamedTuple):
    kind: Literal["suit", "rank", "joker"]
    value: str


_Word = Sequence[_Token]
"""What stands between two gaps."""


def card_readings(text: str, hand: Collection[str] = ()) -> list[Reading]:
    """The readings of tidy text, those that leave the fewest suits open first. There are at most four."""
    words = _words(text)
    if SMALL_JOKER not in hand and BIG_JOKER in hand:
        words = _with_bj_as_big_joker(words)
    backwards = [word[::-1] for word in reversed(words)]
    found = [_read(words, carry) for carry in (True, False)]
    found += [reading[::-1] for carry in (True, False) if (reading := _read(backwards, carry))]
    readings = list(dict.fromkeys(reading for reading in found if reading is not None))
    if not readings:
        raise Refusal(
            "unknown_card", "Each suit needs a rank, as in ♥5 or H5.", "花色后面要写点数，如 ♥5、红桃5。"
        )
    return readings


def looks_like_cards(text: str, *, whole: bool = False) -> bool:
    """With `whole`, neither a near miss nor nothing at all will do."""
    if _ENGLISH.match(text):
        return False
    try:
        return bool(card_readings(text)[0]) or not whole
    except Refusal:
        return not whole and (text in SUIT_WORDS or is_near_miss(text, _TOKEN, _TELLING))


def is_plainly_cards(text: str) -> bool:
    """For a verb as common as 打, where `打2` is a level and `打510K` a game."""
    return bool(_PLAIN.search(text)) and looks_like_cards(text, whole=True)


def cards_in(text: str) -> Iterator[Run]:
    return runs(text, _IN_TALK, _PLAIN_IN_TALK, lambda part: looks_like_cards(part, whole=True))


def write_named_card(named: Named) -> Text:
    if len(named) < len(SUITS):
        return joined(map(write_card, named), "/", "/")
    rank = write_rank(named[0][1])
    return Text(rank, rank)


def _words(text: str) -> list[_Word]:
    text = _TWO_WORD_JOKER.sub(r"\1JOKER", text).replace("大小王", "大王小王")
    text = _PLURAL.sub(lambda found: f"{_COUNTS.get(found[1], found[1])}个{found[2]}", text)
    words: list[list[_Token]] = [[]]
    position, times = 0, 1
    while position < len(text):
        if not (match := _TOKEN.match(text, position)):
            raise _unreadable(text, position)
        position = match.end()
        if match["gap"]:
            words.append([])
        elif not (word := match["word"]):
            times = 2 if match["pair"] else int(_COUNTS.get(match["times"], match["times"]))
        elif word in SUIT_WORDS:
            words[-1].append(_Token("suit", SUIT_WORDS[word]))
        else:
            token = _Token("rank", RANK_WORDS[word]) if word in RANK_WORDS else _Token("joker", word)
            words[-1] += [token] * times
            times = 1
    if times > 1:
        raise Refusal(
            "unknown_card", "Put the count before its card, as in 对5.", "张数要写在牌的前面，如 对5、三个K。"
        )
    return [list(part) for word in words for _, part in groupby(word, lambda token: token.kind == "joker")]


def _with_bj_as_big_joker(words: list[_Word]) -> list[_Word]:
    """BJ is the small, black joker. But from a player with only big ones who does not write RJ, it is big."""
    small, big = _Token("joker", "BJ"), _Token("joker", "RJ")
    if any(big in word for word in words):
        return words
    return [[big if token == small else token for token in word] for word in words]


def _read(words: Sequence[_Word], carry: bool) -> Reading | None:
    """Reads suits as coming before their ranks wherever they can.

    A suit that stands alone holds until the next suit. With `carry`, so does the last suit of `♠3 4 5`.
    """
    reading: list[Named] = []
    suit, wants_rank = None, False
    for word in words:
        kinds = {token.kind for token in word}
        if kinds == {"rank"}:
            reading += [_named(suit, token.value) for token in word]
            wants_rank = False
        elif wants_rank:
            return None
        elif kinds == {"joker"}:
            reading += [_JOKER_WORDS[token.value] for token in word]
        elif len(word) == 1:
            suit, wants_rank = word[0].value, True
        elif cards := _one_rank_each(word) or _suits_first(word) or _suits_first(word[::-1])[::-1]:
            reading += cards
            suit = cards[-1][0][0] if carry and word[-1].kind == "rank" and len(cards[-1]) == 1 else None
        else:
            return None
    return None if wants_rank else tuple(reading)


def _one_rank_each(word: _Word) -> list[Named]:
    """`H5S6`, `5H6S` or `H56S`."""
    cards = [dict(word[start : start + 2]) for start in range(0, len(word), 2)]
    if any(len(card) < 2 for card in cards):
        return []
    return [_named(card["suit"], card["rank"]) for card in cards]


def _suits_first(word: _Word) -> list[Named]:
    """`H55S66`, or `5S6`, whose 5 has no suit."""
    cards, suit = [], None
    for token, following in zip(word, [*word[1:], None], strict=True):
        if token.kind == "rank":
            cards.append(_named(suit, token.value))
        elif following and following.kind == "rank":
            suit = token.value
        else:
            return []
    return cards


def _named(suit: str | None, rank: str) -> Named:
    return tuple(each + rank for each in suit or SUITS)


def _unreadable(text: str, position: int) -> Refusal:
    word = quoted(re.split(GAP, text[:position])[-1][-4:] + re.split(GAP, text[position:])[0])
    return Refusal(
        "unknown_card",
        f"“{word}” is not a card. Write cards as ♥5, H5 or 5h, with ranks 2 to 10, J, Q, K and A.",
        f"看不懂“{word}”。牌可以写成 ♥5、红桃5 或 H5，点数是 2 到 10、J、Q、K、A。",
    )
