"""What a player's download says of each kind of item. None leaves out one that leads to nothing any more."""

from base64 import b64encode
from typing import Any

from paizhuo.table.views import view_of
from paizhuo.times import timestamp
from paizhuo_api.service.accounts.players import Player, names_of
from paizhuo_api.service.accounts.recovery import RecoveryCode
from paizhuo_api.service.challenges.items import Challenge, ChallengeLink, Entry, challenge_key, entry_key
from paizhuo_api.service.clubs.club_items import ClubLink, find_club, find_member
from paizhuo_api.service.clubs.standing_items import Played, Result, Standing
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.allowances import Allowance
from paizhuo_api.service.live.connections import Connections
from paizhuo_api.service.moderation.items import Block, Report, ReportLink, report_key
from paizhuo_api.service.notices.subscribing import list_subscriptions
from paizhuo_api.service.tables.memberships import Membership
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.service.talk.items import Said, Talk, TalkLink, find_audio
from paizhuo_api.service.talk.reading import find_message
from paizhuo_api.store.interface import Item

Data = dict[str, Any]


def player(_: Context, item: Item) -> Data:
    held = Player.from_item(item)
    suspension = held.suspension
    return {
        **held.model_dump(include={"id", "name", "lang", "time_zone", "quiet_hours", "totals", "bot"}),
        "created_at": timestamp(held.created_at),
        "app": held.app_id,
        "user": held.app_user,
        "tokens": [
            {"id": each.id, "name": each.name, "created_at": timestamp(each.created_at)}
            for each in held.tokens
        ],
        "suspension": {"since": timestamp(suspension.since), "reason": suspension.reason}
        if suspension
        else None,
        "removed_names": held.removed_names,
    }


def recovery_code(_: Context, item: Item) -> Data:
    return {"created_at": timestamp(RecoveryCode.from_item(item).created_at)}


def table(ctx: Context, item: Item) -> Data | None:
    """The table as its player is sent it. Its moves belong to the table, and `events` leads to them."""
    membership = Membership.from_item(item)
    stored = ctx.store.get(table_key(membership.table_id))
    if stored is None:
        return None
    at = table_from(stored)
    data: Data = {
        "id": at.id,
        "game": at.game_id,
        "role": membership.role,
        "created_at": timestamp(at.created_at),
    }
    if (number := at.players.get(membership.player_id)) is None:
        return data
    seat = at.taken[number]
    return data | {
        "table": view_of(at, number),
        "orders": seat.orders.model_dump(mode="json"),
        "entropy": seat.entropy,
        "events": f"/v1/tables/{at.id}/events",
    }


def message(ctx: Context, item: Item) -> Data | None:
    said = Said.from_item(item)
    if (found := find_message(ctx, said.table_id, said.seq)) is None:
        return None
    audio = find_audio(ctx, found)
    return {
        "table": found.table_id,
        "seq": found.seq,
        "at": timestamp(found.at),
        **found.words.model_dump(),
        "audio_base64": b64encode(audio).decode() if audio else None,
    }


def talk_settings(ctx: Context, item: Item) -> Data | None:
    """Someone who has only been muted has none, and must not learn of it."""
    link = TalkLink.from_item(item)
    own = Talk.at(ctx, link.table_id).of(link.player_id)
    if not (own.read or own.agrees or own.muted):
        return None
    return {"table": link.table_id, "read": own.read, "agreed": own.agrees, "muted": own.muted}


def club(ctx: Context, item: Item) -> Data | None:
    link = ClubLink.from_item(item)
    found, member = find_club(ctx, link.club_id), find_member(ctx, link.club_id, _player_id(item))
    if not (found and member):
        return None
    return {
        "id": found.id,
        "name": found.name,
        "status": member.status,
        "admin": member.player_id in found.admins,
        "joined_at": timestamp(member.joined_at),
    }


def standing(_: Context, item: Item) -> Data:
    held = Standing.from_item(item)
    figures = held.model_dump(
        include={"game", "period", "rated", "tables", "wins", "score", "challenge_points"}
    )
    return {"club": held.club_id, "rating": held.rating.shown, **figures}


def result(ctx: Context, item: Item) -> Data:
    played = Played.from_item(item)
    found = Result.find(ctx, played.result_key)
    own = [seat for seat in found.seats if seat.player_id == played.player_id] if found else []
    return {
        "club": played.club_id,
        "table": played.table_id,
        "game": played.game,
        "ended_at": timestamp(played.ended_at),
        "rating": played.rating,
        **(own[0].model_dump(include={"left", "won", "score", "rating_change"}) if own else {}),
    }


def challenge(ctx: Context, item: Item) -> Data | None:
    link = ChallengeLink.from_item(item)
    if (found := Challenge.find(ctx, challenge_key(link.challenge_id))) is None:
        return None
    entry = Entry.find(ctx, entry_key(found.id, link.entry)) if link.entry else None
    return {
        "id": found.id,
        "game": found.deal.game_id,
        "host": found.host_id == _player_id(item),
        "table": entry.table_id if entry else None,
        "score": entry.score if entry else None,
    }


def block(ctx: Context, item: Item) -> Data:
    made = Block.from_item(item)
    name = names_of(ctx, [made.other_id]).get(made.other_id)
    return {"player": made.other_id, "name": name, "created_at": timestamp(made.created_at)}


def report(ctx: Context, item: Item) -> Data | None:
    if (filed := Report.find(ctx, report_key(ReportLink.from_item(item).report_id))) is None:
        return None
    return {
        "id": filed.id,
        "created_at": timestamp(filed.created_at),
        "player": filed.player_id,
        "name": filed.name,
        "table": filed.table_id,
        "message": filed.message.text if filed.message else None,
        "note": filed.note,
        "closed": filed.closed_at is not None,
    }


def subscriptions(ctx: Context, item: Item) -> Data:
    return dict(list_subscriptions(ctx, item.key.partition))


def sockets(_: Context, item: Item) -> Data:
    held = Connections.from_item(item).open
    return {"open": [{"token": each.credential_id, "opened_at": timestamp(each.opened_at)} for each in held]}


def allowance(_: Context, item: Item) -> Data:
    held = Allowance.from_item(item)
    return {"limit": held.limit.rpartition("#")[2], "full_at": timestamp(held.full_at // 1000)}


def passing(_: Context, item: Item) -> Data:
    """Of what is kept only for a short while, to know a repeat or to send it on."""
    return {"expires_at": timestamp(item.expires_at) if item.expires_at else None}


def _player_id(item: Item) -> str:
    return item.key.partition.partition("#")[2]
