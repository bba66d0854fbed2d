"""Shengji, Wushik and Lanzhou mahjong. The names here are public, and docs/library.md is their manual."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Bot", "Match", "Played", "Refusal", "Sight", "judge", "load_bot", "verify"]

if TYPE_CHECKING:
    from paizhuo.game import Bot, Sight
    from paizhuo.games import load_bot
    from paizhuo.match import Match, Played
    from paizhuo.referee import judge
    from paizhuo.refusal import Refusal
    from paizhuo.table.verify import verify
else:
    # Every cold start runs this file, so a name is imported only when it is asked for.
    _HOMES = {
        "Bot": "game",
        "Match": "match",
        "Played": "match",
        "Refusal": "refusal",
        "Sight": "game",
        "judge": "referee",
        "load_bot": "games",
        "verify": "table.verify",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
