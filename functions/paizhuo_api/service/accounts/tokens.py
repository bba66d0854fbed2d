"""A player's tokens: one for each device."""

from typing_extensions import TypedDict

from paizhuo.refusal import NotNow
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.app_items import Issued
from paizhuo_api.service.accounts.credentials import Caller, credential_for, credential_key, new_token
from paizhuo_api.service.accounts.players import Player, load_player, unless_suspended
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.live.connections import hang_up
from paizhuo_api.service.notices.subscriptions import end_for_token
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Delete, Write

MOST_TOKENS = 20


class TokenEntry(TypedDict):
    """`current` marks the token that made this request."""

    id: str
    name: str | None
    created_at: Timestamp
    current: bool


class NewToken(TypedDict):
    """The token is shown only this once. `id` is the token's, and `player` its player's."""

    id: str
    player: str
    token: str


def list_tokens(ctx: Context, caller: Caller) -> list[TokenEntry]:
    return [
        {
            "id": token.id,
            "name": token.name,
            "created_at": timestamp(token.created_at),
            "current": token.id == caller.token_id,
        }
        for token in load_player(ctx, caller.player_id).tokens
    ]


def add_token(ctx: Context, caller: Caller, name: str | None = None) -> NewToken:
    """An app may fetch a token at every sign-in, so for an app the oldest makes way."""
    token, issued = new_token(ctx.now(), caller.app_id, name)
    retrying(ctx, lambda: keep_token(ctx, caller.player_id, issued, makes_way=caller.is_app))
    return {"id": issued.id, "player": caller.player_id, "token": token}


def rename_token(ctx: Context, caller: Caller, token_id: str, name: str) -> None:
    def attempt() -> None:
        player = load_player(ctx, caller.player_id)
        token = _token_of(player, token_id)
        if token.name != name:
            player.tokens[player.tokens.index(token)] = token._replace(name=name)
            ctx.store.write([player.put()])

    retrying(ctx, attempt)


def keep_token(ctx: Context, player_id: str, issued: Issued, *beside: Write, makes_way: bool) -> None:
    """One attempt. With `makes_way`, a player who has too many loses the oldest."""
    player = unless_suspended(load_player(ctx, player_id))
    if issued.digest in {token.digest for token in player.tokens}:
        return
    if len(player.tokens) >= MOST_TOKENS and makes_way:
        _revoke(ctx, player.id, player.tokens[0])
        player = unless_suspended(load_player(ctx, player.id))
    check_room_for_token(player)
    player.tokens.append(issued)
    ctx.store.write([player.put(), credential_for(player.id, issued).put(), *beside])


def check_room_for_token(player: Player) -> None:
    if len(player.tokens) >= MOST_TOKENS:
        raise NotNow(
            "too_many_tokens",
            f"You have {MOST_TOKENS} tokens already. Revoke one that you no longer use.",
            f"你已经有 {MOST_TOKENS} 个令牌，请先撤销一个不再使用的。",
        )


def revoke_token(ctx: Context, caller: Caller, token_id: str) -> None:
    _revoke(ctx, caller.player_id, _token_of(load_player(ctx, caller.player_id), token_id))


def _token_of(player: Player, token_id: str) -> Issued:
    for token in player.tokens:
        if token.id == token_id:
            return token
    raise NotFound("unknown_token", "You have no token with that id.", "你没有这个 ID 的令牌。")


def _revoke(ctx: Context, player_id: str, token: Issued) -> None:
    def attempt() -> None:
        player = load_player(ctx, player_id)
        kept = [each for each in player.tokens if each.id != token.id]  # It may have been renamed meanwhile.
        if kept != player.tokens:
            player.tokens = kept
            ctx.store.write([player.put(), Delete(credential_key(token.digest))])

    # Before, so that a request cut short can be repeated; after, for any that the token made meanwhile.
    end_for_token(ctx, player_id, token.id)
    retrying(ctx, attempt)
    hang_up(ctx, player_id, token.id)
    end_for_token(ctx, player_id, token.id)
