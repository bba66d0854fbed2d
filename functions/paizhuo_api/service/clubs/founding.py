"""Starting a club, joining one by its code, and changing what it keeps."""

from collections.abc import Mapping
from typing import NotRequired

from pydantic import Field

from paizhuo.games import load_game
from paizhuo.placeholders import GameOptions
from paizhuo.reading import Input, InputDict
from paizhuo.table.clock import Clock
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.names import Name
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.accounts.profiles import TimeZone
from paizhuo_api.service.clubs.admission import enrolment
from paizhuo_api.service.clubs.club_items import (
    Club,
    ClubCode,
    HouseRules,
    as_admin,
    code_key,
    find_club,
    load_club,
)
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import code_as_meant, new_code, new_id
from paizhuo_api.service.limits.allowances import NEW_CLUBS, spend
from paizhuo_api.service.limits.guesses import guess
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.idempotency import table_request
from paizhuo_api.store.interface import Check, Delete, Put


class NewClub(Input):
    name: Name
    time_zone: TimeZone | None = Field(default=None, description="Its months follow it. Yours if left out.")


class NewHouseRules(Input):
    options: GameOptions = {}
    clock: Clock | None = None
    quick_play: bool = Field(default=False, description="Whether every seat starts on `easy`.")
    hints: bool = True


class ClubChanges(InputDict):
    """`rules` is by game. Each that you send replaces that game's, and null clears them."""

    name: NotRequired[Name]
    time_zone: NotRequired[TimeZone]
    rules: NotRequired[dict[str, NewHouseRules | None]]


def create_club(ctx: Context, caller: Caller, asked: NewClub, key: str | None = None) -> Club:
    request = table_request(caller.player_id, key, asked)

    def attempt() -> Club:
        if club_id := request.earlier_table(ctx):
            return load_club(ctx, club_id)
        founder = load_player(ctx, caller.player_id)
        club, code = new_club(ctx, founder, asked.name, asked.time_zone)
        counted = [request.granting(club.id, ctx.now()), *spend(ctx, NEW_CLUBS, founder.id, founder.app_id)]
        ctx.store.write([*enrolment(ctx, club, founder), code, founder.unchanged(), *counted])
        return club

    return retrying(ctx, attempt)


def new_club(ctx: Context, founder: Player, name: str, time_zone: str | None = None) -> tuple[Club, Put]:
    """A club with no members yet, and the write of its code."""
    club = Club(
        id=new_id(),
        name=name,
        code=new_code(),
        created_at=ctx.now(),
        lang=founder.lang,
        time_zone=time_zone or founder.time_zone,
    )
    return club, ClubCode(code=club.code, club_id=club.id).put()


def club_for(ctx: Context, typed: str) -> Club:
    code = ClubCode.find(ctx, code_key(code_as_meant(typed)))
    if code and (club := find_club(ctx, code.club_id)):
        return club
    raise NotFound(
        "unknown_code",
        "No club has that code. It may have been changed: ask a member for the new link.",
        "没有这个邀请码对应的俱乐部。邀请码可能换过了，请向成员索取新的链接。",
    )


def join_club(ctx: Context, caller: Caller, code: str) -> Club:
    guess(ctx, caller, club_for, code)

    def attempt() -> Club:
        club, player = club_for(ctx, code), load_player(ctx, caller.player_id)
        writes = enrolment(ctx, club, player)
        if not all(isinstance(write, Check) for write in writes):
            ctx.store.write([*writes, player.unchanged()])
        return club

    return retrying(ctx, attempt)


def change_club(ctx: Context, caller: Caller, club_id: str, changes: ClubChanges) -> Club:
    def attempt() -> Club:
        club = as_admin(ctx, club_id, caller.player_id)
        club.name, club.time_zone = changes.get("name", club.name), changes.get("time_zone", club.time_zone)
        save_rules(club, changes.get("rules", {}))
        ctx.store.write([club.put()])
        return club

    return retrying(ctx, attempt)


def save_rules(club: Club, by_game: Mapping[str, NewHouseRules | None]) -> None:
    rules = dict(club.rules)
    for game_id, asked in by_game.items():
        load_game(game_id).read_options(asked.options if asked else {})
        rules[game_id] = HouseRules(**dict(asked or ()))
    club.rules = {game_id: each for game_id, each in rules.items() if each != HouseRules()}


def replace_code(ctx: Context, caller: Caller, club_id: str) -> Club:
    code = new_code()

    def attempt() -> Club:
        club = as_admin(ctx, club_id, caller.player_id)
        if club.code != code:
            old, club.code = club.code, code
            ctx.store.write([club.put(), Delete(code_key(old)), ClubCode(code=code, club_id=club.id).put()])
        return club

    return retrying(ctx, attempt)
