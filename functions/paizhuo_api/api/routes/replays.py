"""Finished deals, with all hands open."""

import re

from pydantic import Field

from paizhuo.reading import Input
from paizhuo.table.replay import Replay
from paizhuo_api.api.call import Call
from paizhuo_api.api.routes.history import After
from paizhuo_api.api.routing import Router
from paizhuo_api.service.replays import advice, deals, sharing

router = Router("replays")

_DEAL = "/v1/tables/{table_id}/deals/{number}"


class Question(Input):
    frame: int = Field(ge=1, le=9999, description="The index of the frame whose move is in question.")


@router.route("GET", "/v1/tables/{table_id}/deals")
def list_deals(call: Call, table_id: str, query: After) -> deals.DealPage:
    """List the scores of the finished deals whose number is above `after`, ten a page."""
    return deals.list_deals(call.ctx, call.caller, table_id, query.after)


@router.route("GET", _DEAL, gzip=True, refusals=(409,))
def get_replay(call: Call, table_id: str, number: str) -> Replay:
    """Get a finished deal move by move, with all hands open. Accept gzip: the frames are much alike."""
    return deals.read_replay(call.ctx, call.caller, table_id, _as_number(number))


@router.route("POST", f"{_DEAL}/advice", refusals=(409,))
def ask_expert(call: Call, table_id: str, number: str, body: Question) -> advice.Advice:
    """Ask what the expert would have done in place of a move. Ask again until it has an answer."""
    return advice.ask_at_table(call.ctx, call.caller, table_id, _as_number(number), body.frame, call.lang)


@router.route("GET", f"{_DEAL}/link")
def get_replay_link(call: Call, table_id: str, number: str) -> sharing.ReplayLink | None:
    """Get a deal's link, if it has one."""
    return sharing.read_link(call.ctx_with_address, call.caller, table_id, _as_number(number))


@router.route("POST", f"{_DEAL}/link", refusals=(409,))
def share_replay(call: Call, table_id: str, number: str) -> sharing.ReplayLink:
    """Get a link that shows this deal to anyone. Every player is given the same one until it is withdrawn."""
    return sharing.share(call.ctx_with_address, call.caller, table_id, _as_number(number))


@router.route("DELETE", "/v1/replays/{code}", status=204)
def withdraw_replay(call: Call, code: str) -> None:
    """Withdraw a link to a deal at one of your tables, whichever player made it."""
    sharing.withdraw(call.ctx, call.caller, code)


@router.route("GET", "/v1/replays/{code}", needs_token=False, gzip=True, refusals=(409,))
def get_shared_replay(call: Call, code: str) -> Replay:
    """Get the deal that a link leads to."""
    return sharing.read_shared(call.ctx, call.source_ip, code)


@router.route("POST", "/v1/replays/{code}/advice", needs_token=False, refusals=(403, 409))
def ask_expert_by_link(call: Call, code: str, body: Question) -> advice.Advice:
    """Ask the expert about a move of the deal that a link leads to. New questions are limited by address."""
    return advice.ask_by_link(call.ctx, call.source_ip, code, body.frame, call.lang)


def _as_number(text: str) -> int:
    """No deal has the number 0."""
    return int(text) if re.fullmatch("[0-9]+", text) else 0
