"""Asking for a seat at a table that is in play, and seeing where that stands."""

from typing_extensions import TypedDict

from paizhuo.table.model import Table
from paizhuo.table.views import ProposalView, TableView, proposal_view, view_of
from paizhuo.table.votes.proposing import ProposeSubstitute, ask_for_seat
from paizhuo.table.votes.substitutes import seats_open_to
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.clubs.admission import check_welcome
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.guesses import guess
from paizhuo_api.service.limits.seat_limits import spend_on_seat
from paizhuo_api.service.tables.edits import TableEdit, change_table, load_table
from paizhuo_api.service.tables.idempotency import table_request
from paizhuo_api.service.tables.invites import table_id_for, unknown_code


class SeatRequest(TypedDict):
    """Where you stand with a table. `seat` is yours, if you have one. `open_seats` are those you may ask for.

    `proposal` is your own request, open or not, until it passes or there is another proposal.
    """

    table: str
    seat: int | None
    open_seats: list[int]
    removed: bool
    proposal: ProposalView | None


def read_request(ctx: Context, caller: Caller, code: str) -> SeatRequest:
    table, player_id = load_table(ctx, guess(ctx, caller, table_id_for, code)), caller.player_id
    return {
        "table": table.id,
        "seat": table.players.get(player_id),
        "open_seats": seats_open_to(table, player_id),
        "removed": player_id in table.removed,
        "proposal": proposal_view(table.proposal) if table.is_asked_by(player_id) else None,
    }


def ask(ctx: Context, caller: Caller, table_id: str, asked: ProposeSubstitute, key: str | None) -> TableView:
    def code_of_this_table(ctx: Context, code: str) -> None:
        if table_id_for(ctx, code) != table_id:
            raise unknown_code()

    def attempt(edit: TableEdit) -> TableView:
        table = edit.table
        if not request.was_made_at(ctx, table.id):
            is_new = ask_as(ctx, edit, load_player(ctx, caller.player_id), asked.seat)
            edit.also += [request.granting(table.id, edit.now)] if is_new else []
        seat = table.players.get(caller.player_id)
        return view_from_outside(table) if seat is None else view_of(table, seat)

    guess(ctx, caller, code_of_this_table, asked.code)
    request = table_request(caller.player_id, key, asked)
    return change_table(ctx, table_id, attempt)


def ask_as(ctx: Context, edit: TableEdit, player: Player, seat: int | None) -> bool:
    """Says whether the request is new. It counts as a seat from now, since others' acts may pass it."""
    table = edit.table
    if not ask_for_seat(table, player.person, seat, edit.now):
        return False
    if table.club:
        check_welcome(ctx, table.club, player.id)
    edit.also += [player.unchanged(), *spend_on_seat(ctx, player, table.id)]
    return True


def view_from_outside(table: Table) -> TableView:
    """An invite code alone shows nothing of a private table's play."""
    view = view_of(table, None)
    if table.public:
        return view
    return {**view, "state": None, "last_result": None, "last_working": None, "waiting_for": [], "nudged": []}
