"""Clubs and their members, as they are stored, and who may do what in one."""

from typing import Annotated, Any, Literal

from paizhuo.games import load_game
from paizhuo.refusal import NotYours
from paizhuo.stored import Stored, as_accepted
from paizhuo.table.clock import Clock
from paizhuo.text import Lang
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NewerFormat, NotFound
from paizhuo_api.store.interface import Key

ANY_MEMBER = "member#"
ANY_CLUB = "club#"


class HouseRules(Stored):
    """What a club's tables of one game have, unless their host says otherwise."""

    options: dict[str, Any] = {}
    """Only those that were chosen, so that the others go on following from them."""
    clock: Annotated[Clock | None, as_accepted(Clock)] = None
    quick_play: bool = False
    hints: bool = True


class Club(Document):
    """Joining and leaving rewrite it. Results do not, so they never wait for each other."""

    id: str
    name: str
    code: str
    created_at: int
    lang: Lang = "en"
    time_zone: str = "UTC"
    rules: dict[str, HouseRules] = {}
    size: int = 0
    """How many members it has."""
    admins: list[str] = []
    """There is one as long as there is a member."""
    app_id: str | None = None
    room: str | None = None
    """The app's chat room whose club this is."""
    deleting: bool = False

    @property
    def key(self) -> Key:
        return club_key(self.id)

    def rules_for(self, game_id: str) -> HouseRules:
        rules = self.rules.get(game_id) or HouseRules()
        if rules.options and not rules.options.keys() <= load_game(game_id).forms.options.model_fields.keys():
            raise NewerFormat
        return rules


class Member(Document):
    """It stays when they go, as their results do, until the player or the club is deleted.

    Whatever is written for a player in a club is checked against it, so nothing is left behind either.
    """

    club_id: str
    player_id: str
    joined_at: int
    """When they first did."""
    status: Literal["in", "out", "barred"] = "in"

    @property
    def key(self) -> Key:
        return member_key(self.club_id, self.player_id)


class ClubLink(Document):
    """Leads to a club from a player who is or was a member, or from the app whose room it is."""

    partition: str
    club_id: str

    @property
    def key(self) -> Key:
        return Key(self.partition, ANY_CLUB + self.club_id)


class ClubCode(Document):
    code: str
    club_id: str

    @property
    def key(self) -> Key:
        return code_key(self.code)


def club_key(club_id: str) -> Key:
    return Key(club_partition(club_id), "club")


def member_key(club_id: str, player_id: str) -> Key:
    return Key(club_partition(club_id), ANY_MEMBER + player_id)


def code_key(code: str) -> Key:
    return Key(f"invite#{code}", "club")


def find_club(ctx: Context, club_id: str) -> Club | None:
    club = Club.find(ctx, club_key(club_id))
    return None if club is None or club.deleting else club


def load_club(ctx: Context, club_id: str) -> Club:
    if club := find_club(ctx, club_id):
        return club
    raise no_such_club()


def find_member(ctx: Context, club_id: str, player_id: str) -> Member | None:
    """Whatever their status."""
    return Member.find(ctx, member_key(club_id, player_id))


def as_member(ctx: Context, club_id: str, player_id: str) -> tuple[Club, Member]:
    club, member = load_club(ctx, club_id), find_member(ctx, club_id, player_id)
    if member is None or member.status != "in":
        raise not_a_member()
    return club, member


def as_admin(ctx: Context, club_id: str, player_id: str) -> Club:
    club = load_club(ctx, club_id)
    check_admin(club, player_id)
    return club


def check_admin(club: Club, player_id: str) -> None:
    if player_id not in club.admins:
        raise NotYours("admin_only", "Only the club's admins can do that.", "只有俱乐部的管理员可以这样做。")


def no_such_club() -> NotFound:
    return NotFound(
        "unknown_club", "There is no such club. It may have been closed.", "没有这个俱乐部，可能已经解散了。"
    )


def not_a_member() -> NotYours:
    return NotYours(
        "not_a_member",
        "This is for the club's members. Ask one of them for the club's link.",
        "这里只对俱乐部成员开放，请向成员索取俱乐部的邀请链接。",
    )
