"""The registry of games. Each has `game`, `bots`, `pace`, `presets` and `notation`, imported on demand."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from paizhuo.game import AnyGame, Bot, Json, Sight
from paizhuo.games.lanzhou.orders import LanzhouOrders
from paizhuo.options import Preset
from paizhuo.refusal import Refusal

if TYPE_CHECKING:
    from paizhuo.notation.contract import AnyNotation
    from paizhuo.pace import AnyPace

GAME_IDS = ("wushik", "shengji", "lanzhou")
NORMAL = "normal"
"""The level of bot that every game has. It is quick enough to play inside a request."""
EXPERT = "expert"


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


def bot_levels(game_id: str) -> Mapping[str, Bot]:
    levels: Mapping[str, Bot] = import_module(f"{__name__}.{load_game(game_id).id}.bots").BOTS
    return levels


@cache
def load_bot(game_id: str, level: str = NORMAL) -> Bot:
    check_level(game_id, level)
    return bot_levels(game_id)[level]


def check_level(game_id: str, level: str) -> None:
    if level not in bot_levels(game_id):
        known = ", ".join(bot_levels(game_id))
        raise Refusal(
            "unknown_level",
            f"There is no bot of the level {level[:32]!r}. Choose from {known}.",
            f"没有 {level[:32]!r} 这个级别的机器人。请从 {known} 中选择。",
        )


def ask_bot(game_id: str, level: str, sight: Sight[Any, Any, Any]) -> Json:
    return load_bot(game_id, level)(sight)


@cache
def load_pace(game_id: str) -> "AnyPace":
    pace: AnyPace = import_module(f"{__name__}.{load_game(game_id).id}.pace").PACE
    return pace


def load_presets(game_id: str) -> Sequence[Preset]:
    presets: Sequence[Preset] = import_module(f"{__name__}.{load_game(game_id).id}.presets").PRESETS
    return presets


@cache
def load_notation(game_id: str) -> "AnyNotation":
    notation: AnyNotation = import_module(f"{__name__}.{load_game(game_id).id}.notation").NOTATION
    return notation
