"""A player's open sockets: all in one item, so that a change to a table finds everyone's in one read.

Nothing is written when a socket closes, of which API Gateway does not always tell. It is struck off when a
signal finds it gone, or when its place is needed.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from paizhuo.times import is_running
from paizhuo_api.service.accounts.app_items import App, Issued, app_key
from paizhuo_api.service.accounts.players import Player, player_key, player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import TooFast, Unreadable
from paizhuo_api.service.live.tickets import TICKET_LIFE, Ticket, no_valid_ticket
from paizhuo_api.service.retry import retrying
from paizhuo_api.sockets.interface import SOCKET_LIFE, Sockets
from paizhuo_api.store.interface import Conflict, Key, Unavailable

Kind = TypeVar("Kind", bound=Document)

MOST_CONNECTIONS = 8
MOST_OPENINGS = 30
"""In a ticket's life, which is how long each must be remembered."""
HANDSHAKE_SECONDS = 30
"""API Gateway calls a socket gone until the function that let it in has returned."""


class Connection(NamedTuple):
    id: str
    opened_at: int
    credential_id: str
    """The token or app key with which it ends."""


class Connections(Document):
    player_id: str
    open: list[Connection] = []
    """Oldest first."""
    spent: dict[str, int] = {}
    """When each ticket that has been used would expire, by its serial."""

    @property
    def key(self) -> Key:
        return connections_key(self.player_id)

    def unexpired(self, now: int) -> list[Connection]:
        return [each for each in self.open if now < each.opened_at + SOCKET_LIFE]


def connections_key(player_id: str) -> Key:
    return Key(player_partition(player_id), "sockets")


def connect(ctx: Context, ticket_text: str, connection_id: str) -> None:
    """Spends a ticket on a socket."""
    ticket, sockets = Ticket.read(ticket_text), ctx.sockets
    assert sockets, "Only what holds sockets is asked to let one in."
    displaced: set[str] = set()

    def attempt() -> None:
        held, now = Connections.find(ctx, connections_key(ticket.player_id)), ctx.now()
        player = Player.find(ctx, player_key(ticket.player_id))
        credentials = _credentials(ctx, [player] if player else []).get(ticket.player_id, [])
        signer = next((each for each in credentials if ticket.is_signed_with(each.digest)), None)
        if not (player and signer):
            raise no_valid_ticket()
        held = held or Connections(player_id=player.id)
        if any(each.id == connection_id for each in held.open):
            return
        _spend(held, ticket, now)
        held.open = held.unexpired(now)
        if len(held.open) >= MOST_CONNECTIONS:
            displaced.add(_make_way(sockets, held.open))
        held.open.append(Connection(connection_id, now, signer.id))
        # A put over a stored item fails by itself once the player's deletion has taken that item.
        ctx.store.write([held.put()] if held.version else [held.put(), player.unchanged()])

    retrying(ctx, attempt)
    sockets.close(sorted(displaced))


def send_to(ctx: Context, sockets: Sockets, listeners: Collection[Connections], text: str) -> None:
    """Credentials are checked here, so no race or failure lets a socket outlive its own and still hear."""
    credentials = _credentials(
        ctx, _readable(ctx, Player, [player_key(held.player_id) for held in listeners])
    )
    now, valid, ended = ctx.now(), list[Connection](), list[str]()
    for held in listeners:
        ids = {each.id for each in credentials.get(held.player_id, [])}
        valid += (each for each in held.unexpired(now) if each.credential_id in ids)
        ended += (each.id for each in held.open if each not in valid)
    gone = sockets.send([each.id for each in valid], text)
    sockets.close(ended)
    ended += (each.id for each in valid if each.id in gone and each.opened_at + HANDSHAKE_SECONDS <= now)
    for held in listeners:
        if (kept := [each for each in held.open if each.id not in ended]) != held.open:
            held.open = kept
            with suppress(Conflict, Unavailable):  # The next signal finds the same.
                ctx.store.write([held.put()])


def listeners_among(ctx: Context, player_ids: Iterable[str]) -> list[Connections]:
    return [held for held in _readable(ctx, Connections, list(map(connections_key, player_ids))) if held.open]


def hang_up(ctx: Context, player_id: str, token_id: str | None = None) -> None:
    """Closes a player's sockets, or one token's. They are deaf already, so this is only a courtesy."""
    if ctx.sockets:
        with suppress(Unavailable):
            for held in listeners_among(ctx, [player_id]):
                ctx.sockets.close([each.id for each in held.open if token_id in (None, each.credential_id)])


def _spend(held: Connections, ticket: Ticket, now: int) -> None:
    if ticket.serial in held.spent or not is_running(ticket.expires_at, now, TICKET_LIFE):
        raise no_valid_ticket()
    held.spent = {
        serial: until for serial, until in held.spent.items() if is_running(until, now, TICKET_LIFE)
    }
    if len(held.spent) >= MOST_OPENINGS:
        wait = min(held.spent.values()) - now
        raise TooFast(
            "too_many_sockets",
            f"Too many sockets have been opened. Try again in {wait} s, and poll until then.",
            f"建立连接的次数太多，请 {wait} 秒后再试，期间可以轮询。",
            retry_after=wait,
        )
    held.spent[ticket.serial] = ticket.expires_at


def _make_way(sockets: Sockets, connections: list[Connection]) -> str:
    """Takes out the oldest that has closed, or else the oldest."""
    gone = sockets.gone([each.id for each in connections])
    leaving = next((each for each in connections if each.id in gone), connections[0])
    connections.remove(leaving)
    return leaving.id


def _credentials(ctx: Context, players: Collection[Player]) -> dict[str, list[Issued]]:
    """By player, the tokens and app keys that can act for them."""
    apps = _readable(ctx, App, [app_key(player.app_id) for player in players if player.app_id])
    keys: dict[str | None, list[Issued]] = {None: []}
    keys |= {app.id: app.keys for app in apps if not app.deleting}
    return {
        player.id: [*player.tokens, *keys[player.app_id]]
        for player in players
        if player.app_id in keys and not (player.deleting or player.suspension)
    }


def _readable(ctx: Context, kind: type[Kind], keys: list[Key]) -> list[Kind]:
    """One that a later release wrote holds up nobody else's signal."""
    found = []
    for item in ctx.store.get_many(keys) if keys else []:
        with suppress(Unreadable):
            found.append(kind.from_item(item))
    return found
