"""What the bots of every game share. A game's own are in its `bots` folder, a module to a level."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from paizhuo.game import AnyGame, Bot, Json, Sight


class Levels(Mapping[str, Bot]):
    """A game's bots. A level's module, with its `choose`, is imported only when that level is asked for."""

    def __init__(self, package: str, *levels: str) -> None:
        self._modules = {level: f"{package}.{level}" for level in levels}

    def __getitem__(self, level: str) -> Bot:
        bot: Bot = import_module(self._modules[level]).choose
        return bot

    def __contains__(self, level: object) -> bool:
        return level in self._modules

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


def answer(game: AnyGame, sight: Sight[Any, Any, Any], bot: Bot) -> Json:
    """A bot is asked only where there is a choice."""
    action: Json = game.routine(sight) or game.forced(sight) or bot(sight)
    return action
