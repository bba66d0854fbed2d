"""Spells out the plays that Wushik's players name without listing their cards: `顺子 3-7` and `四王`."""

import re
from collections.abc import Iterator

from paizhuo.games.wushik.deck import DECKS, JOKERS, RISING_RANKS
from paizhuo.notation.card_reading import RANK_WORDS, cards_in
from paizhuo.notation.contract import Run
from paizhuo.notation.spelling import any_of

ALL_JOKERS = " ".join(JOKERS * DECKS)
NAMES_OF_ALL_JOKERS = "王炸 天王炸 四王 四王炸 四大天王"

_FOUR_JOKERS = re.compile(
    rf"{any_of(NAMES_OF_ALL_JOKERS.split())}|[四4][个张]?[王鬼](?:炸弹?)?|"
    r"(?:THE |ALL )?(?:(?:FOUR|4) JOKERS|JOKER BOMB)"
)
_TWO_JOKERS = re.compile(r"(?:(?:A )?PAIR OF|TWO) (?:(BIG|SMALL|RED|BLACK|LITTLE) )?JOKERS")
_WIDTHS = {"顺子": 1, "順子": 1, "顺": 1, "STRAIGHT": 1, "连对": 2, "PAIR RUN": 2, "飞机": 3, "TRIPLE RUN": 3}
_RUN, _RANK = any_of(_WIDTHS), any_of(RANK_WORDS)
_SPAN = re.compile(rf"(?:({_RUN}) ?)?(?:从|FROM )?({_RANK}) ?(?:[-–—~到至]|TO) ?({_RANK})(?: ?的?({_RUN}))?")
_NAMED_RUN = re.compile(rf"^(?:{_RUN}) ?(?=.)|(?<=.) ?的?(?:{_RUN})$")


def spelled_out(text: str) -> str:
    """Tidy text, with any shorthand as the cards that it stands for."""
    if _FOUR_JOKERS.fullmatch(text):
        return ALL_JOKERS
    if pair := _TWO_JOKERS.fullmatch(text):
        return f"对{pair[1] or ''}JOKER"
    if span := _SPAN.fullmatch(text):
        lowest, highest = sorted(RISING_RANKS.index(RANK_WORDS[word]) for word in (span[2], span[3]))
        if lowest < highest:
            width = _WIDTHS.get(span[1] or span[4], 1)
            return " ".join(rank * width for rank in RISING_RANKS[lowest : highest + 1])
    return text if text in _WIDTHS else _NAMED_RUN.sub("", text)


def pieces_in(text: str) -> Iterator[Run]:
    """In talk, the 王 of 王炸 is no single joker."""
    named = [Run(*found.span(), is_plain=True) for found in _FOUR_JOKERS.finditer(text)]
    yield from named
    yield from (
        run for run in cards_in(text) if all(run.end <= each.start or each.end <= run.start for each in named)
    )
