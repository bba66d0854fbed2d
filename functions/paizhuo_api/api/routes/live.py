"""Live play."""

from typing_extensions import TypedDict

from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.live.tickets import socket_url

router = Router("play")


class LiveAddress(TypedDict):
    """A WebSocket address that opens once, within a minute.

    The socket sends the JSON text `{"type": "changed", "table": ID}` when there is news for you at a table.
    """

    url: str


@router.route("POST", "/v1/me/live")
def create_live_address(call: Call) -> LiveAddress:
    """Get the address of a WebSocket that says when any of your tables has changed."""
    return {"url": socket_url(call.ctx_with_address, call.caller.player_id, call.token)}
