"""Blocking and reporting other players."""

from paizhuo.reading import Input
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.moderation import blocking, reporting
from paizhuo_api.service.moderation.others import PlayerId
from paizhuo_api.service.paging import PageQuery

router = Router("players")


class BlockRequest(Input):
    player: PlayerId


@router.route("POST", "/v1/me/blocks", refusals=(404, 409, 429))
def block_player(call: Call, body: BlockRequest) -> blocking.NewBlock:
    """Block a player, so that quick match never seats you together. They are not told."""
    return blocking.block(call.ctx, call.caller, body.player)


@router.route("GET", "/v1/me/blocks")
def list_blocks(call: Call, query: PageQuery) -> blocking.Blocks:
    """List the players whom you have blocked."""
    return blocking.list_blocks(call.ctx, call.caller.player_id, query.after)


@router.route("DELETE", "/v1/me/blocks/{player_id}", status=204)
def unblock_player(call: Call, player_id: str) -> None:
    """Unblock a player. It is harmless to repeat."""
    blocking.unblock(call.ctx, call.caller.player_id, player_id)


@router.route("POST", "/v1/reports", status=201, refusals=(404, 409, 429))
def create_report(call: Call, body: reporting.NewReport) -> reporting.FiledReport:
    """Report a name or a message to the operator. Reporting it again gives the same report."""
    return reporting.report(call.ctx, call.caller, body)
