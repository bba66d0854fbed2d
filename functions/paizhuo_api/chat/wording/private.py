"""The parts of messages that only one seat may read."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from paizhuo.game import Json
from paizhuo.games import load_notation
from paizhuo.notation.phrases import joined, lines, spaced
from paizhuo.table.model import Table
from paizhuo.table.stand_ins import bot_move
from paizhuo.text import Text
from paizhuo_api.chat.reading.tags import move_mark, pinned
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.chat.wording.public import HAND, HINT, TABLE, command_choices, whose_turn

_TIGHT = re.compile(" (?=[♠♥♦♣])")
"""A button holds few bytes, and a kitty has many cards."""


def hand_and_prompt(table: Table, seat: int) -> Text:
    notation = load_notation(table.game_id)
    hand = notation.hand(table.game_options, table.game.view(table.state, seat))
    is_asked = table.taken[seat].question and not table.paused_until
    return lines([hand, notation.prompt(table.sight(seat)) if is_asked else whose_turn(table)])


def prompt_choices(table: Table, seat: int) -> list[Choice]:
    if table.paused_until or not table.taken[seat].question:
        return []
    actions = load_notation(table.game_id).choices(table.sight(seat))
    return [*move_choices(table, seat, actions), *command_choices(table, *_hint_at(table), TABLE)]


def move_choices(table: Table, seat: int, actions: Sequence[Json]) -> list[Choice]:
    write = answer_writer(table, seat)
    return [Choice(write(each), joined([pinned(table, seat), move_mark(each)], ".", ".")) for each in actions]


def answer_writer(table: Table, seat: int) -> Callable[[Json], Text]:
    """Writes answers to the seat's open decision."""
    return partial(load_notation(table.game_id).write_answer, table.sight(seat))


def offered_choices(table: Table, seat: int, moves: Sequence[Text]) -> list[Choice]:
    """These moves, which need not be among the prompt's, or with none the prompt's own."""
    if not moves:
        return prompt_choices(table, seat)
    typed = [spaced([pinned(table, seat), Text(*(_TIGHT.sub("", each) for each in move))]) for move in moves]
    return [*map(Choice, moves, typed), *command_choices(table, HAND, *_hint_at(table))]


def marked_move(table: Table, seat: int, mark: str) -> Json | None:
    """The move that one of the seat's buttons stands for, while it is still on offer."""
    offered: Sequence[Json] = load_notation(table.game_id).choices(table.sight(seat))
    for action in offered:
        if move_mark(action) == mark:
            return action
    hinted = bot_move(table, seat).action
    return hinted if table.hints and move_mark(hinted) == mark else None


def _hint_at(table: Table) -> list[Text]:
    return [HINT] if table.hints else []
