"""Sign-in links: each gives one device a token for a player, if it is opened soon.

A link's code is its player's id and then a secret, of which only a hash is stored.
"""

import secrets
from typing import Annotated, NamedTuple

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.text import Text
from paizhuo.times import MINUTE
from paizhuo_api.service.accounts.apps import app_exists
from paizhuo_api.service.accounts.credentials import derived_token
from paizhuo_api.service.accounts.players import (
    Player,
    load_player,
    player_key,
    player_partition,
    unless_suspended,
)
from paizhuo_api.service.accounts.tokens import check_room_for_token, keep_token
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import LINK_SECRET_BYTES, digest
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key, Put

LINK_LIFE = 10 * MINUTE
MOST_LINKS = 3
"""For a player at once. The oldest makes way."""

_ID_LENGTH = 16
_FOR_ANOTHER = Text(
    "For a new one, send “link” to the bot, or choose “Add a device” in Settings on your other device.",
    "给机器人发送“网页”，或在原来设备的“设置”里点“添加设备”，可以再要一个。",
)

LinkCode = Annotated[str, Field(pattern="^[0-9a-f]{48}$", description="What follows `#/link/`, up to a `/`.")]


class LinkOwner(TypedDict):
    """The player as whom a link signs a device in."""

    id: str
    name: str


class OpenedLink(LinkOwner):
    token: str


class _Link(NamedTuple):
    digest: str
    expires_at: int
    token_digest: str | None = None
    """Set once it is spent."""


class _Links(Document):
    player_id: str
    links: list[_Link] = []
    """Oldest first."""

    @property
    def key(self) -> Key:
        return Key(player_partition(self.player_id), "links")

    def keeping(self, link: _Link) -> Put:
        others = [each for each in self.links if each.digest != link.digest]
        self.links = [*others, link][-MOST_LINKS:]
        self.expires_at = max(each.expires_at for each in self.links)
        return self.put()


def new_link(ctx: Context, player_id: str, secret: str) -> Put:
    """The write that makes the player's id and this secret a link's code."""
    return _links_of(ctx, player_id).keeping(_Link(digest(player_id + secret), ctx.now() + LINK_LIFE))


def link_for_device(ctx: Context, player_id: str) -> str:
    """A new link's code, for a player who is signed in, and so can choose which token to give up."""
    check_room_for_token(load_player(ctx, player_id))
    return issue_link(ctx, player_id, LINK_LIFE)


def issue_link(ctx: Context, player_id: str, life: int) -> str:
    """A new link's code."""
    code = player_id + secrets.token_hex(LINK_SECRET_BYTES)

    def attempt() -> None:
        player, link = unless_suspended(load_player(ctx, player_id)), _Link(digest(code), ctx.now() + life)
        ctx.store.write([_links_of(ctx, player_id).keeping(link), player.unchanged()])

    retrying(ctx, attempt)
    return code


def link_url(public_url: str, code: str, table_id: str | None = None) -> str:
    """All but the server's address is in the fragment, which a browser never sends."""
    return f"{public_url.rstrip('/')}/#/link/{code}" + (f"/{table_id}" if table_id else "")


def end_unspent_links(ctx: Context, player_id: str) -> None:
    """So that whoever had a token that is now revoked cannot come back by a link that they made with it."""

    def attempt() -> None:
        held = _links_of(ctx, player_id)
        if (spent := [link for link in held.links if link.token_digest]) != held.links:
            held.links = spent
            ctx.store.write([held.put()])

    retrying(ctx, attempt)


def read_link(ctx: Context, code: str, device: str) -> LinkOwner:
    """It spends nothing, and refuses whatever opening would."""
    player, *_ = _usable(ctx, code, device)
    return {"id": player.id, "name": player.name}


def open_link(ctx: Context, code: str, device: str) -> OpenedLink:
    """The token is derived from the code and the device's own secret, so only that device gets it again."""

    def attempt() -> OpenedLink:
        player, links, link = _usable(ctx, code, device)
        token, issued = derived_token(ctx.now(), player.app_id, f"{code} {device}")
        if link.token_digest is None:
            spent = _Link(link.digest, ctx.now() + LINK_LIFE, issued.digest)
            keep_token(ctx, player.id, issued, links.keeping(spent), makes_way=True)
        return {"id": player.id, "name": player.name, "token": token}

    return retrying(ctx, attempt)


def _usable(ctx: Context, code: str, device: str) -> tuple[Player, _Links, _Link]:
    links = _links_of(ctx, code[:_ID_LENGTH])
    link = next((each for each in links.links if each.digest == digest(code)), None)
    player = Player.find(ctx, player_key(links.player_id)) if link else None
    if not (link and player) or player.deleting or (player.app_id and not app_exists(ctx, player.app_id)):
        raise NotFound(
            "unknown_link",
            f"This link has expired. {_FOR_ANOTHER.en}",
            f"这个链接已失效。{_FOR_ANOTHER.zh}",
        )
    if link.token_digest:
        _, own = derived_token(ctx.now(), player.app_id, f"{code} {device}")
        if own.digest != link.token_digest or own.digest not in {token.digest for token in player.tokens}:
            raise NotFound(
                "link_used",
                f"This link has been used already. {_FOR_ANOTHER.en}",
                f"这个链接已经用过了。{_FOR_ANOTHER.zh}",
            )
    return unless_suspended(player), links, link


def _links_of(ctx: Context, player_id: str) -> _Links:
    empty = _Links(player_id=player_id)
    found = _Links.find(ctx, empty.key) or empty
    found.links = [link for link in found.links if link.expires_at > ctx.now()]
    return found
