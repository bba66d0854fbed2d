"""Reads the moves of a plan. With no decision open to choose between readings, each must be exact."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from paizhuo.games import load_notation
from paizhuo.notation.card_reading import card_readings
from paizhuo.notation.phrases import phrase
from paizhuo.notation.picking import ways
from paizhuo.notation.spelling import is_blank, quoted, tidy
from paizhuo.notation.tile_reading import tile_reading
from paizhuo.reading import read
from paizhuo.refusal import NotNow, Refusal
from paizhuo.table.model import Table
from paizhuo_api.chat.reading.command import read_moves


def read_plan(table: Table, seat: int, steps: Sequence[str]) -> list[dict[str, Any]]:
    if table.status != "playing":
        raise NotNow("not_started", "Plan once the cards are dealt.", "开局之后才能预设。")
    return [_action(table, seat, step) for step in steps]


def exact_tiles(typed: str) -> list[str]:
    reading = tile_reading(tidy(typed))
    if any(len(named) > 1 for named in reading):
        raise Refusal("ambiguous", "Give each tile its suit, as in 5p.", "每张牌都要写明花色，如 5筒。")
    return [named[0] for named in reading]


def _action(table: Table, seat: int, step: str) -> dict[str, Any]:
    """The game's own form for its actions says whether it takes cards or tiles."""
    if typed := read_moves(step).get(table.game_id):
        kind = load_notation(table.game_id).verbs[typed.verb].action
        for fields in _readings(tidy(typed.rest), table.game.view(table.state, seat)["hand"]):
            with suppress(Refusal):
                return dict(read(table.game.forms.action, {"type": kind, **fields}))
    why = phrase(
        "“{step}” cannot be planned. Name cards or tiles that you hold, with their suits.",
        "“{step}”不能预设。请写你手里的牌，并写明花色。",
        step=quoted(step),
    )
    raise Refusal("invalid_plan", *why)


def _readings(text: str, hand: Sequence[str]) -> Iterator[dict[str, Any]]:
    if is_blank(text):
        yield {}
        return
    with suppress(Refusal):
        picks = list(islice(ways(card_readings(text, hand)[0], hand), 2))
        if len(picks) == 1:
            yield {"cards": list(picks[0])}
    with suppress(Refusal):
        tiles = exact_tiles(text)
        yield {"tiles": tiles}
        if len(tiles) == 1:
            yield {"tile": tiles[0]}
