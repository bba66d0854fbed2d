"""Opening a challenge, and entering one."""

import secrets

from pydantic import Field

from paizhuo.games import load_game
from paizhuo.placeholders import GameOptions
from paizhuo.reading import Input
from paizhuo.refusal import NotNow
from paizhuo.table.clock import LONGEST_TURN
from paizhuo.table.entries import open_entry, shared_deal
from paizhuo.table.model import InChallenge, Person
from paizhuo.table.seating import ClubId
from paizhuo.table.views import TableView, view_of
from paizhuo.times import DAY
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player, load_player, player_partition
from paizhuo_api.service.challenges.items import (
    MOST_ENTRIES,
    PAR,
    Challenge,
    ChallengeCode,
    ChallengeLink,
    Entry,
    code_key,
    entry_key,
    link_key,
    load_challenge,
    no_such_challenge,
)
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.admission import admission
from paizhuo_api.service.clubs.club_items import Club, as_member
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import code_as_meant, new_code, new_id
from paizhuo_api.service.limits.allowances import NEW_TABLES, spend
from paizhuo_api.service.limits.expert_limits import spend_on_experts
from paizhuo_api.service.limits.guesses import guess
from paizhuo_api.service.limits.seat_limits import spend_on_seat
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.edits import TableEdit, settled
from paizhuo_api.service.tables.idempotency import table_request
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Write


class NewChallenge(Input):
    game: str = Field(max_length=64, examples=["shengji"])
    options: GameOptions = {}
    club: ClubId | None = Field(
        default=None,
        description="Only its members enter, its rules are the defaults, and points count there.",
    )
    open_seconds: int = Field(default=DAY, ge=1, le=LONGEST_TURN, description="How long until it closes.")


def create_challenge(ctx: Context, caller: Caller, asked: NewChallenge, key: str | None = None) -> Challenge:
    request = table_request(caller.player_id, key, asked)

    def attempt() -> Challenge:
        if challenge_id := request.earlier_table(ctx):
            return load_challenge(ctx, challenge_id)
        host = load_player(ctx, caller.player_id)
        club = as_member(ctx, asked.club, host.id)[0] if asked.club else None
        challenge = new_challenge(ctx, asked, club, host)
        par = opening_edit(ctx, challenge, host)
        par.also.append(request.granting(challenge.id, par.now))
        par.commit()
        return challenge

    return retrying(ctx, attempt)


def new_challenge(
    ctx: Context, asked: NewChallenge, club: Club | None, host: Player | None, closes_at: int | None = None
) -> Challenge:
    now, usual = ctx.now(), club.rules_for(asked.game).options if club else {}
    secret, draw = secrets.token_bytes(32), int.from_bytes(secrets.token_bytes(4))
    closes_at = closes_at or now + asked.open_seconds
    return Challenge(
        id=f"{now:08x}{new_id()}",
        code=new_code(),
        deal=shared_deal(load_game(asked.game), asked.options, usual, secret, draw),
        created_at=now,
        closes_at=closes_at,
        host_id=host.id if host else None,
        club_id=club.id if club else None,
        expires_at=closes_at + ctx.settings.retention_days * DAY,
    )


def opening_edit(ctx: Context, challenge: Challenge, host: Player | None) -> TableEdit:
    """The table at which par is played, with all that opens the challenge beside it."""
    # However soon the challenge closes, par is played out.
    edit = _new_entry_table(ctx, challenge, PAR, None, challenge.closes_at + DAY)
    owners = [club_partition(challenge.club_id)] if challenge.club_id else []
    if host:
        owners.append(player_partition(host.id))
        edit.also += [*_admission(ctx, challenge, host), *spend(ctx, NEW_TABLES, host.id, host.app_id)]
    beside = [
        ChallengeCode(code=challenge.code, challenge_id=challenge.id, expires_at=challenge.expires_at),
        *(_new_link(challenge, owner) for owner in owners),
    ]
    edit.also += [challenge.saved(), *(each.put() for each in beside)]
    return edit


def challenge_for(ctx: Context, typed: str) -> Challenge:
    if code := ChallengeCode.find(ctx, code_key(code_as_meant(typed))):
        return load_challenge(ctx, code.challenge_id)
    raise NotFound(
        "unknown_code",
        "No challenge has that code. Check it with whoever sent it.",
        "没有这个邀请码对应的同牌赛，请向发给你的人核对。",
    )


def enter(ctx: Context, caller: Caller, code: str) -> TableView:
    challenge_id = guess(ctx, caller, challenge_for, code).id

    def attempt() -> TableView:
        edit = entry_edit(ctx, load_challenge(ctx, challenge_id), load_player(ctx, caller.player_id))
        edit.commit()
        return view_of(edit.table, edit.table.players.get(caller.player_id))

    return retrying(ctx, attempt)


def entry_edit(ctx: Context, challenge: Challenge, player: Player) -> TableEdit:
    """The table that the player has, even if they left it. If they have none, a new one with its `also`."""
    own = player_partition(player.id)
    link = ChallengeLink.find(ctx, link_key(own, challenge.id)) or _new_link(challenge, own)
    if link.entry:
        entry = Entry.find(ctx, entry_key(challenge.id, link.entry))
        if entry is None:
            raise no_such_challenge()
        return settled(ctx, ctx.store.get(table_key(entry.table_id)))
    admitted = _admission(ctx, challenge, player)
    _check_open(challenge, ctx.now())
    challenge.size = link.entry = challenge.size + 1
    edit = _new_entry_table(ctx, challenge, link.entry, player.person, challenge.closes_at)
    edit.also += [challenge.saved(), link.put(), *admitted, *spend_on_seat(ctx, player, edit.table.id)]
    return edit


def _new_entry_table(
    ctx: Context, challenge: Challenge, number: int, person: Person | None, ends_at: int
) -> TableEdit:
    part = InChallenge(id=challenge.id, entry=number, seat=challenge.deal.seat, ends_at=ends_at)
    edit = TableEdit(
        ctx, open_entry(challenge.deal, part, person, table_id=new_id(), code=new_code(), now=ctx.now())
    )
    entry = Entry(
        challenge_id=challenge.id,
        number=number,
        player_id=person.id if person else None,
        table_id=edit.table.id,
        expires_at=challenge.expires_at,
    )
    edit.also += [entry.put(), *spend_on_experts(ctx, edit.table)]
    return edit


def _new_link(challenge: Challenge, partition: str) -> ChallengeLink:
    return ChallengeLink(partition=partition, challenge_id=challenge.id, expires_at=challenge.expires_at)


def _admission(ctx: Context, challenge: Challenge, player: Player) -> list[Write]:
    return [player.unchanged(), *(admission(ctx, challenge.club_id, player) if challenge.club_id else ())]


def _check_open(challenge: Challenge, now: int) -> None:
    if challenge.is_closed(now):
        raise NotNow("challenge_closed", "This challenge has closed.", "这场同牌赛已经截止了。")
    if challenge.is_full:
        raise NotNow(
            "challenge_full",
            f"This challenge is full: it has {MOST_ENTRIES} entries.",
            f"这场同牌赛已满 {MOST_ENTRIES} 人。",
        )
