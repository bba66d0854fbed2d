"""The registry of games. Each has `game`, `bots`, `pace` and `notation` modules, imported on demand."""

from functools import cache
from importlib import import_module

from paizhuo.game import AnyGame, Bot
from paizhuo.games.lanzhou.orders import LanzhouOrders
from paizhuo.notation.contract import AnyNotation
from paizhuo.pace import AnyPace
from paizhuo.refusal import Refusal

GAME_IDS = ("wushik", "shengji", "lanzhou")


class GameOrders(LanzhouOrders):
    """The standing orders of every game that has its own. Every table takes and answers them all."""


@cache
def load_game(game_id: str) -> AnyGame:
    if game_id not in GAME_IDS:
        known = ", ".join(GAME_IDS)
        raise Refusal(
            "unknown_game",
            f"There is no game {game_id[:32]!r}. Choose from {known}.",
            f"没有 {game_id[:32]!r} 这个游戏。请从 {known} 中选择。",
        )
    game: AnyGame = import_module(f"{__name__}.{game_id}.game").GAME
    return game


@cache
def load_bot(game_id: str, level: str = "normal") -> Bot:
    bot: Bot = import_module(f"{__name__}.{load_game(game_id).id}.bots").BOTS[level]
    return bot


@cache
def load_pace(game_id: str) -> AnyPace:
    pace: AnyPace = import_module(f"{__name__}.{load_game(game_id).id}.pace").PACE
    return pace


@cache
def load_notation(game_id: str) -> AnyNotation:
    notation: AnyNotation = import_module(f"{__name__}.{load_game(game_id).id}.notation").NOTATION
    return notation
