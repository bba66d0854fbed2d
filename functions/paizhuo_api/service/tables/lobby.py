"""Getting a seat and giving it up."""

import secrets
from collections.abc import Callable

from paizhuo.reading import Input
from paizhuo.table import seating
from paizhuo.table.model import Table
from paizhuo.table.views import Invite, InvitePreview, TableView, invite_to, preview_of, view_of
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.clubs.admission import admission, with_house_rules
from paizhuo_api.service.clubs.club_items import as_member
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import DamagedTable
from paizhuo_api.service.ids import new_code, new_id
from paizhuo_api.service.limits.expert_limits import spend_on_experts
from paizhuo_api.service.limits.guesses import guess, guess_from
from paizhuo_api.service.limits.seat_limits import spend_on_seat
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.access import own_seat, viewer_seat
from paizhuo_api.service.tables.departures import give_up
from paizhuo_api.service.tables.edits import TableEdit, change_table, load_table, settled
from paizhuo_api.service.tables.idempotency import table_request
from paizhuo_api.service.tables.invites import table_id_for
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Write
from paizhuo_api.telemetry import count


def create_table(ctx: Context, caller: Caller, asked: seating.NewTable, key: str | None = None) -> TableView:
    def seat(host: Player) -> TableEdit:
        return new_table_edit(ctx, host, under_club_rules(ctx, host.id, asked))

    return grant_table(ctx, caller, asked, key, seat, "TablesCreated")


def under_club_rules(ctx: Context, player_id: str, asked: seating.NewTable) -> seating.NewTable:
    """Refuses a player who asks for a table in a club that is not theirs."""
    if asked.club is None:
        return asked
    club, _ = as_member(ctx, asked.club, player_id)
    return with_house_rules(asked, club.rules_for(asked.game))


def grant_table(
    ctx: Context,
    caller: Caller,
    asked: Input,
    key: str | None,
    seat: Callable[[Player], TableEdit],
    metric: str,
) -> TableView:
    """The table that this request got before, or else the one at which `seat` seats its player."""
    request = table_request(caller.player_id, key, asked)

    def attempt() -> Table:
        if table_id := request.earlier_table(ctx):
            return load_table(ctx, table_id)
        edit = seat(load_player(ctx, caller.player_id))
        if edit.also or key:  # Otherwise the seat was theirs already, and there is nothing to write.
            edit.also.append(request.granting(edit.table.id, edit.now))
            edit.commit()
            count(metric)
        return edit.table

    table = retrying(ctx, attempt)
    return view_of(table, viewer_seat(table, caller.player_id))


def new_table_edit(ctx: Context, host: Player, asked: seating.NewTable) -> TableEdit:
    secret = secrets.token_bytes(32)
    table = seating.open_table(
        asked, host.person, table_id=new_id(), code=new_code(), secret=secret, now=ctx.now()
    )
    edit = TableEdit(ctx, table)
    edit.also += [*spend_on_experts(ctx, table), *_beside_a_new_seat(ctx, host, table)]
    return edit


def read_invite(ctx: Context, caller: Caller, code: str) -> Invite:
    return invite_to(load_table(ctx, guess(ctx, caller, table_id_for, code)))


def preview_invite(ctx: Context, address: str, code: str) -> InvitePreview:
    return preview_of(load_table(ctx, guess_from(ctx, address, table_id_for, code)))


def join_table(
    ctx: Context,
    caller: Caller,
    code: str,
    seat: int | None = None,
    entropy: str | None = None,
    *,
    quick_play: bool = True,
) -> TableView:
    table_id = guess(ctx, caller, table_id_for, code)

    def attempt() -> Table:
        edit = settled(ctx, ctx.store.get(table_key(table_id)))
        seat_player(ctx, edit, load_player(ctx, caller.player_id), seat, entropy, quick_play=quick_play)
        edit.commit()
        return edit.table

    table = retrying(ctx, attempt)
    return view_of(table, table.players[caller.player_id])


def seat_player(
    ctx: Context,
    edit: TableEdit,
    player: Player,
    seat: int | None = None,
    entropy: str | None = None,
    *,
    quick_play: bool = True,
) -> None:
    is_new = player.id not in edit.table.players
    seating.sit(edit.table, player.person, edit.now, seat, entropy, quick_play=quick_play)
    if is_new:
        edit.also += _beside_a_new_seat(ctx, player, edit.table)


def fill_with_bots(ctx: Context, caller: Caller, table_id: str, level: str | None = None) -> TableView:
    def fill(edit: TableEdit) -> TableView:
        seat = own_seat(edit.table, caller.player_id)
        seat_bots(ctx, edit, seat, level)
        return view_of(edit.table, seat)

    return change_table(ctx, table_id, fill)


def seat_bots(ctx: Context, edit: TableEdit, asker: int, level: str | None) -> None:
    is_counted = edit.table.has_experts or edit.table.status != "waiting"
    seating.fill_with_bots(edit.table, asker, edit.now, level)
    if not is_counted:
        edit.also += spend_on_experts(ctx, edit.table)


def leave_table(ctx: Context, caller: Caller, table_id: str, *, lobby_only: bool = False) -> TableView | None:
    """None for a damaged table, of which nothing can be shown."""
    was_seated = False

    def leave(edit: TableEdit) -> TableView:
        nonlocal was_seated
        # A seat that has gone since the last attempt was given up by a write whose reply was lost.
        if caller.player_id in edit.table.players or not was_seated:
            seat = own_seat(edit.table, caller.player_id)
            seating.leave(edit.table, seat, edit.now, lobby_only=lobby_only)
        was_seated = True
        return view_of(edit.table, None)

    try:
        return change_table(ctx, table_id, leave)
    except DamagedTable:
        give_up(ctx, table_id, caller.player_id)
        return None


def _beside_a_new_seat(ctx: Context, player: Player, table: Table) -> list[Write]:
    admitted = admission(ctx, table.club, player) if table.club else []
    # The seat copies the player's name and quiet hours, so they must not change or go meanwhile.
    return [player.unchanged(), *admitted, *spend_on_seat(ctx, player, table.id)]
