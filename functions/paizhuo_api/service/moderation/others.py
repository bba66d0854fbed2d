"""The other player whom a block or a report names."""

from typing import Annotated

from pydantic import Field

from paizhuo.refusal import Refusal
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player, find_players
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.limits.allowances import WRONG_PLAYERS
from paizhuo_api.service.limits.guesses import guess

PlayerId = Annotated[str, Field(min_length=1, max_length=64, description="As a seat's `player` gives it.")]


def other_player(ctx: Context, caller: Caller, player_id: str) -> Player:
    """Misses are limited, as a user's id follows from their app's id for them, which could be guessed."""
    if player_id == caller.player_id:
        raise Refusal("that_is_you", "That is you. Name someone else.", "这是你自己，请选别人。")
    return guess(ctx, caller, _look_up, player_id, WRONG_PLAYERS)


def _look_up(ctx: Context, player_id: str) -> Player:
    if player := find_players(ctx, [player_id]).get(player_id):
        return player
    raise NotFound(
        "unknown_player", "There is no such player. They may have gone.", "没有这个玩家，可能已经注销了。"
    )
