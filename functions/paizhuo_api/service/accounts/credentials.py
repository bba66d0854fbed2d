"""Tokens and app keys: 256 random bits, of which only a hash is stored.

An app's keys, and its users' tokens, also spell out the app's id, so that one store call can check both.
"""

import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import NamedTuple

from paizhuo.refusal import NotYours
from paizhuo_api.service.accounts.app_items import App, Issued, app_key, app_player_id
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import Unauthenticated
from paizhuo_api.service.ids import digest, new_id
from paizhuo_api.store.interface import Key

_PLAYER_TOKEN, _USER_TOKEN, _APP_KEY = "pz_", "pzu_", "pza_"
_NAMES_AN_APP = re.compile(f"(?:{_USER_TOKEN}|{_APP_KEY})([0-9a-f]{{16}})_")

_NO_TOKEN = "app"
"""The token id of a user for whom their app acts."""


class Caller(NamedTuple):
    player_id: str
    token_id: str
    app_id: str | None = None
    """The app whose user this is."""
    suspended: bool = False

    @property
    def is_app(self) -> bool:
        """Whether the app itself is acting for the player."""
        return self.token_id == _NO_TOKEN


class Credential(Document):
    """All that a request needs to know of its caller, so that it costs one read."""

    digest: str
    id: str
    player_id: str
    suspended: bool = False

    @property
    def key(self) -> Key:
        return credential_key(self.digest)


def new_token(now: int, app_id: str | None = None, name: str | None = None) -> tuple[str, Issued]:
    return _issue(_token_prefix(app_id), now, name)


def derived_token(now: int, app_id: str | None, seed: str) -> tuple[str, Issued]:
    """The same token for the same secret seed, so that it can be given again without being stored."""
    bits = urlsafe_b64encode(sha256(f"token {seed}".encode()).digest()).decode().rstrip("=")
    return _issue(_token_prefix(app_id), now, None, bits)


def new_app_key(now: int, app_id: str) -> tuple[str, Issued]:
    return _issue(f"{_APP_KEY}{app_id}_", now, None)


def credential_for(player_id: str, token: Issued) -> Credential:
    return Credential(digest=token.digest, id=token.id, player_id=player_id)


def credential_key(token_digest: str) -> Key:
    return Key(f"token#{token_digest}", "token")


def app_named_in(token: str) -> str | None:
    """The app that a key or a user's token claims to be of. Nothing is checked."""
    named = _NAMES_AN_APP.match(token)
    return named[1] if named else None


def app_caller(app_id: str, user_id: str | int) -> Caller:
    return Caller(app_player_id(app_id, user_id), _NO_TOKEN, app_id)


def authenticate(ctx: Context, token: str, user_id: str | None = None) -> Caller:
    """The holder of a token, or the user whom the holder of an app key names. It costs one store call."""
    if token.startswith(_APP_KEY):
        app = authenticate_app(ctx, token)
        if user_id is None:
            raise NotYours(
                "user_needed",
                "An app key acts for a user here. Name them in the header `Paizhuo-User: ID`.",
                "应用密钥在这里要代表某个用户，请在请求头 `Paizhuo-User: ID` 中指明。",
            )
        caller = app_caller(app.id, user_id)
        return caller._replace(suspended=True) if caller.player_id in app.suspended else caller
    caller = _token_holder(ctx, token)
    if user_id is not None and caller.player_id != app_player_id(caller.app_id or "", user_id):
        raise NotYours(
            "app_key_needed",
            "Only an app key can act for another user. Leave out the header `Paizhuo-User`.",
            "只有应用密钥才能代表其他用户，请去掉请求头 `Paizhuo-User`。",
        )
    return caller


def authenticate_app(ctx: Context, key: str, *, even_if_deleting: bool = False) -> App:
    if not key.startswith(_APP_KEY):
        _token_holder(ctx, key)
        raise NotYours(
            "app_key_needed",
            "This needs an app key, not a player's token.",
            "这里需要应用密钥，不能用玩家的令牌。",
        )
    app_id = app_named_in(key)
    app = App.find(ctx, app_key(app_id)) if app_id else None
    if app and digest(key) in {each.digest for each in app.keys} and (even_if_deleting or not app.deleting):
        return app
    raise no_valid_app_key()


def is_operator(ctx: Context, token: str) -> bool:
    """Digests are compared, so that not even the key's length shows in the time taken."""
    key = ctx.settings.operator_key.strip()
    return bool(key) and secrets.compare_digest(digest(token), digest(key))


def no_valid_token() -> Unauthenticated:
    return Unauthenticated(
        "invalid_token",
        "Send a valid token in the header `Authorization: Bearer TOKEN`. POST /v1/players gives one.",
        "请在请求头 `Authorization: Bearer TOKEN` 中带上有效的令牌。POST /v1/players 可以领取。",
    )


def suspended() -> NotYours:
    return NotYours(
        "suspended",
        "This account has been suspended. Ask whoever runs this server about it.",
        "这个账号已被停用，如有疑问请联系服务器的管理员。",
    )


def no_valid_app_key() -> Unauthenticated:
    return Unauthenticated(
        "invalid_token",
        "This app key is wrong or has been revoked, or its app has been deleted.",
        "应用密钥不正确、已被撤销，或者应用已被删除。",
    )


def _token_prefix(app_id: str | None) -> str:
    return f"{_USER_TOKEN}{app_id}_" if app_id else _PLAYER_TOKEN


def _issue(prefix: str, now: int, name: str | None, bits: str | None = None) -> tuple[str, Issued]:
    secret = prefix + (bits or secrets.token_urlsafe(32))
    return secret, Issued(new_id(), digest(secret), now, name)


def _token_holder(ctx: Context, token: str) -> Caller:
    key, app_id = credential_key(digest(token)), app_named_in(token)
    if app_id:
        found = {item.key: item for item in ctx.store.get_many([key, app_key(app_id)])}
        app = found.get(app_key(app_id))
        item = found.get(key) if app and not App.from_item(app).deleting else None
    else:
        item = ctx.store.get(key) if token else None
    if item is None:
        raise no_valid_token()
    credential = Credential.from_item(item)
    return Caller(credential.player_id, credential.id, app_id, credential.suspended)
