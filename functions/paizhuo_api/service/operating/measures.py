"""What the operator can change. Each can be run again, and finishes whatever an earlier run left undone."""

from contextlib import suppress
from functools import partial

from paizhuo.refusal import NotNow
from paizhuo.table import seating
from paizhuo.table.deals import end_table
from paizhuo.table.votes import tally
from paizhuo.text import Text
from paizhuo.times import DAY
from paizhuo_api.service.accounts.app_items import App, app_key
from paizhuo_api.service.accounts.credentials import Credential, credential_key
from paizhuo_api.service.accounts.links import issue_link
from paizhuo_api.service.accounts.names import is_among, stand_in_name
from paizhuo_api.service.accounts.players import Player, Suspension, find_players
from paizhuo_api.service.clubs.club_items import Club, load_club
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, Unreadable
from paizhuo_api.service.moderation.items import Report, report_key
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.departures import forget_at
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.service.tables.memberships import ANY_MEMBERSHIP, Membership, stage_prefix
from paizhuo_api.store.interface import Put

WAY_BACK_LIFE = DAY
MOST_SUSPENDED = 1000
"""Of one app's users. Every request of that app reads their ids."""
MOST_REMOVED_NAMES = 20

_CLUB = Text("Club", "俱乐部")


def suspend(ctx: Context, player_id: str, reason: str | None) -> list[str]:
    """The player leaves every live table, so that nobody waits for them. Returns the ids of those."""

    def attempt() -> None:
        player = existing_player(ctx, player_id)
        was = player.suspension or Suspension(since=ctx.now())
        player.suspension = Suspension(since=was.since, reason=was.reason if reason is None else reason)
        ctx.store.write(_marked_everywhere(ctx, player))

    retrying(ctx, attempt)
    live = Membership.find_all(ctx, existing_player(ctx, player_id).key.partition, stage_prefix("live"))
    return [each.table_id for each in list(live) if _withdraw_from(ctx, each.table_id, player_id)]


def reinstate(ctx: Context, player_id: str) -> None:
    """Their tokens work again. The seats that they had stay with the bots."""

    def attempt() -> None:
        player = existing_player(ctx, player_id)
        if player.suspension:
            player.suspension = None
            ctx.store.write(_marked_everywhere(ctx, player))

    retrying(ctx, attempt)


def remove_name(ctx: Context, player_id: str, name: str | None = None) -> Player:
    """Takes the present name, or an earlier one, off the player and all their tables, ended ones too."""

    def attempt() -> Player:
        player = existing_player(ctx, player_id)
        stand_in, removed = stand_in_name(player.id, player.lang), name or player.name
        if removed != stand_in and not is_among(removed, player.removed_names):
            player.removed_names = [*player.removed_names, removed][-MOST_REMOVED_NAMES:]
        if is_among(player.name, player.removed_names):
            player.name = stand_in
        ctx.store.write([player.put()])
        return player

    player = retrying(ctx, attempt)
    for membership in list(Membership.find_all(ctx, player.key.partition, ANY_MEMBERSHIP)):
        with suppress(NotFound, Unreadable):  # Nobody is shown a table that has expired or cannot be read.
            change_table(ctx, membership.table_id, partial(_rename_at, ctx, player_id))
    return player


def remove_club_name(ctx: Context, club_id: str) -> Club:
    def attempt() -> Club:
        club = load_club(ctx, club_id)
        club.name = f"{_CLUB.say(club.lang)} {club.id[:4]}"
        ctx.store.write([club.put()])
        return club

    return retrying(ctx, attempt)


def close_table(ctx: Context, table_id: str) -> None:
    """It is abandoned, and so counts for nobody who is still at it."""

    def close(edit: TableEdit) -> None:
        if edit.table.live:
            end_table(edit.table, None, edit.now)

    change_table(ctx, table_id, close)


def close_report(ctx: Context, report_id: str) -> None:
    def attempt() -> None:
        report = existing_report(ctx, report_id)
        if report.closed_at is None:
            report.closed_at = ctx.now()
            ctx.store.write([report.put()])

    retrying(ctx, attempt)


def way_back_in(ctx: Context, player_id: str) -> str:
    """The code of a link for one use. A recovery code would stay good in the operator's hands too."""
    return issue_link(ctx, existing_player(ctx, player_id).id, WAY_BACK_LIFE)


def existing_player(ctx: Context, player_id: str) -> Player:
    if player := find_players(ctx, [player_id]).get(player_id):
        return player
    raise NotFound("unknown_player", "No player has that id.", "没有这个 ID 的玩家。")


def existing_report(ctx: Context, report_id: str) -> Report:
    if report := Report.find(ctx, report_key(report_id)):
        return report
    raise NotFound("unknown_report", "No report has that id.", "没有这个 ID 的举报。")


def _marked_everywhere(ctx: Context, player: Player) -> list[Put]:
    """With whatever a request reads to know its caller. A new token rewrites the player, so none escapes."""
    is_suspended = player.suspension is not None
    credentials = Credential.find_many(ctx, [credential_key(token.digest) for token in player.tokens])
    writes = [
        player.put(),
        *(each.model_copy(update={"suspended": is_suspended}).put() for each in credentials),
    ]
    if app := App.find(ctx, app_key(player.app_id)) if player.app_id else None:
        app.suspended = [each for each in app.suspended if each != player.id] + [player.id] * is_suspended
        if len(app.suspended) > MOST_SUSPENDED:
            raise NotNow(
                "too_many_suspended",
                f"{MOST_SUSPENDED} of this app's users are suspended already. Reinstate one first.",
                f"这个应用已有 {MOST_SUSPENDED} 个用户被停用，请先恢复一个。",
            )
        writes.append(app.put())
    return writes


def _withdraw_from(ctx: Context, table_id: str, player_id: str) -> bool:
    """Says whether they had a seat there."""

    def withdraw(edit: TableEdit) -> bool:
        table, seat = edit.table, edit.table.players.get(player_id)
        seating.decline(table, player_id)
        if table.is_asked_by(player_id):
            tally.close(table, "dropped", edit.now)
        if table.live and seat is not None:
            seating.leave(table, seat, edit.now)
        return seat is not None and player_id not in table.players

    try:
        return change_table(ctx, table_id, withdraw)
    except NotFound:
        return False
    except Unreadable:
        forget_at(ctx, table_id, player_id)
        return True


def _rename_at(ctx: Context, player_id: str, edit: TableEdit) -> None:
    table, player = edit.table, existing_player(ctx, player_id)
    seating.update_person(table, player.person)
    table.awaited = {
        seat: player.person if who.id == player.id else who for seat, who in table.awaited.items()
    }
    edit.also.append(player.unchanged())
