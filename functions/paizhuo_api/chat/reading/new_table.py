"""Reads what follows `new`: a game's name, its options and the table's settings, in any order."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from paizhuo.games import GAME_IDS, NORMAL, load_game, load_notation
from paizhuo.notation.spelling import any_of
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.table.clock import Clock
from paizhuo.table.orders import NewTableOrders
from paizhuo.table.seating import NewTable
from paizhuo.typed_rules import TypedRules, read_rules
from paizhuo_api.chat.reading.level_words import LEVEL, read_level
from paizhuo_api.chat.reading.order_words import EASY, spellings
from paizhuo_api.chat.reading.spans import SPAN, seconds_in

_CLOCK = re.compile(rf"(?i)(?:\bclock|(?:每步)?限[时時])[ =:]*(?:{SPAN}|[0-9.]*)")
_QUICK_PLAY = re.compile(f"(?i)(?<![a-z])(?:{spellings(EASY)})(?![a-z])")
_NO_HINTS = re.compile(
    r"(?i)(?<![a-z])(?:(?:(?:with )?no|without)[ -]?hints?|hints?[ =:]*(?:off|no|false))(?![a-z])|"
    "(?:[无無]|不[要用开開带帶给給]|[没沒]有?|禁[止用]?|[关關][闭閉掉]?)提示"
)
_SETTINGS = (_CLOCK, _QUICK_PLAY, LEVEL, _NO_HINTS)
"""What any table may be given, whatever its game."""
_FILLING = re.compile(
    r"(?i)^(?:(?:table|game)\b(?: of| for)?|"
    r"(?:[我咱]们)?(?:来|打(?!百分|到|过)|玩)(?:一?[个把盘桌])?|finding\b) ?|吧$"
)


class NamedGame(NamedTuple):
    game_id: str | None
    """None if words that are no options stand before the name, as in 四川麻将."""
    options: str
    is_certain: bool
    """The options can be read, or the game goes by its id, which is no word for anything else."""


@cache
def game_names() -> dict[str, str]:
    return {
        name.lower(): game_id
        for game_id, notation in ((each, load_notation(each)) for each in GAME_IDS)
        for name in (game_id, *load_game(game_id).name, *notation.aliases, *notation.variants)
    }


@cache
def any_game_name() -> re.Pattern[str]:
    return re.compile(f"(?ia)(?<![a-z])(?:{any_of(game_names())})(?![a-z])")


def find_game(typed: str) -> NamedGame | None:
    """`找朋友 必打510K` names two games, and only one of them leaves words that are its options."""
    found = list(_games_named(_FILLING.sub("", re.sub("(?i)五十 (?=k)", "五十", typed))))
    for game_id, options, _ in found:
        if game_id and _are_options(game_id, options):
            return NamedGame(game_id, options, True)
    return next((named for named in found if named.is_certain), found[0] if found else None)


def find_rules(typed: str) -> NamedGame | None:
    """The game need not be named, as in `规则 常主`, if only one has such options."""
    if named := find_game(typed):
        return named if named.game_id and _are_options(named.game_id, named.options) else None
    games = [each for each in GAME_IDS if typed and not typed.isdecimal() and _reads_whole(each, typed)]
    return NamedGame(games[0], typed, True) if len(games) == 1 else None


def read_table(game_id: str, typed: str, usual_options: Mapping[str, Any] = {}) -> NewTable:
    """What was not typed is left unset, for a club's house rules to fill in. A preset sets every option."""
    clock, form = _clock(typed), load_game(game_id).forms.options
    try:
        chosen, preset = _options(game_id, typed)
        if preset:
            whole = read(form, chosen).model_dump(mode="json")
            chosen = {name: whole[name] for name in usual_options} | chosen
        read(form, form.over(usual_options, chosen))
    except Refusal as refusal:
        raise refusal if refusal.code == "unknown_option" else _with_titles(game_id, refusal) from None
    settings: dict[str, Any] = {"clock": clock} if clock else {}
    if _NO_HINTS.search(typed):
        settings["hints"] = False
    orders = NewTableOrders.model_validate(
        {"forced": True} | ({"easy": True} if _QUICK_PLAY.search(typed) else {})
    )
    level = read_level(typed) or NORMAL
    return NewTable(game=game_id, options=chosen, bot_level=level, orders=orders, **settings)


def _options(game_id: str, typed: str) -> TypedRules:
    for setting in _SETTINGS:
        typed = setting.sub(" ", typed)
    return read_rules(game_id, typed)


def _games_named(text: str) -> Iterator[NamedGame]:
    for found in any_game_name().finditer(text):
        name = found[0].lower()
        game_id = game_names()[name]
        without = f"{text[: found.start()]} {text[found.end() :]}".strip(" :,")
        options = text if name in load_notation(game_id).variants else without
        is_ours = _are_options(game_id, options) or _are_options(game_id, text[: found.start()])
        yield NamedGame(game_id if is_ours else None, options, name == game_id and not found.start())


def _are_options(game_id: str, typed: str) -> bool:
    """A wrong value still shows that an option was meant."""
    try:
        _options(game_id, typed)
    except Refusal as refusal:
        return refusal.code != "unknown_option"
    return True


def _reads_whole(game_id: str, typed: str) -> bool:
    try:
        return bool(read_rules(game_id, typed).options)
    except Refusal:
        return False


def read_clock(typed: str) -> Clock:
    """From the length of a turn alone."""
    return _clock_in(re.fullmatch(SPAN, typed, re.IGNORECASE))


def _clock(typed: str) -> Clock | None:
    return _clock_in(found) if (found := _CLOCK.search(typed)) else None


def _clock_in(found: re.Match[str] | None) -> Clock:
    if not (found and found["unit"]):
        raise _wrong_clock()
    try:
        return read(Clock, {"turn_seconds": seconds_in(found)})
    except Refusal:
        raise _wrong_clock() from None


def _wrong_clock() -> Refusal:
    return Refusal(
        "invalid_field",
        "A turn lasts from 5 seconds to 14 days, as in clock=10m.",
        "每步限时最短 5 秒，最长 14 天，如“限时10分钟”。",
    )


def _with_titles(game_id: str, refusal: Refusal) -> Refusal:
    """In Chinese, an option goes by its title and not by its name in JSON."""
    zh = refusal.text.zh.replace(" true", "“是”")
    for name, field in load_game(game_id).forms.options.model_json_schema()["properties"].items():
        zh = re.sub(rf"(?a) ?\b{name}\b ?", f"“{field['x-title-zh']}”", zh)
    return Refusal(refusal.code, refusal.text.en, zh)
