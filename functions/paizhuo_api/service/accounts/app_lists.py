"""An app's own users, and the tables at which they sit."""

from typing_extensions import TypedDict

from paizhuo.game import Final
from paizhuo.table.model import Table
from paizhuo.table.views import Invite, invite_to, waiting_for
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.app_items import ANY_USER, AppUser, app_partition
from paizhuo_api.service.accounts.players import Totals, find_players
from paizhuo_api.service.context import Context
from paizhuo_api.service.paging import read_page
from paizhuo_api.service.tables.listings import Stage, listed_tables


class UserEntry(TypedDict):
    """`user` is your own id for them. `totals` is by game."""

    user: str
    player: str
    name: str
    totals: dict[str, Totals]
    created_at: Timestamp


class AppUsers(TypedDict):
    users: list[UserEntry]
    next: str | None


class AppTable(Invite):
    """`users` is by seat: your own id for each of your users, and null for anyone else.

    `challenge` is the id of the one in which it is an entry. Until that closes, `result` is null.
    """

    id: str
    code: str
    users: list[str | None]
    room: str | None
    deal: int
    waiting_for: list[int]
    created_at: Timestamp
    ended_at: Timestamp | None
    result: Final | None
    challenge: str | None


class AppTables(TypedDict):
    tables: list[AppTable]
    next: str | None


class AppResults(TypedDict):
    results: list[AppTable]
    next: str | None


def list_users(ctx: Context, app_id: str, after: str | None) -> AppUsers:
    page = read_page(ctx, AppUser, app_partition(app_id), ANY_USER, after)
    players = find_players(ctx, (each.player_id for each in page.rows))
    users: list[UserEntry] = [
        {
            "user": player.app_user or "",
            "player": player.id,
            "name": player.name,
            "totals": player.totals,
            "created_at": timestamp(player.created_at),
        }
        for _, player in sorted(players.items())
    ]
    return {"users": users, "next": page.next}


def list_tables(ctx: Context, app_id: str, stage: Stage, after: str | None) -> AppTables:
    tables, following = listed_tables(ctx, app_partition(app_id), stage, after)
    people = (seat.person for table in tables for seat in table.taken.values())
    players = find_players(ctx, (person.id for person in people if person and person.app_id == app_id))
    users = {player.id: player.app_user for player in players.values()}
    entries = [
        _entry(table, app_id, users, ctx.now()) for table in tables if users.keys() & table.players.keys()
    ]
    return {"tables": entries, "next": following}


def _entry(table: Table, app_id: str, users: dict[str, str | None], now: int) -> AppTable:
    return {
        "id": table.id,
        "code": table.code,
        **invite_to(table),
        "users": [users.get(seat.person.id) if seat and seat.person else None for seat in table.seats],
        "room": table.chat.room if table.chat and table.chat.app_id == app_id else None,
        "deal": table.deal.number,
        "waiting_for": waiting_for(table),
        "created_at": timestamp(table.created_at),
        "ended_at": timestamp(table.ended_at) if table.ended_at else None,
        "result": None if table.is_in_open_challenge(now) else table.result,
        "challenge": table.challenge.id if table.challenge else None,
    }
