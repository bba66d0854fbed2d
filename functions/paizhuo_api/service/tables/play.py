"""At the table: looking, acting, asking for a hint and giving standing orders."""

from paizhuo.placeholders import TableEvent
from paizhuo.table import answers
from paizhuo.table.orders import Orders
from paizhuo.table.views import TableView, view_of
from paizhuo.text import Lang
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import load_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.access import own_seat, viewer_seat
from paizhuo_api.service.tables.edits import TableEdit, change_table, load_table, log_faults
from paizhuo_api.service.tables.history import events_after


class Played(TableView):
    """The table after an action, with the events since it. Past 500, fetch the rest from /events."""

    events: list[TableEvent]


def look(ctx: Context, caller: Caller, table_id: str) -> TableView:
    table = load_table(ctx, table_id)
    return view_of(table, viewer_seat(table, caller.player_id))


def act(ctx: Context, caller: Caller, table_id: str, sent: answers.Answer) -> Played:
    def play_once(edit: TableEdit) -> Played:
        table, seat = edit.table, own_seat(edit.table, caller.player_id)
        receipt = answers.receipt_for(table, seat, sent) or answers.answer(table, seat, sent, edit.now)
        return {**view_of(table, seat), "events": events_after(ctx, table, seat, receipt.cursor)}

    return change_table(ctx, table_id, play_once)


def hint(ctx: Context, caller: Caller, table_id: str, lang: Lang | None = "en") -> answers.Answer:
    """With no `lang`, the reason is in the player's own."""
    table = load_table(ctx, table_id)
    seat = own_seat(table, caller.player_id)
    answer = answers.hint(table, seat, lang or load_player(ctx, caller.player_id).lang)
    log_faults(table)
    return answer


def read_orders(ctx: Context, caller: Caller, table_id: str) -> Orders:
    table = load_table(ctx, table_id)
    return table.taken[own_seat(table, caller.player_id)].orders


def change_orders(ctx: Context, caller: Caller, table_id: str, changes: Orders) -> Orders:
    def change(edit: TableEdit) -> Orders:
        seat = own_seat(edit.table, caller.player_id)
        answers.change_orders(edit.table, seat, changes, edit.now)
        return edit.table.taken[seat].orders

    return change_table(ctx, table_id, change)
