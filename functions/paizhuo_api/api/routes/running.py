"""Running a table: seats in the lobby, proposals and votes, and nudges."""

from pydantic import Field

from paizhuo.reading import Input, read
from paizhuo.table.seating import SeatNumber
from paizhuo.table.views import TableView
from paizhuo.table.votes.proposing import NewProposal, ProposeSubstitute, Vote
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts.apps import find_or_make_user
from paizhuo_api.service.tables import running, substitutes

router = Router("running")


class RemovalQuery(Input):
    player: str | None = Field(
        default=None,
        max_length=64,
        description="Remove only this player, and nobody who has the seat instead.",
    )


class _InPath(Input):
    seat: SeatNumber = Field(strict=False)


@router.route("POST", "/v1/tables/{table_id}/seats", idempotency_key=True, refusals=(403, 409))
def swap_seats(call: Call, table_id: str, body: running.Swap) -> TableView:
    """As the host, swap two seats in the lobby. Without a key, the same body within a minute is a repeat."""
    return running.swap_seats(call.ctx, call.caller, table_id, body, call.idempotency_key)


@router.route("DELETE", "/v1/tables/{table_id}/seats/{seat}", refusals=(403, 409))
def remove_player(call: Call, table_id: str, seat: str, query: RemovalQuery) -> TableView:
    """As the host, free a seat in the lobby. Its player cannot join this table again."""
    return running.remove_player(
        call.ctx, call.caller, table_id, read(_InPath, {"seat": seat}).seat, query.player
    )


@router.route("POST", "/v1/tables/{table_id}/proposals", idempotency_key=True, refusals=(403, 409, 429))
def make_proposal(call: Call, table_id: str, body: NewProposal) -> TableView:
    """Propose something, or ask for a seat as a substitute. It passes when everyone attending agrees."""
    ctx, caller = call.ctx, call.caller
    if not isinstance(body, ProposeSubstitute):
        return running.propose(ctx, caller, table_id, body, call.idempotency_key)
    if caller.app_id and call.user_id:  # On any other route of a table, the user has been made already.
        find_or_make_user(ctx, caller.app_id, call.user_id, None, call.lang)
    return substitutes.ask(ctx, caller, table_id, body, call.idempotency_key)


@router.route("POST", "/v1/tables/{table_id}/votes", refusals=(403, 409))
def cast_vote(call: Call, table_id: str, body: Vote) -> TableView:
    """Agree to the open proposal, or refuse it. Repeating a vote is harmless."""
    return running.vote(call.ctx, call.caller, table_id, body)


@router.route("GET", "/v1/invites/{code}/seat", etag=True, refusals=(429,))
def get_seat_request(call: Call, code: str) -> substitutes.SeatRequest:
    """See which seats you may ask for as a substitute, and where your request stands."""
    return substitutes.read_request(call.ctx, call.caller, code)


@router.route("POST", "/v1/tables/{table_id}/nudges", idempotency_key=True, refusals=(403, 409))
def nudge_player(call: Call, table_id: str, body: running.Nudge) -> TableView:
    """Nudge whoever is due. They are told once for each decision, and not in their quiet hours."""
    return running.nudge(call.ctx, call.caller, table_id, body, call.idempotency_key)
