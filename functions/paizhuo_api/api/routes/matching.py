"""Tables without an invite: quick match and rematch."""

from paizhuo.table.views import TableView
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.chat.rooms import keep_in_room
from paizhuo_api.service.tables.matching import QuickMatch, quick_match
from paizhuo_api.service.tables.rematch import decline, rematch

router = Router("tables")


@router.route("POST", "/v1/tables/match", idempotency_key=True, refusals=(403, 404, 409, 429))
def match_table(call: Call, body: QuickMatch) -> TableView:
    """Take a seat among strangers. While that table is waiting, asking again gives the same one."""
    return quick_match(call.ctx, call.caller, body, call.idempotency_key)


@router.route("POST", "/v1/tables/{table_id}/rematch", refusals=(403, 409, 429))
def rematch_table(call: Call, table_id: str) -> TableView:
    """Open or join the next table after one that has ended. Everyone who asks gets the same."""
    return rematch(call.ctx, call.caller, table_id, keep_in_room)


@router.route("DELETE", "/v1/me/invitations/{code}", status=204)
def decline_invitation(call: Call, code: str) -> None:
    """Decline a rematch, so that it stops waiting for you. You can still join it with its code."""
    decline(call.ctx, call.caller, code)
