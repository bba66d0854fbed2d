"""Making an app, and its keys. It may hold several, so that one can be replaced without a gap."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from paizhuo.refusal import NotNow, NotYours
from paizhuo_api.service.accounts.app_items import App, app_key
from paizhuo_api.service.accounts.credentials import app_named_in, authenticate_app, is_operator, new_app_key
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.limits.allowances import SIGN_UPS, spend_for_address
from paizhuo_api.service.retry import create, retrying

MOST_KEYS = 5


class NewAppKey(TypedDict):
    """The key is shown only this once."""

    id: str
    key: str


def make_app(ctx: Context, token: str, name: str, address: str) -> tuple[App, str]:
    """A new app and its first key. `token` is whatever the request came with."""
    by_operator = is_operator(ctx, token)
    if not by_operator and (app_named_in(token) or not ctx.settings.open_apps):
        raise NotYours(
            "operator_only",
            "You cannot make an app. That needs the operator's key as the token.",
            "你不能创建应用。创建应用需要用管理员密钥作为令牌。",
        )
    app_id = new_id()
    key, issued = new_app_key(ctx.now(), app_id)
    app = App(id=app_id, name=name, created_at=ctx.now(), keys=[issued])
    create(ctx, app, lambda: spend_for_address(ctx, SIGN_UPS, None if by_operator else address))
    return app, key


def managed_app(ctx: Context, token: str, app_id: str, *, even_if_deleting: bool = False) -> App:
    """The operator manages any app. An app manages itself, and may call itself `me`."""
    if is_operator(ctx, token):
        return _load(ctx, app_id, even_if_deleting=even_if_deleting)
    app = authenticate_app(ctx, token, even_if_deleting=even_if_deleting)
    if app_id not in ("me", app.id):
        raise _no_such_app()
    return app


def add_key(ctx: Context, app_id: str) -> NewAppKey:
    key, issued = new_app_key(ctx.now(), app_id)

    def attempt() -> None:
        app = _load(ctx, app_id)
        if issued in app.keys:
            return
        if len(app.keys) >= MOST_KEYS:
            raise NotNow(
                "too_many_keys",
                f"This app has {MOST_KEYS} keys already. Revoke one first.",
                f"这个应用已经有 {MOST_KEYS} 个密钥，请先撤销一个。",
            )
        app.keys.append(issued)
        ctx.store.write([app.put()])

    retrying(ctx, attempt)
    return {"id": issued.id, "key": key}


def revoke_key(ctx: Context, app: App, key_id: str) -> None:
    if key_id not in {key.id for key in app.keys}:
        raise NotFound("unknown_key", "This app has no key with that id.", "这个应用没有这个 ID 的密钥。")

    def attempt() -> None:
        latest = _load(ctx, app.id)
        kept = [key for key in latest.keys if key.id != key_id]
        if kept != latest.keys:
            latest.keys = kept
            ctx.store.write([latest.put()])

    retrying(ctx, attempt)


def change_app(ctx: Context, app_id: str, changes: Mapping[str, Any]) -> App:
    def attempt() -> App:
        app = _load(ctx, app_id).model_copy(update=changes)
        ctx.store.write([app.put()])
        return app

    return retrying(ctx, attempt)


def _load(ctx: Context, app_id: str, *, even_if_deleting: bool = False) -> App:
    app = App.find(ctx, app_key(app_id))
    if app is None or (app.deleting and not even_if_deleting):
        raise _no_such_app()
    return app


def _no_such_app() -> NotFound:
    return NotFound(
        "unknown_app", "There is no such app, or it is not yours.", "没有这个应用，或者它不属于你。"
    )
