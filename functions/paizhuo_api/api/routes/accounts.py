"""A player's own account and tokens."""

from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.reading import Input, InputDict, LanguageTag
from paizhuo.table.clock import QuietHours
from paizhuo.text import Lang
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts import held, links, tokens
from paizhuo_api.service.accounts.credentials import suspended
from paizhuo_api.service.accounts.deletion import delete_player
from paizhuo_api.service.accounts.names import Name
from paizhuo_api.service.accounts.players import Player, Totals, load_player
from paizhuo_api.service.accounts.profiles import TimeZone, change_player

router = Router("players")


class QuietHoursView(TypedDict):
    start: str
    end: str


class Me(TypedDict):
    """`totals` is by game. `app` and `user` are null unless you are an app's user."""

    id: str
    name: str
    lang: Lang
    time_zone: str
    quiet_hours: QuietHoursView | None
    totals: dict[str, Totals]
    created_at: Timestamp
    app: str | None
    user: str | None
    bot: bool


class MyChanges(InputDict):
    """`lang` is that of notices and chat. `time_zone` is an IANA name. Null ends the quiet hours."""

    name: NotRequired[Name]
    lang: NotRequired[LanguageTag]
    time_zone: NotRequired[TimeZone]
    quiet_hours: NotRequired[QuietHours | None]


class Device(Input):
    name: Name | None = Field(default=None, description="To tell this token from your others.")


class DeviceName(Input):
    name: Name


class MyTokens(TypedDict):
    tokens: list[tokens.TokenEntry]


@router.route("GET", "/v1/me", refusals=(409,))
def get_me(call: Call) -> Me:
    """Get your own settings and totals."""
    return _me(load_player(call.ctx, call.caller.player_id))


@router.route("PATCH", "/v1/me", refusals=(409,))
def change_me(call: Call, body: MyChanges) -> Me:
    """Change the settings that you send, and keep the rest. Your live tables take them up."""
    return _me(change_player(call.ctx, call.caller.player_id, body))


@router.route("DELETE", "/v1/me", status=204, refusals=(429,), while_suspended=True)
def delete_me(call: Call) -> None:
    """Delete yourself for good. Bots take your seats, and your name leaves old tables. On 429, repeat it."""
    if call.caller.suspended and call.caller.app_id and not call.caller.is_app:
        raise suspended()  # Their app would make them afresh, and so end the suspension.
    delete_player(call.ctx, call.caller.player_id)


@router.route("GET", "/v1/me/data", refusals=(409,), gzip=True, while_suspended=True)
def get_my_data(call: Call, query: held.DataQuery) -> held.MyData:
    """Get all that is held about you, a page at a time. It has no secret, and nobody else's hand."""
    return held.read_held(call.ctx, call.caller.player_id, query.after)


@router.route("POST", "/v1/me/tokens", status=201, refusals=(409,))
def create_token(call: Call, body: Device) -> tokens.NewToken:
    """Get a token for another device."""
    return tokens.add_token(call.ctx, call.caller, body.name)


@router.route("GET", "/v1/me/tokens", refusals=(409,))
def list_tokens(call: Call) -> MyTokens:
    """List your tokens by id, oldest first."""
    return {"tokens": tokens.list_tokens(call.ctx, call.caller)}


@router.route("PATCH", "/v1/me/tokens/{token_id}", status=204, refusals=(409,))
def rename_token(call: Call, token_id: str, body: DeviceName) -> None:
    """Name a token, to tell it from your others."""
    tokens.rename_token(call.ctx, call.caller, token_id, body.name)


@router.route("DELETE", "/v1/me/tokens/{token_id}", status=204, refusals=(409,))
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token, and end its push subscriptions and sockets, and any sign-in link that is unspent."""
    tokens.revoke_token(call.ctx, call.caller, token_id)
    links.end_unspent_links(call.ctx, call.caller.player_id)


def _me(player: Player) -> Me:
    quiet = player.quiet_hours
    return {
        "id": player.id,
        "name": player.name,
        "lang": player.lang,
        "time_zone": player.time_zone,
        "quiet_hours": {"start": quiet.start, "end": quiet.end} if quiet else None,
        "totals": player.totals,
        "created_at": timestamp(player.created_at),
        "app": player.app_id,
        "user": player.app_user,
        "bot": player.bot,
    }
