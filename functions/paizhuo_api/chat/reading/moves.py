"""Finds the move that a text is: in a game's own words, or in slang and everyday ones."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.notation.contract import AnyNotation, Slang
from paizhuo.notation.spelling import glance, is_blank
from paizhuo_api.chat.reading.everyday import cores, is_a_laugh
from paizhuo_api.chat.reading.plain_text import ends, starts

PLAY, PASS = "play", "pass"
"""The verbs that every game has."""

AFTER_A_VERB = r"(?:an?|my|the|out|down|with|掉|一手|[你他它])"
_FILLED = re.compile(f"(?i)^(?:{AFTER_A_VERB}(?![a-z]) ?,? ?)+")
_REPEATED = re.compile(r"(?i)(.{1,12}?)(?:[ ,.。!、~]*\1)+")
_DRAWN_OUT = re.compile(r"(?i)([a-z])\1{2,}$")
_FAR_MISS = re.compile(r"(?i)[0-9]{2,}|.*[a-z]{2}.*")
_WORD_OR_CARD = re.compile(
    r"^an? (?=[0-9JQK♠♥♦♣]|[a-z]{3}|[shdcSHDC]\w)|[ ,]*(?<![a-z])[Hh]a(?:ha)+$|"
    r"(?<=[SHDCshdc♠♥♦♣桃块花][2-9JQKAjqka])[ ,]+(?:666+|233+)$"
)
AMOUNT = re.compile(r"(?!10$)(?:[1-9]0+|[0-9]+00|1[12]0)|[0-9]+[.:v][0-9]+")
_SAYING = re.compile(
    "(?i)出[发發]|打[发發中]|^不要[啊呀吧哦]|(?:pass|不要).*(?:thank|thx|谢)|[^了]过了|"
    "(?:to|gotta|must) run|先跑|^(?:ok|okay|yes|yeah|now),? ready"
)
"""What reads as a move, but is as often said of something else."""


class Fit(IntEnum):
    """How like one of a game's moves a text is."""

    VERB_ONLY = 0
    """The game would take it for chatter. It can be refused, but never played."""
    LOOSE = 1
    """A bare verb or a near miss, which is a move from someone whose turn it is."""
    WHOLE = 2


class Typed(NamedTuple):
    verb: str
    rest: str
    fit: Fit
    is_everyday: bool = False
    """It was not in the game's own words, so a room hears of it only if it is played."""
    is_bare: bool = False
    """It had no verb, and takes that of the open decision."""
    or_else: str | None = None
    """The rest without a word that also spells cards, as in `play a 3` and `play 3 haha`."""


def read_moves(text: str, *, lenient: bool = False) -> dict[str, Typed]:
    """In the games' own words. With `lenient`, a verb that stands apart counts whatever follows it."""
    moves: dict[str, Typed] = {}
    for game_id in GAME_IDS:
        notation = load_notation(game_id)
        tries = list(_in_own_words(notation, text))
        if lenient:
            verbs = starts(text, notation.verbs)
            apart = [(verb, rest) for verb, rest in verbs if text[len(verb) :][:1] in ("", " ")]
            tries += [Typed(verb, rest, Fit.VERB_ONLY) for verb, rest in apart]
        if tries:
            moves[game_id] = tries[0]
    return moves


def find_moves(text: str, *, is_for_us: bool) -> dict[str, Typed]:
    """For each game in which the text is a move and nothing more. A room's talk must be the plainer."""
    peeled = cores(text)
    found = {game_id: _find(load_notation(game_id), text, peeled, is_for_us) for game_id in GAME_IDS}
    return {game_id: typed for game_id, typed in found.items() if typed}


def as_move(notation: AnyNotation, verb: str, rest: str) -> Typed | None:
    if not notation.is_move(verb, rest):
        return None
    if not notation.is_move(verb, rest, whole=True):
        return Typed(verb, rest, Fit.LOOSE)
    shorter = _WORD_OR_CARD.sub("", rest)
    is_rival = shorter not in ("", rest) and notation.is_move(verb, shorter, whole=True)
    return Typed(verb, rest, Fit.WHOLE, or_else=shorter if is_rival else None)


@cache
def spellings(notation: AnyNotation) -> dict[str, Slang]:
    """Every word for a move, whether it is the game's own or slang."""
    return {**{verb: Slang(verb) for verb in notation.verbs}, **notation.slang}


def unrepeated(text: str) -> str:
    """`过过过` is `过`, and `passss` is `pass`."""
    repeated = _REPEATED.fullmatch(text)
    return repeated[1] if repeated else _DRAWN_OUT.sub(r"\1\1", text)


def _find(notation: AnyNotation, text: str, peeled: list[str], is_for_us: bool) -> Typed | None:
    own = next(_in_own_words(notation, text.removeprefix("我")), None)
    if own and not is_for_us and (AMOUNT.fullmatch(own.rest) or _is_setting_off(text)):
        return None
    if own and (text.startswith("我") or _is_far_miss(notation, own)):
        own = own._replace(is_everyday=True)
    if own and (own.fit == Fit.WHOLE or is_blank(own.rest)):
        return own
    tries = (
        [] if _SAYING.search(text) else [each for core in peeled for each in everyday_moves(notation, core)]
    )
    tries = [each for each in tries if not AMOUNT.fullmatch(each.rest)]
    if whole := next((each for each in tries if each.fit == Fit.WHOLE), None):
        return whole
    if own and (own.rest[-1].isascii() or not any(notation.pieces_in(glance(own.rest)))):
        # `play 3x` is a slip, but 出红桃3了 and 出♥3不 are talk.
        return own
    if not is_for_us:
        return None
    return next(iter(tries), None) or _bare(notation, text, peeled)


def _is_far_miss(notation: AnyNotation, typed: Typed) -> bool:
    """As `play ps5` and `call 911` are. `stake none` is loose only because it names no piece."""
    is_loose = typed.fit == Fit.LOOSE and not notation.verbs[typed.verb].secret
    return is_loose and bool(_FAR_MISS.fullmatch(typed.rest))


def _is_setting_off(text: str) -> bool:
    return bool(re.match("我?出[发發]", text))


def _in_own_words(notation: AnyNotation, text: str) -> Iterator[Typed]:
    return filter(None, (as_move(notation, verb, rest) for verb, rest in starts(text, notation.verbs)))


def everyday_moves(notation: AnyNotation, core: str) -> Iterator[Typed]:
    """What a text may be, once the everyday words round it are gone."""
    words = spellings(notation)
    tries = [
        (word, each)
        for word, rest in starts(core, words)
        for each in ("" if is_blank(rest) else rest, _FILLED.sub("", rest) or rest)
    ]
    if (once := unrepeated(core)) != core:
        tries += [(word, "") for each in cores(once) for word, rest in starts(each, words) if is_blank(rest)]
    tries += [(word, before) for word, before in ends(core, words) if before and words[word].may_follow]
    for word, rest in tries:
        if words[word].is_sure and (typed := as_move(notation, words[word].verb, rest)):
            yield typed._replace(is_everyday=True)


def _bare(notation: AnyNotation, text: str, peeled: list[str]) -> Typed | None:
    """People answer a prompt with just the cards. Among other words, only plain ones are an answer."""
    for core in peeled:
        typed = None if is_a_laugh(core) else as_move(notation, PLAY, core)
        is_plain = core == text or any(run.is_plain for run in notation.pieces_in(glance(core)))
        if typed and typed.fit == Fit.WHOLE and is_plain:
            return typed._replace(is_bare=True, is_everyday=core != text)
    return None
