"""Who gets into a club and to its tables, and the rules that those tables start from."""

from paizhuo.games import load_game
from paizhuo.refusal import NotNow, NotYours
from paizhuo.table.seating import NewTable
from paizhuo_api.service.accounts.players import Player, player_partition
from paizhuo_api.service.clubs.club_items import (
    ANY_CLUB,
    Club,
    ClubLink,
    HouseRules,
    Member,
    find_club,
    find_member,
    member_key,
    not_a_member,
)
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Write

MOST_MEMBERS = 1000
MOST_CLUBS = 50
"""For one player."""


def enrolment(ctx: Context, club: Club, player: Player) -> list[Write]:
    """The writes that make the player a member, or check that they still are one. They change `club`.

    They must go beside `player.unchanged()`.
    """
    member = find_member(ctx, club.id, player.id)
    if member and member.status == "in":
        return [member.unchanged()]
    if member and member.status == "barred":
        raise barred()
    _check_room(ctx, club, player)
    club.size, club.admins = club.size + 1, club.admins or [player.id]
    if member:
        member.status = "in"
        return [club.put(), member.put()]
    member = Member(club_id=club.id, player_id=player.id, joined_at=ctx.now())
    link = ClubLink(partition=player_partition(player.id), club_id=club.id)
    return [club.put(), member.put_first(), link.put()]


def admission(ctx: Context, club_id: str, player: Player) -> list[Write]:
    """The writes that go with a seat at a club's table. A closed club's tables are like any other.

    Whoever sits at a chat room's table joins its club. If there is no place for them, they play uncounted.
    """
    member = find_member(ctx, club_id, player.id)
    if member and member.status == "in":
        return [member.unchanged()]
    club = find_club(ctx, club_id)
    if club and not club.room:
        raise not_a_member()
    try:
        return enrolment(ctx, club, player) if club else []
    except NotNow:
        return []


def is_welcome(ctx: Context, club: Club, player_id: str) -> bool:
    """Whether they would be given a seat at its tables."""
    member = find_member(ctx, club.id, player_id)
    status = member.status if member else "out"
    return status == "in" or (status == "out" and club.room is not None)


def check_welcome(ctx: Context, club_id: str, player_id: str) -> None:
    """For a substitute, whom asking must not make a member of a room's club."""
    club = find_club(ctx, club_id)
    if club and not is_welcome(ctx, club, player_id):
        raise barred() if club.room else not_a_member()


def with_house_rules(asked: NewTable, rules: HouseRules) -> NewTable:
    """They fill in whatever the host has left out."""
    usual = {"clock": rules.clock or asked.clock, "hints": rules.hints}
    filled = {name: value for name, value in usual.items() if name not in asked.model_fields_set}
    filled["options"] = load_game(asked.game).forms.options.over(rules.options, asked.options)
    if "easy" not in asked.orders.model_fields_set:
        filled["orders"] = asked.orders.model_copy(update={"easy": rules.quick_play})
    return asked.model_copy(update=filled)


def club_ids_of(ctx: Context, player_id: str) -> list[str]:
    """Those of which they are a member now."""
    links = ClubLink.find_all(ctx, player_partition(player_id), ANY_CLUB)
    members = Member.find_many(ctx, [member_key(link.club_id, player_id) for link in links])
    return sorted(member.club_id for member in members if member.status == "in")


def barred() -> NotYours:
    return NotYours(
        "barred",
        "An admin has barred you from this club and its tables.",
        "管理员已禁止你加入这个俱乐部和它的牌桌。",
    )


def _check_room(ctx: Context, club: Club, player: Player) -> None:
    if club.size >= MOST_MEMBERS:
        raise NotNow(
            "club_full",
            f"This club is full: it has {MOST_MEMBERS} members.",
            f"这个俱乐部已满 {MOST_MEMBERS} 人。",
        )
    if len(club_ids_of(ctx, player.id)) >= MOST_CLUBS:
        raise NotNow(
            "too_many_clubs",
            f"You are in {MOST_CLUBS} clubs already. Leave one first.",
            f"你已经加入了 {MOST_CLUBS} 个俱乐部，请先退出一个。",
        )
