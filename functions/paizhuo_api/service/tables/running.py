"""Running a table: the host's swaps and removals, proposals and votes, and nudges."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from paizhuo.reading import Input
from paizhuo.table import hosting, nudges
from paizhuo.table.seating import SeatNumber
from paizhuo.table.views import TableView, view_of
from paizhuo.table.votes import proposing
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import load_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.service.tables.idempotency import table_request
from paizhuo_api.service.tables.substitutes import view_from_outside


class Swap(Input):
    swap: Annotated[list[SeatNumber], Field(min_length=2, max_length=2)] = Field(
        description="Two seats, either of which may be free.", examples=[[1, 2]]
    )


class Nudge(Input):
    seat: SeatNumber | None = Field(
        default=None, description="One in `waiting_for`. Left out, everyone who owes a decision."
    )


def swap_seats(ctx: Context, caller: Caller, table_id: str, asked: Swap, key: str | None) -> TableView:
    def swap(edit: TableEdit, seat: int) -> None:
        one, other = asked.swap
        if (
            key
            or seat != edit.table.host
            or not hosting.is_repeat(edit.table, hosting.swap_of(one, other), edit.now)
        ):
            hosting.swap_seats(edit.table, seat, one, other, edit.now)

    return _change_once(ctx, caller, table_id, asked, key, swap)


def remove_player(
    ctx: Context, caller: Caller, table_id: str, number: int, player_id: str | None
) -> TableView:
    """A repeat must spare whoever has sat down there since. With `player_id` there is no doubt."""

    def remove(edit: TableEdit) -> TableView:
        table, seat = edit.table, own_seat(edit.table, caller.player_id)
        if player_id:
            is_done = table.players.get(player_id) != number
        else:
            is_done = hosting.is_repeat(table, hosting.removal_of(number), edit.now)
        if seat != table.host or not is_done:
            hosting.remove(table, seat, number, edit.now)
        return view_of(table, seat)

    return change_table(ctx, table_id, remove)


def propose(
    ctx: Context, caller: Caller, table_id: str, asked: proposing.ByPlayer, key: str | None
) -> TableView:
    def make(edit: TableEdit, seat: int) -> None:
        proposing.propose(edit.table, seat, asked, edit.now)

    return _change_once(ctx, caller, table_id, asked, key, make)


def vote(ctx: Context, caller: Caller, table_id: str, sent: proposing.Vote) -> TableView:
    def cast(edit: TableEdit) -> TableView:
        table = edit.table
        if table.is_asked_by(caller.player_id):
            proposing.withdraw_request(table, sent, edit.now)
            return view_from_outside(table)
        seat = own_seat(table, caller.player_id)
        proposing.vote(table, seat, sent, edit.now)
        return view_of(table, seat)

    return change_table(ctx, table_id, cast)


def nudge(ctx: Context, caller: Caller, table_id: str, asked: Nudge, key: str | None) -> TableView:
    def send(edit: TableEdit, seat: int) -> None:
        nudges.nudge(edit.table, seat, asked.seat, edit.now)

    return _change_once(ctx, caller, table_id, asked, key, send)


def _change_once(
    ctx: Context,
    caller: Caller,
    table_id: str,
    asked: Input,
    key: str | None,
    change: Callable[[TableEdit, int], None],
) -> TableView:
    """The request is written even if it changed nothing, so a nudge takes as long whoever was due."""

    def attempt(edit: TableEdit) -> TableView:
        seat = own_seat(edit.table, caller.player_id)
        if not request.was_made_at(ctx, table_id):
            change(edit, seat)
            edit.also += [
                request.granting(table_id, edit.now),
                load_player(ctx, caller.player_id).unchanged(),
            ]
        return view_of(edit.table, edit.table.players[caller.player_id])

    request = table_request(caller.player_id, key, asked)
    return change_table(ctx, table_id, attempt)
