"""Apps, which act for their own users."""

from typing import Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.reading import Input, InputDict
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts import app_keys, app_lists, deletion
from paizhuo_api.service.accounts.app_items import App
from paizhuo_api.service.accounts.apps import UserId, app_caller, app_user
from paizhuo_api.service.accounts.names import Name, UncheckedName
from paizhuo_api.service.accounts.tokens import NewToken, add_token
from paizhuo_api.service.ids import digest
from paizhuo_api.service.paging import PageQuery

router = Router("apps")

_FOR_APP: dict[str, Any] = {"needs_token": False, "needs_app": True}
_FOR_APP_OR_OPERATOR = _FOR_APP | {"operator_key": True}


class NewApp(Input):
    name: Name


class AppMade(TypedDict):
    """The key is shown only this once."""

    id: str
    name: str
    key: str


class AppKeyEntry(TypedDict):
    """`current` marks the key that made this request."""

    id: str
    created_at: Timestamp
    current: bool


class AppView(TypedDict):
    id: str
    name: str
    created_at: Timestamp
    keys: list[AppKeyEntry]
    match_within_app: bool


class AppChanges(InputDict):
    """With `match_within_app`, quick match seats your users only with each other, whatever they ask."""

    name: NotRequired[Name]
    match_within_app: NotRequired[bool]


class TokenUser(Input):
    id: UserId = Field(description="Your own id for the user, as in `Paizhuo-User` and in chat.")
    name: UncheckedName | None = None


class UserTokenRequest(Input):
    user: TokenUser


@router.route("POST", "/v1/apps", status=201, needs_token=False, operator_key=True, refusals=(403, 429))
def create_app(call: Call, body: NewApp) -> AppMade:
    """Make an app, and get its key. Unless apps are open to all, send the operator's key as the token."""
    app, key = app_keys.make_app(call.ctx, call.token, body.name, call.source_ip)
    return {"id": app.id, "name": app.name, "key": key}


@router.route("POST", "/v1/apps/me/tokens", status=201, refusals=(403, 409, 429), **_FOR_APP)
def create_user_token(call: Call, body: UserTokenRequest) -> NewToken:
    """Get a token for one of your users, so that their device never holds your key. It ends with the app."""
    app_user(call.ctx, call.app_id, body.user.id, body.user.name)
    return add_token(call.ctx, app_caller(call.app_id, body.user.id))


@router.route("GET", "/v1/apps/me/users", etag=True, **_FOR_APP)
def list_app_users(call: Call, query: PageQuery) -> app_lists.AppUsers:
    """List your users."""
    return app_lists.list_users(call.ctx, call.app_id, query.after)


@router.route("GET", "/v1/apps/me/tables", etag=True, **_FOR_APP)
def list_app_tables(call: Call, query: PageQuery) -> app_lists.AppTables:
    """List the live tables at which any of your users sits, newest first."""
    return app_lists.list_tables(call.ctx, call.app_id, "live", query.after)


@router.route("GET", "/v1/apps/me/results", etag=True, **_FOR_APP)
def list_app_results(call: Call, query: PageQuery) -> app_lists.AppResults:
    """List the tables that your users have finished, last ended first, until they expire."""
    page = app_lists.list_tables(call.ctx, call.app_id, "finished", query.after)
    return {"results": page["tables"], "next": page["next"]}


@router.route("GET", "/v1/apps/{app_id}", refusals=(403,), **_FOR_APP_OR_OPERATOR)
def get_app(call: Call, app_id: str) -> AppView:
    """Get an app and the ids of its keys. An app may give its own id as `me`."""
    return _view(call, app_keys.managed_app(call.ctx, call.token, app_id))


@router.route("PATCH", "/v1/apps/{app_id}", refusals=(403,), **_FOR_APP_OR_OPERATOR)
def change_app(call: Call, app_id: str, body: AppChanges) -> AppView:
    """Change the settings that you send, and keep the rest."""
    app = app_keys.managed_app(call.ctx, call.token, app_id)
    return _view(call, app_keys.change_app(call.ctx, app.id, body))


@router.route("DELETE", "/v1/apps/{app_id}", status=204, refusals=(403, 429), **_FOR_APP_OR_OPERATOR)
def delete_app(call: Call, app_id: str) -> None:
    """Delete an app and all its users for good. On 429, repeat it."""
    app = app_keys.managed_app(call.ctx, call.token, app_id, even_if_deleting=True)
    deletion.delete_app(call.ctx, app.id)


@router.route("POST", "/v1/apps/{app_id}/keys", status=201, refusals=(403, 409), **_FOR_APP_OR_OPERATOR)
def create_app_key(call: Call, app_id: str) -> app_keys.NewAppKey:
    """Get another key. To replace one, move to the new key and then revoke the old."""
    return app_keys.add_key(call.ctx, app_keys.managed_app(call.ctx, call.token, app_id).id)


@router.route(
    "DELETE", "/v1/apps/{app_id}/keys/{key_id}", status=204, refusals=(403,), **_FOR_APP_OR_OPERATOR
)
def revoke_app_key(call: Call, app_id: str, key_id: str) -> None:
    """Revoke a key. The tokens that it fetched for users stay valid."""
    app_keys.revoke_key(call.ctx, app_keys.managed_app(call.ctx, call.token, app_id), key_id)


def _view(call: Call, app: App) -> AppView:
    keys: list[AppKeyEntry] = [
        {"id": key.id, "created_at": timestamp(key.created_at), "current": key.digest == digest(call.token)}
        for key in app.keys
    ]
    return {
        "id": app.id,
        "name": app.name,
        "created_at": timestamp(app.created_at),
        "keys": keys,
        "match_within_app": app.match_within_app,
    }
