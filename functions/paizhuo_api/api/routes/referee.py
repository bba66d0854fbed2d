"""The referee."""

from paizhuo.games import NORMAL, check_level
from paizhuo.referee import RefereeRequest, Verdict, judge
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.limits.expert_limits import check_offered
from paizhuo_api.service.limits.read_limits import EXPERT_HINTS, count_read

router = Router("referee")


@router.route("POST", "/v1/referee", refusals=(403,))
def ask_referee(call: Call, body: RefereeRequest) -> Verdict:
    """Judge moves from a position, without a table, and ask what a bot would do next."""
    if body.hint and body.hint.level != NORMAL:
        # The one place where an expert thinks inside a request: one move, whose work is counted.
        check_level(body.game, body.hint.level)
        check_offered(call.ctx, body.hint.level)
        count_read(call.ctx, EXPERT_HINTS, call.caller.player_id, call.caller.app_id)
    return judge(body, call.lang)
