"""Reads the rules of a new table as they are typed: perhaps a preset's name, and any options."""

import re
from functools import cache
from typing import Any, NamedTuple

from paizhuo.games import load_notation, load_presets
from paizhuo.notation.phrases import lines, listed, phrase
from paizhuo.notation.spelling import any_of, tidy
from paizhuo.options import Preset
from paizhuo.refusal import Refusal
from paizhuo.text import Text


class TypedRules(NamedTuple):
    options: dict[str, Any]
    """The preset's, changed by those that were typed."""
    preset: Preset | None


def read_rules(game_id: str, typed: str) -> TypedRules:
    presets, text = _presets_by_name(game_id), tidy(typed)
    name = re.compile(f"(?<![A-Z])(?:PRESET ?[=:]? ?)?({any_of(presets)})(?:玩法|规则|模式| RULES)?(?![A-Z])")
    named = list({presets[each].id: presets[each] for each in name.findall(text)}.values())
    if len(named) > 1:
        en, zh = "Choose just one of {names}.", "{names}只能选一个。"
        raise Refusal("conflicting_options", *phrase(en, zh, names=listed(each.name for each in named)))
    try:
        chosen = load_notation(game_id).read_options(name.sub(" ", text))
    except Refusal as refusal:
        if refusal.code != "unknown_option":
            raise
        raise Refusal(refusal.code, *lines([refusal.text, presets_help(game_id)])) from None
    return TypedRules({**named[0].options, **chosen}, named[0]) if named else TypedRules(chosen, None)


def presets_help(game_id: str) -> Text:
    return phrase(
        "Presets, which options may follow: {names}.",
        "现成的玩法（后面还可以加选项）：{names}。",
        names=listed(preset.name for preset in load_presets(game_id)),
    )


@cache
def _presets_by_name(game_id: str) -> dict[str, Preset]:
    """A name that is also options, as 找朋友 is, is read as those, so that it mixes with others."""
    return {
        tidy(name): preset
        for preset in load_presets(game_id)
        for name in (*preset.name, preset.id)
        if not _is_options(game_id, name)
    }


def _is_options(game_id: str, name: str) -> bool:
    try:
        load_notation(game_id).read_options(name)
    except Refusal:
        return False
    return True
