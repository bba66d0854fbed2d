"""Lanzhou mahjong, played by typing."""

from typing import cast

from paizhuo.game import Json
from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.decisions import Decision
from paizhuo.games.lanzhou.events import LanzhouEvent
from paizhuo.games.lanzhou.notation import (
    asking,
    moves,
    option_words,
    order_words,
    reasons,
    reporting,
    showing,
    writing,
)
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.results import LanzhouResult
from paizhuo.games.lanzhou.views import LanzhouView
from paizhuo.notation.contract import Notation, Round, SeatNames
from paizhuo.notation.spelling import in_both_scripts
from paizhuo.notation.tile_reading import tiles_in
from paizhuo.text import Text


class LanzhouNotation(Notation[LanzhouOptions, Action, LanzhouView, Decision]):
    aliases = in_both_scripts("兰州麻将 兰州 麻将 mahjong majiang mahjongg")
    verbs = moves.VERBS
    round = Round(Text("Last go-around", "上一巡"), ("discarded",), {"discarded": 4, "won": 1})
    slang = moves.SLANG
    rules = showing.RULES
    moves_help = moves.HELP
    secret_moves = moves.SECRET
    options_help = option_words.HELP
    orders = order_words.ORDERS

    read_options = staticmethod(option_words.read)
    write_options = staticmethod(option_words.write)
    is_move = staticmethod(moves.is_move)
    pieces_in = staticmethod(tiles_in)
    read_move = staticmethod(moves.read)
    gives_away = staticmethod(moves.gives_away)
    write_move = staticmethod(writing.write_move)
    choices = staticmethod(asking.choices)
    prompt = staticmethod(asking.prompt)
    why = staticmethod(reasons.why)
    table = staticmethod(showing.table)

    def read_plan(self, verb: str, typed: str, options: LanzhouOptions, view: LanzhouView) -> Action | None:
        return moves.read_plan(verb, typed)

    def hand(self, options: LanzhouOptions, view: LanzhouView) -> Text:
        return showing.hand(view)

    def event(self, options: LanzhouOptions, event: Json, names: SeatNames) -> Text | None:
        return reporting.event(options, cast(LanzhouEvent, event), names)

    def result(self, options: LanzhouOptions, result: Json, names: SeatNames) -> Text:
        return reporting.result(options, cast(LanzhouResult, result), names)


NOTATION = LanzhouNotation()
