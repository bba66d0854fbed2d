"""A bot that is named on the command line: one of a game's levels, or anybody's function."""

import json
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from traceback import format_exception
from typing import Any

from paizhuo.game import Bot, Json, Sight
from paizhuo.games import load_bot, load_game
from paizhuo.refusal import Refusal
from paizhuo.running_deal import read_action


class BotFault(Exception):
    """Its message is for the bot's author."""


class GuestBot:
    """Whatever goes wrong is blamed on the bot by name, with what it was asked."""

    def __init__(self, game_id: str, name: str) -> None:
        self.name, self._game, self._choose = name, load_game(game_id), _load(game_id, name)

    def __call__(self, sight: Sight[Any, Any, Any]) -> Json:
        try:
            action = self._choose(sight)
        except (Exception, SystemExit) as error:
            raise self._fault(sight, f"raised an error.\n{_traceback(error)}") from None
        try:
            return read_action(self._game, action)
        except Refusal as refusal:
            raise self._fault(
                sight, f"returned {action!r:.200}, which is no action: {refusal.text.en}"
            ) from None

    def played_illegally(self, sight: Sight[Any, Any, Any], action: Json, reason: str) -> BotFault:
        return self._fault(sight, f"played {json.dumps(action)}, which is illegal: {reason}")

    def _fault(self, sight: Sight[Any, Any, Any], what: str) -> BotFault:
        hand, decision = " ".join(sight.view["hand"]), json.dumps(sight.decision)
        return BotFault(
            f"{self.name}, in seat {sight.seat}, {what}\nIts hand: {hand}\nIts decision: {decision}"
        )


@cache
def _load(game_id: str, name: str) -> Bot:
    where, colon, function = name.rpartition(":")
    if not colon:
        try:
            return load_bot(game_id, name)
        except Refusal as refusal:
            raise BotFault(f"{refusal.text.en} Or name a function, as in my_bot:choose.") from None
    file = Path(where) if where.endswith(".py") else None
    if file and not file.is_file():
        raise BotFault(f"There is no file {where}.")
    # As Python itself does for a script, or for -m.
    sys.path.insert(0, str(file.parent.resolve() if file else Path.cwd()))
    try:
        module = import_module(file.stem if file else where)
    except (Exception, SystemExit) as error:
        raise BotFault(f"{where} could not be imported.\n{_traceback(error)}") from None
    if file and Path(module.__file__ or "").resolve() != file.resolve():
        raise BotFault(f"Another module is already called {file.stem}. Rename {where}.")
    bot: Bot | None = getattr(module, function, None)
    if not callable(bot):
        raise BotFault(f"{where} has no function {function!r}.")
    return bot


def _traceback(error: BaseException) -> str:
    """From the bot's own code down."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    while frames and frames.tb_frame.f_globals["__name__"].partition(".")[0] == "importlib":
        frames = frames.tb_next
    return "".join(format_exception(type(error), error, frames)).rstrip()
