"""Playing at a table."""

from paizhuo.table.answers import Answer
from paizhuo.table.orders import Orders
from paizhuo.table.views import TableView
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.tables import play

router = Router("play")


@router.route("GET", "/v1/tables/{table_id}", etag=True)
def get_table(call: Call, table_id: str) -> TableView:
    """Get the table as you may see it."""
    return play.look(call.ctx, call.caller, table_id)


@router.route("POST", "/v1/tables/{table_id}/actions", refusals=(403, 409))
def post_action(call: Call, table_id: str, body: Answer) -> play.Played:
    """Answer your decision. Repeating any of your last eight answers is harmless."""
    return play.act(call.ctx, call.caller, table_id, body)


@router.route("GET", "/v1/tables/{table_id}/hint", refusals=(403, 409))
def get_hint(call: Call, table_id: str) -> Answer:
    """Get the bot's answer to your decision, ready to post, with a reason."""
    return play.hint(call.ctx, call.caller, table_id, call.lang if call.header("accept-language") else None)


@router.route("GET", "/v1/tables/{table_id}/orders", refusals=(403,))
def get_orders(call: Call, table_id: str) -> Orders:
    """Get your standing orders."""
    return play.read_orders(call.ctx, call.caller, table_id)


@router.route("PATCH", "/v1/tables/{table_id}/orders", refusals=(403, 409))
def change_orders(call: Call, table_id: str, body: Orders) -> Orders:
    """Change the standing orders that you send, and keep the rest. They act at once on an open decision."""
    return play.change_orders(call.ctx, call.caller, table_id, body)
