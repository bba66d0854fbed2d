"""Players, as they are stored."""

from collections.abc import Iterable
from typing import Annotated

from typing_extensions import TypedDict

from paizhuo.refusal import NotNow
from paizhuo.stored import Stored, as_accepted
from paizhuo.table.clock import QuietHours
from paizhuo.table.model import Person
from paizhuo.text import Lang
from paizhuo_api.service.accounts.app_items import Issued
from paizhuo_api.service.accounts.credentials import no_valid_token, suspended
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.store.interface import Key


class Totals(TypedDict):
    """A player's finished tables in one game."""

    tables: int
    wins: int
    score: int


class Suspension(Stored):
    since: int
    reason: str = ""


class Player(Document):
    id: str
    name: str
    created_at: int
    lang: Lang = "en"
    time_zone: str = "UTC"
    quiet_hours: Annotated[QuietHours | None, as_accepted(QuietHours)] = None
    totals: dict[str, Totals] = {}
    app_id: str | None = None
    app_user: str | None = None
    """The app's own id for this player."""
    bot: bool = False
    tokens: list[Issued] = []
    """Oldest first."""
    suspension: Suspension | None = None
    """It is also marked on their credentials and with their app, so that no request need read this."""
    removed_names: list[str] = []
    """Those that the operator has taken away, and that they cannot have again."""
    deleting: bool = False
    """Their deletion has begun, so they take no new seat."""

    @property
    def key(self) -> Key:
        return player_key(self.id)

    @property
    def person(self) -> Person:
        quiet = self.quiet_hours.in_zone(self.time_zone) if self.quiet_hours else None
        return Person(self.id, self.name, quiet, self.app_id, self.bot)


def player_partition(player_id: str) -> str:
    """Everything stored here is deleted with the player."""
    return f"player#{player_id}"


def player_key(player_id: str) -> Key:
    return Key(player_partition(player_id), "player")


def load_player(ctx: Context, player_id: str) -> Player:
    player = Player.find(ctx, player_key(player_id))
    if player is None:
        raise no_valid_token()
    return unless_being_deleted(player)


def find_players(ctx: Context, player_ids: Iterable[str]) -> dict[str, Player]:
    """By id, those who have not been deleted."""
    players = Player.find_many(ctx, list(map(player_key, player_ids)))
    return {player.id: player for player in players if not player.deleting}


def names_of(ctx: Context, player_ids: Iterable[str]) -> dict[str, str]:
    return {player_id: player.name for player_id, player in find_players(ctx, player_ids).items()}


def unless_suspended(player: Player) -> Player:
    if player.suspension:
        raise suspended()
    return player


def unless_being_deleted(player: Player) -> Player:
    if player.deleting:
        raise NotNow(
            "being_deleted",
            "This player is partly deleted. Send DELETE /v1/me again to finish.",
            "这个玩家的注销还没有完成，请再次发送 DELETE /v1/me。",
        )
    return player
