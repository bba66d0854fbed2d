"""Signing up, and changing what is known of a player."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from paizhuo.refusal import NotYours, Refusal
from paizhuo.table.model import Table
from paizhuo.table.seating import update_person
from paizhuo.text import Lang
from paizhuo_api.service.accounts.credentials import credential_for, new_token
from paizhuo_api.service.accounts.names import is_among
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.limits.allowances import SIGN_UPS, spend_for_address
from paizhuo_api.service.retry import create, retrying
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.service.tables.inbox import live_tables, tables_outside

_KEPT_ON_SEATS = {"name", "time_zone", "quiet_hours"}


@cache
def zone_names() -> dict[str, str]:
    """From the tzdata package, since a system's own list differs from machine to machine."""
    from importlib.resources import files  # Few requests need it, and it would cost every cold start.

    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text("utf-8").split()}


def _as_iana_spells_it(typed: str) -> str:
    name = zone_names().get("_".join(typed.lower().split()))
    if name is None:
        raise Refusal(
            "unknown_time_zone",
            f"{typed!r} is not an IANA time zone, such as Asia/Shanghai (Beijing time) or America/New_York.",
            f"{typed!r} 不是 IANA 时区名。北京时间请填 Asia/Shanghai，其他如 America/New_York。",
        )
    return name


TimeZone = Annotated[
    str, Field(max_length=64, examples=["Asia/Shanghai"]), AfterValidator(_as_iana_spells_it)
]


def sign_up(
    ctx: Context,
    name: str,
    lang: Lang,
    address: str | None = None,
    *,
    by_operator: bool = False,
    bot: bool = False,
) -> tuple[Player, str]:
    """A new player and their token, which is never shown again."""
    if not (ctx.settings.open_sign_up or by_operator):
        raise NotYours(
            "sign_up_closed",
            "Sign-up is closed here. Ask whoever runs this server for a token.",
            "这里没有开放注册，请向服务器的管理员索取令牌。",
        )
    token, issued = new_token(ctx.now())
    player = Player(id=new_id(), name=name, lang=lang, bot=bot, created_at=ctx.now(), tokens=[issued])
    credential, counted = credential_for(player.id, issued), None if by_operator else address
    create(ctx, player, lambda: [credential.put(), *spend_for_address(ctx, SIGN_UPS, counted)])
    return player, token


def change_player(ctx: Context, player_id: str, changes: Mapping[str, Any]) -> Player:
    """Seats are checked even if the player already has these values, so a repeat finishes the job."""

    def attempt() -> Player:
        player = load_player(ctx, player_id)
        changed = player.model_copy(update=changes)
        if changed.name != player.name and is_among(changed.name, player.removed_names):
            raise Refusal(
                "name_removed",
                "Whoever runs this server has removed that name. Choose another.",
                "这个名字已被管理员清除，请换一个。",
            )
        if changed != player:
            ctx.store.write([changed.put()])
            changed.version += 1
        return changed

    player = retrying(ctx, attempt)
    if changes.keys() & _KEPT_ON_SEATS:
        for table in (*live_tables(ctx, player_id), *tables_outside(ctx, player_id)):
            if _is_out_of_date(table, player):
                change_table(ctx, table.id, partial(_copy_to_seat, ctx, player_id))
    return player


def _copy_to_seat(ctx: Context, player_id: str, edit: TableEdit) -> None:
    # Read afresh and checked, so that of two changes at once the later stays on every seat.
    player = load_player(ctx, player_id)
    if _is_out_of_date(edit.table, player):
        update_person(edit.table, player.person)
        edit.also.append(player.unchanged())


def _is_out_of_date(table: Table, player: Player) -> bool:
    if table.is_asked_by(player.id):
        return table.asker != player.person
    return player.id in table.players and table.taken[table.players[player.id]].person != player.person
