"""Getting a seat at a table, and giving it up."""

from pydantic import Field

from paizhuo.reading import Input
from paizhuo.table.seating import BotLevel, NewTable, SeatNumber
from paizhuo.table.views import Invite, InvitePreview, TableView
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.tables import lobby

router = Router("tables")


class Join(Input):
    code: str = Field(max_length=32)
    seat: SeatNumber | None = Field(default=None, description="The first free seat if left out.")
    entropy: str | None = Field(
        default=None, max_length=128, description="Any text. It is mixed into every shuffle of the table."
    )
    quick_play: bool = Field(
        default=True, description="False starts a new seat with `easy` and `forced` off."
    )


class Fill(Input):
    bot_level: BotLevel | None = Field(default=None, description="The table's own if left out.")


class LeaveQuery(Input):
    lobby_only: bool = Field(
        default=False, strict=False, description="If play has started, stay and answer 409 `already_started`."
    )


@router.route("POST", "/v1/tables", status=201, idempotency_key=True, refusals=(403, 404, 409, 429))
def create_table(call: Call, body: NewTable) -> TableView:
    """Open a table and sit at it. Play starts when its seats are full."""
    return lobby.create_table(call.ctx, call.caller, body, call.idempotency_key)


@router.route("GET", "/v1/invites/{code}", refusals=(409, 429))
def get_invite(call: Call, code: str) -> Invite:
    """Look at a table before joining it."""
    return lobby.read_invite(call.ctx, call.caller, code)


@router.route("GET", "/v1/invites/{code}/preview", needs_token=False, refusals=(429,))
def preview_invite(call: Call, code: str) -> InvitePreview:
    """Look at a table before signing up. Wrong codes are limited by address."""
    return lobby.preview_invite(call.ctx, call.source_ip, code)


@router.route("POST", "/v1/tables/join", refusals=(404, 409, 429))
def join_table(call: Call, body: Join) -> TableView:
    """Join a table by its code. Joining again is harmless, and with another free seat moves you."""
    return lobby.join_table(
        call.ctx, call.caller, body.code, body.seat, body.entropy, quick_play=body.quick_play
    )


@router.route("POST", "/v1/tables/{table_id}/bots", refusals=(403, 409, 429))
def fill_with_bots(call: Call, table_id: str, body: Fill) -> TableView:
    """Fill the empty seats with bots: as the host, or as any player from the table's `bots_from`."""
    return lobby.fill_with_bots(call.ctx, call.caller, table_id, body.bot_level)


@router.route("POST", "/v1/tables/{table_id}/leave", refusals=(403, 409))
def leave_table(call: Call, table_id: str, query: LeaveQuery) -> TableView | None:
    """Leave for good. In play, a bot takes your seat. The answer is the table as a spectator sees it."""
    return lobby.leave_table(call.ctx, call.caller, table_id, lobby_only=query.lobby_only)
