"""Leaving a club, and what admins do about its members."""

from collections.abc import Callable
from contextlib import suppress
from typing import NotRequired

from paizhuo.reading import InputDict
from paizhuo.refusal import NotNow, NotYours, Refusal
from paizhuo.table import seating
from paizhuo.table.votes.tally import close
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.deletion import delete_club
from paizhuo_api.service.clubs.club_items import (
    Club,
    Member,
    as_admin,
    check_admin,
    club_key,
    find_member,
    no_such_club,
)
from paizhuo_api.service.clubs.forgetting import ends_with, without
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, Unreadable
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.service.tables.memberships import live_memberships
from paizhuo_api.service.tables.table_items import read_tables
from paizhuo_api.store.interface import Write

MOST_ADMINS = 20


class MemberChanges(InputDict):
    """Barring removes a member too. Lifting a bar lets them join again, and does not bring them back."""

    admin: NotRequired[bool]
    barred: NotRequired[bool]


def leave_club(ctx: Context, player_id: str, club_id: str) -> None:
    """It is harmless to repeat, and so to send for a club that has gone."""

    def attempt() -> None:
        club, member = Club.find(ctx, club_key(club_id)), find_member(ctx, club_id, player_id)
        if club and (club.deleting or ends_with(club, member)):
            delete_club(ctx, club)
        elif club and member and member.status == "in":
            ctx.store.write(_put_out(ctx, club, member))

    retrying(ctx, attempt)
    _leave_lobbies(ctx, club_id, player_id)


def close_club(ctx: Context, caller: Caller, club_id: str) -> None:
    was_there = False

    def attempt() -> None:
        nonlocal was_there
        if club := Club.find(ctx, club_key(club_id)):
            check_admin(club, caller.player_id)
            was_there = True
            delete_club(ctx, club)
        elif not was_there:
            raise no_such_club()

    retrying(ctx, attempt)


def remove_member(ctx: Context, admin_id: str, club_id: str, player_id: str) -> None:
    def remove(club: Club, member: Member) -> list[Write]:
        _check_is_another(admin_id, player_id)
        return _put_out(ctx, club, member) if member.status == "in" else []

    _manage(ctx, admin_id, club_id, player_id, remove)


def change_member(ctx: Context, admin_id: str, club_id: str, player_id: str, changes: MemberChanges) -> None:
    def change(club: Club, member: Member) -> list[Write]:
        if changes.get("barred"):
            _check_is_another(admin_id, player_id)
            if member.status == "in":
                without(ctx, club, player_id)
            member.status = "barred"
        elif "barred" in changes and member.status == "barred":
            member.status = "out"
        if "admin" in changes:
            _set_admin(club, member, changes["admin"])
        return [club.put(), member.put()]

    _manage(ctx, admin_id, club_id, player_id, change)


def _manage(
    ctx: Context, admin_id: str, club_id: str, player_id: str, change: Callable[[Club, Member], list[Write]]
) -> None:
    was_admin = False

    def attempt() -> Member | None:
        nonlocal was_admin
        try:
            club = as_admin(ctx, club_id, admin_id)
        except NotYours:
            if was_admin and admin_id == player_id:
                return None  # They stood down, in a write whose reply was lost.
            raise
        was_admin = True
        member = find_member(ctx, club_id, player_id)
        if member is None:
            raise no_such_member()
        if writes := change(club, member):
            ctx.store.write(writes)
        return member

    member = retrying(ctx, attempt)
    if member and member.status != "in":
        _leave_lobbies(ctx, club_id, player_id)


def _put_out(ctx: Context, club: Club, member: Member) -> list[Write]:
    member.status = "out"
    return [without(ctx, club, member.player_id), member.put()]


def _set_admin(club: Club, member: Member, is_admin: bool) -> None:
    others = [each for each in club.admins if each != member.player_id]
    if is_admin and member.status != "in":
        raise no_such_member()
    if is_admin and len(others) >= MOST_ADMINS:
        raise NotNow(
            "too_many_admins",
            f"A club has at most {MOST_ADMINS} admins.",
            f"一个俱乐部最多有 {MOST_ADMINS} 名管理员。",
        )
    if not (is_admin or others):
        raise NotNow(
            "last_admin",
            "You are the only admin. Make someone else one first.",
            "你是唯一的管理员，请先把别人设为管理员。",
        )
    club.admins = sorted([*others, member.player_id]) if is_admin else others


def _check_is_another(admin_id: str, player_id: str) -> None:
    if admin_id == player_id:
        raise Refusal(
            "not_yourself",
            "You cannot remove or bar yourself. Leave the club instead.",
            "不能移出或拉黑自己，想离开请退出俱乐部。",
        )


def _leave_lobbies(ctx: Context, club_id: str, player_id: str) -> None:
    """A game that has begun is played to its end, since the others are in it too."""

    def leave(edit: TableEdit) -> None:
        table = edit.table
        seating.decline(table, player_id)
        if table.status == "waiting" and player_id in table.players:
            seating.leave(table, table.players[player_id], edit.now)
        if table.is_asked_by(player_id):
            close(table, "dropped", edit.now)

    table_ids = (each.table_id for each in live_memberships(ctx, player_id, {"seated", "invited", "asking"}))
    for table in filter(None, read_tables(ctx, table_ids).values()):
        if table.club == club_id and (table.status == "waiting" or table.is_asked_by(player_id)):
            with suppress(NotFound, Unreadable):
                change_table(ctx, table.id, leave)


def no_such_member() -> NotFound:
    return NotFound("unknown_member", "That player is not in this club.", "这位玩家不在俱乐部里。")
