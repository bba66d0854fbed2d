"""Recovery codes: each signs a device in, as often as need be, until its player makes another.

A code has 100 random bits, few enough to copy by hand. Only its hash is stored.
"""

from collections.abc import Iterator
from hashlib import sha256

from typing_extensions import TypedDict

from paizhuo.refusal import NotYours
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.credentials import derived_token
from paizhuo_api.service.accounts.links import OpenedLink
from paizhuo_api.service.accounts.players import Player, find_players, load_player, player_partition
from paizhuo_api.service.accounts.tokens import keep_token
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import code_as_meant, code_from, digest, new_id
from paizhuo_api.service.limits.allowances import WRONG_RECOVERY_CODES
from paizhuo_api.service.limits.guesses import guess_from
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Delete, Item, Key, Write

RECOVERY_SORT_KEY = "recovery"

_LENGTH, _GROUP = 20, 4


class RecoveryState(TypedDict):
    """`created_at` is null while you have no recovery code."""

    created_at: Timestamp | None


class NewRecoveryCode(TypedDict):
    """The code is shown only this once."""

    code: str
    created_at: Timestamp


class RecoveryCode(Document):
    """As its player finds it."""

    player_id: str
    digest: str
    created_at: int

    @property
    def key(self) -> Key:
        return _own_key(self.player_id)


class RecoverablePlayer(RecoveryCode):
    """The same, as the code finds it. The two are written and deleted together."""

    @property
    def key(self) -> Key:
        return _code_key(self.digest)


def recovery_state(ctx: Context, player_id: str) -> RecoveryState:
    held = RecoveryCode.find(ctx, _own_key(player_id))
    return {"created_at": timestamp(held.created_at) if held else None}


def new_recovery_code(ctx: Context, player_id: str, token: str, key: str | None) -> NewRecoveryCode:
    """It is derived from the token and the key, so that a late repeat does not end the code just shown."""
    code = code_from(sha256(f"recovery {token} {key or new_id() + new_id()}".encode()).digest()[:_LENGTH])

    def attempt() -> RecoveryCode:
        player, held = load_player(ctx, player_id), RecoveryCode.find(ctx, _own_key(player_id))
        if player.app_id:
            raise NotYours(
                "app_user",
                "Your app signs you in, so you need no recovery code. In chat, send “link”.",
                "你的账号由应用负责登录，不需要恢复码。在聊天里发送“网页”即可登录。",
            )
        if held and held.digest == digest(code):
            return held
        own, found = (
            kind(player_id=player_id, digest=digest(code), created_at=ctx.now())
            for kind in (RecoveryCode, RecoverablePlayer)
        )
        own.version = held.version if held else 0
        ended = [Delete(_code_key(held.digest))] if held else []
        ctx.store.write([own.put(), found.put(), *ended, player.unchanged()])
        return own

    made = retrying(ctx, attempt)
    groups = (code[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))
    return {"code": "-".join(groups), "created_at": timestamp(made.created_at)}


def end_recovery_code(ctx: Context, player_id: str) -> None:
    def attempt() -> None:
        if item := ctx.store.get(_own_key(player_id)):
            ctx.store.write(list(without_recovery_code(ctx, item)))

    retrying(ctx, attempt)


def without_recovery_code(_: Context, item: Item) -> Iterator[Write]:
    held = RecoveryCode.from_item(item)
    yield from (held.delete(), Delete(_code_key(held.digest)))


def recover(ctx: Context, address: str, typed: str, device: str) -> OpenedLink:
    """The same device gets the same token again. Lost devices fill a list, so the oldest token makes way."""
    code = code_as_meant(typed)
    player = guess_from(ctx, address, _owner_of, code, WRONG_RECOVERY_CODES)
    token, issued = derived_token(ctx.now(), None, f"{code} {device}")
    retrying(ctx, lambda: keep_token(ctx, player.id, issued, makes_way=True))
    return {"id": player.id, "name": player.name, "token": token}


def _owner_of(ctx: Context, code: str) -> Player:
    found = RecoverablePlayer.find(ctx, _code_key(digest(code)))
    if found and (player := find_players(ctx, [found.player_id]).get(found.player_id)):
        return player
    raise NotFound(
        "unknown_recovery_code",
        "That recovery code is wrong, or a newer one has replaced it. It has 20 letters and digits.",
        "恢复码不对，或者已经换成了新的。恢复码共 20 位字母和数字。",
    )


def _own_key(player_id: str) -> Key:
    return Key(player_partition(player_id), RECOVERY_SORT_KEY)


def _code_key(code_digest: str) -> Key:
    return Key(f"recovery#{code_digest}", RECOVERY_SORT_KEY)
