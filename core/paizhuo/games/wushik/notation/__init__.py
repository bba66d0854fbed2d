"""Wushik, played by typing."""

from typing import cast

from paizhuo.game import Json
from paizhuo.games.wushik.forms import Action, AnyEvent, WushikDecision, WushikResult, WushikView
from paizhuo.games.wushik.notation import moves, option_words, reasons, shorthand, telling
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.notation.contract import Notation, Round, SeatNames
from paizhuo.notation.spelling import in_both_scripts
from paizhuo.text import Text


class WushikNotation(Notation[WushikOptions, Action, WushikView, WushikDecision]):
    aliases = in_both_scripts("五十K 510K 50K 五10K 福州五十K")
    verbs = moves.VERBS
    round = Round(Text("Last trick", "上一轮"), ("played",), {"trick_taken": 1})
    slang = moves.SLANG
    rules = telling.RULES
    moves_help = moves.HELP
    options_help = option_words.HELP

    read_options = staticmethod(option_words.read)
    write_options = staticmethod(option_words.write)
    is_move = staticmethod(moves.is_move)
    pieces_in = staticmethod(shorthand.pieces_in)
    read_move = staticmethod(moves.read)
    read_plan = staticmethod(moves.read_plan)
    write_move = staticmethod(moves.write)
    choices = staticmethod(moves.choices)
    prompt = staticmethod(telling.prompt)
    why = staticmethod(reasons.why)
    table = staticmethod(telling.table)

    def hand(self, options: WushikOptions, view: WushikView) -> Text:
        return telling.hand(view)

    def event(self, options: WushikOptions, event: Json, names: SeatNames) -> Text | None:
        return telling.event(cast(AnyEvent, event), names)

    def result(self, options: WushikOptions, result: Json, names: SeatNames) -> Text:
        return telling.result(options, cast(WushikResult, result), names)


NOTATION = WushikNotation()
