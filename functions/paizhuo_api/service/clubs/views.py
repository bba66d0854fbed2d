"""A club as its members are sent it: the club itself, its members and its live tables."""

from typing import Any

from typing_extensions import TypedDict

from paizhuo.games import GAME_IDS, load_game
from paizhuo.placeholders import GameOptions
from paizhuo.table.views import ClockView, Invite, invite_to
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.players import names_of
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.admission import club_ids_of
from paizhuo_api.service.clubs.club_items import ANY_MEMBER, Club, Member, club_key
from paizhuo_api.service.clubs.standing_items import month_of
from paizhuo_api.service.context import Context
from paizhuo_api.service.paging import read_page
from paizhuo_api.service.tables.listings import listed_tables


class HouseRulesView(TypedDict):
    """`options` has every option, and `chosen` those that were saved. `clock` is null if none was."""

    options: GameOptions
    chosen: dict[str, Any]
    clock: ClockView | None
    quick_play: bool
    hints: bool


class ClubEntry(TypedDict):
    """`members` is their number, and `admin` says whether you are one. `room` marks a chat room's club."""

    id: str
    name: str
    code: str
    members: int
    admin: bool
    room: bool


class ClubView(ClubEntry):
    """Anyone who has `code` can join. `rules` is by game. `month` is the present one, in `time_zone`."""

    time_zone: str
    rules: dict[str, HouseRulesView]
    created_at: Timestamp
    month: str


class MyClubs(TypedDict):
    """All of them, by name: a player's clubs always fit on one page."""

    clubs: list[ClubEntry]


class ClubPreview(TypedDict):
    """What a club's code shows to someone who has not joined."""

    name: str
    members: int


class MemberEntry(TypedDict):
    player: str
    name: str
    admin: bool
    barred: bool
    joined_at: Timestamp


class Members(TypedDict):
    """Only admins are sent those who are barred."""

    members: list[MemberEntry]
    next: str | None


class ClubTable(Invite):
    """Join a waiting table with its `code`. `seat` is yours, if you have one."""

    id: str
    code: str | None
    seat: int | None
    deal: int
    created_at: Timestamp


class ClubTables(TypedDict):
    tables: list[ClubTable]
    next: str | None


def view_of_club(ctx: Context, club: Club, player_id: str) -> ClubView:
    return {
        **_entry(club, player_id),
        "time_zone": club.time_zone,
        "rules": {game_id: _rules_view(club, game_id) for game_id in GAME_IDS if game_id in club.rules},
        "created_at": timestamp(club.created_at),
        "month": month_of(club, ctx.now()),
    }


def clubs_of(ctx: Context, player_id: str) -> list[Club]:
    clubs = Club.find_many(ctx, [club_key(each) for each in club_ids_of(ctx, player_id)])
    return sorted((club for club in clubs if not club.deleting), key=lambda club: (club.name, club.id))


def list_clubs(ctx: Context, player_id: str) -> MyClubs:
    return {"clubs": [_entry(club, player_id) for club in clubs_of(ctx, player_id)]}


def list_members(ctx: Context, club: Club, viewer_id: str, after: str | None) -> Members:
    page = read_page(ctx, Member, club_partition(club.id), ANY_MEMBER, after)
    shown = ("in", "barred") if viewer_id in club.admins else ("in",)
    members = [member for member in page.rows if member.status in shown]
    names = names_of(ctx, (member.player_id for member in members))
    entries: list[MemberEntry] = [
        {
            "player": member.player_id,
            "name": names[member.player_id],
            "admin": member.player_id in club.admins,
            "barred": member.status == "barred",
            "joined_at": timestamp(member.joined_at),
        }
        for member in members
        if member.player_id in names
    ]
    return {"members": entries, "next": page.next}


def list_tables(ctx: Context, club: Club, viewer_id: str, after: str | None) -> ClubTables:
    tables, following = listed_tables(ctx, club_partition(club.id), "live", after)
    entries: list[ClubTable] = [
        {
            "id": table.id,
            "code": table.code if table.status == "waiting" else None,
            **invite_to(table),
            "seat": table.players.get(viewer_id),
            "deal": table.deal.number,
            "created_at": timestamp(table.created_at),
        }
        for table in tables
    ]
    return {"tables": entries, "next": following}


def _entry(club: Club, player_id: str) -> ClubEntry:
    return {
        "id": club.id,
        "name": club.name,
        "code": club.code,
        "members": club.size,
        "admin": player_id in club.admins,
        "room": club.room is not None,
    }


def _rules_view(club: Club, game_id: str) -> HouseRulesView:
    rules = club.rules_for(game_id)
    clock = rules.clock
    return {
        "options": load_game(game_id).read_options(rules.options).model_dump(mode="json"),
        "chosen": rules.options,
        "clock": {"turn_seconds": clock.turn_seconds, "bank_seconds": clock.bank_seconds} if clock else None,
        "quick_play": rules.quick_play,
        "hints": rules.hints,
    }
