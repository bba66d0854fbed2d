"""An app's users, each of whom is a player made on first use."""

from typing import Annotated

from pydantic import AfterValidator, Field

from paizhuo.text import Lang
from paizhuo_api.service.accounts.app_items import (
    LONGEST_USER_ID,
    App,
    AppUser,
    app_key,
    app_partition,
    app_player_id,
    checked_user_id,
)
from paizhuo_api.service.accounts.credentials import app_caller
from paizhuo_api.service.accounts.names import fit_for_a_name, is_among, is_visible, stand_in_name
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import Player, load_player, player_key, unless_being_deleted
from paizhuo_api.service.accounts.profiles import change_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.allowances import SIGN_UPS, spend
from paizhuo_api.service.retry import create

__all__ = [
    "UserId",
    "app_caller",
    "app_exists",
    "app_partition",
    "app_player_id",
    "app_user",
    "find_or_make_user",
]


UserId = Annotated[
    str | int, AfterValidator(checked_user_id), Field(description=f"1 to {LONGEST_USER_ID} characters.")
]


def app_exists(ctx: Context, app_id: str) -> bool:
    app = App.find(ctx, app_key(app_id))
    return app is not None and not app.deleting


def app_user(
    ctx: Context, app_id: str, user_id: str | int, name: str | None = None, lang: Lang | None = None
) -> Player:
    """The user as a player. A name or language that differs from the stored one is taken up."""
    name = fit_for_a_name(name or "")
    player = unless_being_deleted(find_or_make_user(ctx, app_id, user_id, name, lang or "en"))
    if player.suspension or is_among(name, player.removed_names):
        name = ""
    if not name and not is_visible(player.name):  # Release 1.0.0 took such names.
        name = stand_in_name(player.id, lang or player.lang)
    given = {"name": name, "lang": lang}
    changes = {field: value for field, value in given.items() if value and value != getattr(player, field)}
    return change_player(ctx, player.id, changes) if changes else player


def find_or_make_user(ctx: Context, app_id: str, user_id: str | int, name: str | None, lang: Lang) -> Player:
    player_id = app_player_id(app_id, user_id)
    if found := Player.find(ctx, player_key(player_id)):
        return found
    player = Player(
        id=player_id,
        name=name or stand_in_name(player_id, lang),
        lang=lang,
        created_at=ctx.now(),
        app_id=app_id,
        app_user=checked_user_id(user_id),
    )
    listed = AppUser(app_id=app_id, player_id=player_id)
    create(ctx, player, lambda: while_owned(ctx, listed.put(), *spend(ctx, SIGN_UPS, player_id, app_id)))
    return load_player(ctx, player_id)
