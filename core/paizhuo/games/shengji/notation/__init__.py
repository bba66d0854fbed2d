"""Shengji, played by typing. Players number the seats from 1."""

from typing import cast

from paizhuo.game import Json
from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.ending.working import working_of
from paizhuo.games.shengji.events import AnyEvent
from paizhuo.games.shengji.forms import Decision, ShengjiResult, ShengjiView
from paizhuo.games.shengji.notation import (
    asking,
    moves,
    option_words,
    reasons,
    reporting,
    scores,
    showing,
    writing,
)
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.notation.card_reading import cards_in
from paizhuo.notation.contract import Notation, Round, SeatNames
from paizhuo.notation.spelling import in_both_scripts
from paizhuo.text import Text


class ShengjiNotation(Notation[ShengjiOptions, Action, ShengjiView, Decision]):
    aliases = in_both_scripts("升级 拖拉机 双升 双抠 摔小二 80分 八十分 tractor tuolaji")
    variants = in_both_scripts("找朋友 friends 打百分 百分 40分 四十分 120分 160分")
    verbs = moves.VERBS
    round = Round(Text("Last trick", "上一轮"), ("throw_failed", "cards_played"), {"trick_won": 1})
    slang = moves.SLANG
    rules = showing.RULES
    moves_help = moves.HELP
    secret_moves = moves.SECRET
    options_help = option_words.HELP

    read_options = staticmethod(option_words.read)
    write_options = staticmethod(option_words.write)
    is_move = staticmethod(moves.is_move)
    pieces_in = staticmethod(cards_in)
    read_move = staticmethod(moves.read)
    write_move = staticmethod(writing.write_move)
    write_answer = staticmethod(writing.write_answer)
    choices = staticmethod(asking.choices)
    prompt = staticmethod(asking.prompt)
    why = staticmethod(reasons.why)
    table = staticmethod(showing.table)

    def read_plan(self, verb: str, typed: str, options: ShengjiOptions, view: ShengjiView) -> Action | None:
        return moves.read_plan(verb, typed, view["hand"])

    def hand(self, options: ShengjiOptions, view: ShengjiView) -> Text:
        return showing.hand(view)

    def event(self, options: ShengjiOptions, event: Json, names: SeatNames) -> Text | None:
        return reporting.event(options, cast(AnyEvent, event), names)

    def result(self, options: ShengjiOptions, result: Json, names: SeatNames) -> Text:
        scored = cast(ShengjiResult, result)
        return scores.result(options, scored, working_of(options, scored), names)


NOTATION = ShengjiNotation()
