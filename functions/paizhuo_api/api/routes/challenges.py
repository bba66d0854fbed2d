"""Challenges (同牌赛), and a club's daily one."""

import re

from pydantic import Field

from paizhuo.reading import Input
from paizhuo.table.views import TableView
from paizhuo_api.api.call import Call
from paizhuo_api.api.routes.replays import Question
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.challenges import comparing, daily, entering, views
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import as_member
from paizhuo_api.service.limits.guesses import guess_from
from paizhuo_api.service.paging import PageQuery
from paizhuo_api.service.replays import advice

router = Router("challenges")

_ENTRY = "/v1/challenges/{challenge_id}/entries/{number}"
_DAILY = "/v1/clubs/{club_id}/daily"


class JoinChallenge(Input):
    code: str = Field(max_length=32)


class RankingQuery(Input):
    after: str = Field(default="0", pattern="^[0-9]{1,6}$", description="The `next` of the page before.")


@router.route("POST", "/v1/challenges", status=201, idempotency_key=True, refusals=(403, 404, 409, 429))
def create_challenge(call: Call, body: entering.NewChallenge) -> views.ChallengeInvite:
    """Open a challenge: one deal, which everyone plays in the same seat. This does not enter you."""
    return views.invite_to(
        call.ctx, entering.create_challenge(call.ctx, call.caller, body, call.idempotency_key)
    )


@router.route("GET", "/v1/invites/{code}/challenge", needs_token=False, refusals=(429,))
def preview_challenge(call: Call, code: str) -> views.ChallengeInvite:
    """Look at a challenge before entering it. Wrong codes are limited by address."""
    return views.invite_to(call.ctx, guess_from(call.ctx, call.source_ip, entering.challenge_for, code))


@router.route("POST", "/v1/challenges/join", refusals=(403, 404, 409, 429))
def join_challenge(call: Call, body: JoinChallenge) -> TableView:
    """Enter a challenge by its code. You get the same table each time, even after leaving it."""
    return entering.enter(call.ctx, call.caller, body.code)


@router.route("GET", "/v1/challenges/{challenge_id}", etag=True)
def get_challenge(call: Call, challenge_id: str, query: RankingQuery) -> views.ChallengeView:
    """Get a challenge with a page of its ranking, as its host, an entrant or a member of its club."""
    return views.read_challenge(call.ctx, call.caller.player_id, challenge_id, call.lang, int(query.after))


@router.route("GET", _ENTRY, gzip=True, refusals=(409,))
def get_entry_replay(call: Call, challenge_id: str, number: str) -> comparing.EntryReplay:
    """Get an entry's replay, once you have finished or the challenge has closed. Entry 0 is the expert's."""
    return comparing.read_entry(call.ctx, call.caller.player_id, challenge_id, _as_number(number))


@router.route("POST", f"{_ENTRY}/advice", refusals=(403, 409))
def ask_expert_at_entry(call: Call, challenge_id: str, number: str, body: Question) -> advice.Advice:
    """Ask the expert about a move of an entry's replay. Ask again until it has an answer."""
    table = comparing.entry_table(call.ctx, call.caller.player_id, challenge_id, _as_number(number))
    return advice.ask_as_player(call.ctx, call.caller, table, table.deal.number, body.frame, call.lang)


@router.route("GET", "/v1/me/challenges", etag=True)
def list_my_challenges(call: Call, query: PageQuery) -> views.ChallengePage:
    """List the challenges that you have opened or entered, newest first."""
    player_id = call.caller.player_id
    return views.list_challenges(call.ctx, player_partition(player_id), player_id, query.after)


@router.route("GET", "/v1/clubs/{club_id}/challenges", etag=True, refusals=(403,))
def list_club_challenges(call: Call, club_id: str, query: PageQuery) -> views.ChallengePage:
    """List a club's challenges, newest first."""
    as_member(call.ctx, club_id, call.caller.player_id)
    return views.list_challenges(call.ctx, club_partition(club_id), call.caller.player_id, query.after)


@router.route("GET", _DAILY, refusals=(403,))
def get_daily_challenge(call: Call, club_id: str) -> daily.DailyView | None:
    """Get the settings of a club's daily challenge, if it has one."""
    return daily.read_daily(call.ctx, call.caller.player_id, club_id)


@router.route("POST", _DAILY, refusals=(403,))
def set_daily_challenge(call: Call, club_id: str, body: daily.NewDaily) -> daily.DailyView:
    """As an admin, start or change the club's daily challenge. The first opens when its hour next comes."""
    return daily.set_daily(call.ctx, call.caller.player_id, club_id, body)


@router.route("DELETE", _DAILY, status=204, refusals=(403,))
def end_daily_challenge(call: Call, club_id: str) -> None:
    """As an admin, stop the daily challenge. Today's goes on until it closes."""
    daily.end_daily(call.ctx, call.caller.player_id, club_id)


def _as_number(text: str) -> int:
    """No entry has the number -1."""
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else -1
