"""Sign-in links: each gives one device a token for an app's user, if it is opened soon.

A link's code is its player's id and then a secret, of which only a hash is stored.
"""

from typing import Annotated, NamedTuple

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.times import MINUTE
from paizhuo_api.service.accounts.apps import app_caller, app_exists
from paizhuo_api.service.accounts.credentials import Caller, derived_token
from paizhuo_api.service.accounts.players import Player, player_key, player_partition
from paizhuo_api.service.accounts.tokens import keep_token
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import digest
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key, Put

LINK_LIFE = 10 * MINUTE
MOST_LINKS = 3
"""For a player at once. The oldest makes way."""

_ID_LENGTH = 16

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
        self.links, self.expires_at = [*others, link][-MOST_LINKS:], link.expires_at
        return self.put()


def new_link(ctx: Context, player_id: str, secret: str) -> Put:
    """The write that makes the player's id and this secret a link's code."""
    return _links_of(ctx, player_id).keeping(_Link(digest(player_id + secret), ctx.now() + LINK_LIFE))


def read_link(ctx: Context, code: str, device: str) -> LinkOwner:
    """It spends nothing, and refuses whatever opening would."""
    player, *_ = _usable(ctx, code, device)
    return {"id": player.id, "name": player.name}


def open_link(ctx: Context, code: str, device: str) -> OpenedLink:
    """The token is derived from the code and the device's own secret, so only that device gets it again."""

    def attempt() -> OpenedLink:
        player, caller, links, link = _usable(ctx, code, device)
        token, issued = derived_token(ctx.now(), caller.app_id, f"{code} {device}")
        if link.token_digest is None:
            spent = _Link(link.digest, ctx.now() + LINK_LIFE, issued.digest)
            keep_token(ctx, caller, issued, links.keeping(spent))
        return {"id": player.id, "name": player.name, "token": token}

    return retrying(ctx, attempt)


def _usable(ctx: Context, code: str, device: str) -> tuple[Player, Caller, _Links, _Link]:
    links = _links_of(ctx, code[:_ID_LENGTH])
    link = next((each for each in links.links if each.digest == digest(code)), None)
    player = Player.find(ctx, player_key(links.player_id)) if link else None
    if not (link and player and player.app_id) or player.deleting or not app_exists(ctx, player.app_id):
        raise NotFound(
            "unknown_link",
            "This link has expired. For a new one, send “link” to the bot.",
            "这个链接已失效。给机器人发送“网页”，可以再要一个。",
        )
    if link.token_digest:
        _, own = derived_token(ctx.now(), player.app_id, f"{code} {device}")
        if own.digest != link.token_digest or own.digest not in {token.digest for token in player.tokens}:
            raise NotFound(
                "link_used",
                "This link has been used already. For a new one, send “link” to the bot.",
                "这个链接已经用过了。给机器人发送“网页”，可以再要一个。",
            )
    return player, app_caller(player.app_id, player.app_user or ""), links, link


def _links_of(ctx: Context, player_id: str) -> _Links:
    empty = _Links(player_id=player_id)
    found = _Links.find(ctx, empty.key) or empty
    found.links = [link for link in found.links if link.expires_at > ctx.now()]
    return found
