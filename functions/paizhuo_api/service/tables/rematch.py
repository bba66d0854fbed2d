"""Rematch: an ended table leads everyone who asks to the same new one."""

from collections.abc import Callable

from paizhuo.games import NORMAL
from paizhuo.refusal import NotNow
from paizhuo.table import seating
from paizhuo.table.codec import FORMAT, copy_of, encode_table
from paizhuo.table.model import Table
from paizhuo.table.orders import NewTableOrders
from paizhuo.table.views import TableView, view_of
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player, load_player, player_key
from paizhuo_api.service.clubs.admission import is_welcome
from paizhuo_api.service.clubs.club_items import find_club
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import code_as_meant
from paizhuo_api.service.limits.expert_limits import spend_on_experts
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.edits import TableEdit, change_table, no_such_table, settled
from paizhuo_api.service.tables.lobby import new_table_edit, seat_player
from paizhuo_api.service.tables.memberships import live_memberships
from paizhuo_api.service.tables.table_items import read_tables, table_key
from paizhuo_api.service.talk.edits import carried_over
from paizhuo_api.store.interface import Put

CarryOver = Callable[[Context, Table, TableEdit], None]
"""Gives the new table what the layers above keep with the ended one, such as its chat room."""


def rematch(ctx: Context, caller: Caller, table_id: str, carry_over: CarryOver) -> TableView:
    def attempt() -> Table:
        _, edit = rematch_edit(ctx, caller.player_id, table_id, carry_over)
        edit.commit()
        return edit.table

    table = retrying(ctx, attempt)
    return view_of(table, table.players[caller.player_id])


def rematch_edit(
    ctx: Context, player_id: str, table_id: str, carry_over: CarryOver
) -> tuple[Table | None, TableEdit]:
    """The next table as it was, if there was one, and an edit of it with the player seated."""
    item = ctx.store.get(table_key(table_id))
    if item is None:
        raise no_such_table()
    ended = settled(ctx, item).table
    seat = own_seat(ended, player_id)
    if ended.live:
        raise not_over()
    player = load_player(ctx, player_id)
    if edit := _next_table(ctx, ended):
        before = copy_of(edit.table)
        is_free = player.id not in before.players and before.seats[seat] is None
        seat_player(ctx, edit, player, seat if is_free else None)
        return before, edit
    edit = _table_like(ctx, ended, player)
    carry_over(ctx, ended, edit)
    edit.also += carried_over(ctx, ended, edit.table)
    ended.next_table = edit.table.id
    linked = item._replace(version=item.version + 1, format=FORMAT, body=encode_table(ended))
    edit.also.append(Put(linked))
    return None, edit


def decline(ctx: Context, caller: Caller, code: str) -> None:
    """It is harmless to repeat, and says nothing of a code that the player was not invited with."""
    invited_to = [each.table_id for each in live_memberships(ctx, caller.player_id, {"invited"})]
    for table in filter(None, read_tables(ctx, invited_to).values()):
        if table.code == code_as_meant(code):
            change_table(ctx, table.id, lambda edit: seating.decline(edit.table, caller.player_id))


def not_over() -> NotNow:
    return NotNow(
        "table_not_over", "Ask for a rematch once this table has ended.", "这桌结束后才能再来一局。"
    )


def _next_table(ctx: Context, ended: Table) -> TableEdit | None:
    """A rematch that was abandoned before its first deal makes way for another."""
    if ended.next_table is None:
        return None
    edit = settled(ctx, ctx.store.get(table_key(ended.next_table)))
    return edit if edit.table.live or edit.table.deal.number else None


def _table_like(ctx: Context, ended: Table, host: Player) -> TableEdit:
    club = find_club(ctx, ended.club) if ended.club else None
    asked = seating.NewTable(
        game=ended.game_id,
        options=ended.all_options,
        seat=ended.players[host.id],
        public=ended.public,
        hints=ended.hints,
        bot_level=ended.bot_level if ended.has_experts else NORMAL,
        clock=ended.clock,
        orders=NewTableOrders(**ended.orders.model_dump()),
        club=club.id if club else None,
    )
    edit = new_table_edit(ctx, host, asked)
    others = ctx.store.get_many([player_key(each) for each in ended.players if each != host.id])
    invited = [
        player for player in map(Player.from_item, others) if not (player.deleting or player.suspension)
    ]
    # The seat of one who has left the club is free for another member.
    free = {ended.players[each.id] for each in invited if club and not is_welcome(ctx, club, each.id)}
    invited = [player for player in invited if ended.players[player.id] not in free]
    edit.table.awaited = dict(sorted((ended.players[player.id], player.person) for player in invited))
    edit.also += [player.unchanged() for player in invited]
    # A deleted or suspended player would be waited for in vain, so a bot takes that seat too.
    unmanned = [seat for seat in ended.taken if seat not in {asked.seat, *edit.table.awaited, *free}]
    seating.seat_bots(edit.table, unmanned, edit.now)
    edit.also += spend_on_experts(ctx, edit.table)
    return edit
