"""Clubs: their members, rules, tables and standings."""

from aws_lambda_powertools.event_handler import Response
from pydantic import Field

from paizhuo.reading import Input
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.clubs import founding, members, standings, views
from paizhuo_api.service.clubs.club_items import Club, as_member, find_member
from paizhuo_api.service.clubs.spreadsheet import as_csv
from paizhuo_api.service.limits.guesses import guess_from
from paizhuo_api.service.paging import PageQuery

router = Router("clubs")


class JoinClub(Input):
    code: str = Field(max_length=32)


@router.route("POST", "/v1/clubs", status=201, idempotency_key=True, refusals=(404, 409))
def create_club(call: Call, body: founding.NewClub) -> views.ClubView:
    """Start a club, as its first member and admin."""
    return _view(call, founding.create_club(call.ctx, call.caller, body, call.idempotency_key))


@router.route("GET", "/v1/invites/{code}/club", needs_token=False)
def preview_club(call: Call, code: str) -> views.ClubPreview:
    """Look at a club before joining it. Wrong codes are limited by address."""
    club = guess_from(call.ctx, call.source_ip, founding.club_for, code)
    return {"name": club.name, "members": club.size}


@router.route("POST", "/v1/clubs/join", refusals=(404, 409))
def join_club(call: Call, body: JoinClub) -> views.ClubView:
    """Join a club by its code. Joining again is harmless."""
    return _view(call, founding.join_club(call.ctx, call.caller, body.code))


@router.route("GET", "/v1/me/clubs", etag=True)
def list_my_clubs(call: Call) -> views.MyClubs:
    """List the clubs of which you are a member."""
    return views.list_clubs(call.ctx, call.caller.player_id)


@router.route("GET", "/v1/clubs/{club_id}", etag=True)
def get_club(call: Call, club_id: str) -> views.ClubView:
    """Get a club of yours."""
    return _view(call, _own_club(call, club_id))


@router.route("PATCH", "/v1/clubs/{club_id}")
def change_club(call: Call, club_id: str, body: founding.ClubChanges) -> views.ClubView:
    """As an admin, change what you send, and keep the rest. Tables that are open keep their rules."""
    return _view(call, founding.change_club(call.ctx, call.caller, club_id, body))


@router.route("DELETE", "/v1/clubs/{club_id}", status=204)
def close_club(call: Call, club_id: str) -> None:
    """As an admin, delete a club with its results for good. Its tables play on. On 429, repeat it."""
    members.close_club(call.ctx, call.caller, club_id)


@router.route("POST", "/v1/clubs/{club_id}/code")
def replace_club_code(call: Call, club_id: str) -> views.ClubView:
    """As an admin, give the club a new code. The old one stops working."""
    return _view(call, founding.replace_code(call.ctx, call.caller, club_id))


@router.route("POST", "/v1/clubs/{club_id}/leave", status=204)
def leave_club(call: Call, club_id: str) -> None:
    """Leave a club and its lobbies. Your standing is kept for your return. The last to go deletes it."""
    members.leave_club(call.ctx, call.caller.player_id, club_id)


@router.route("GET", "/v1/clubs/{club_id}/members", etag=True)
def list_members(call: Call, club_id: str, query: PageQuery) -> views.Members:
    """List a club's members."""
    return views.list_members(call.ctx, _own_club(call, club_id), call.caller.player_id, query.after)


@router.route("PATCH", "/v1/clubs/{club_id}/members/{player_id}", status=204, refusals=(409,))
def change_member(call: Call, club_id: str, player_id: str, body: members.MemberChanges) -> None:
    """As an admin, bar a player or lift their bar, or make or unmake an admin."""
    members.change_member(call.ctx, call.caller.player_id, club_id, player_id, body)


@router.route("DELETE", "/v1/clubs/{club_id}/members/{player_id}", status=204)
def remove_member(call: Call, club_id: str, player_id: str) -> None:
    """As an admin, remove a member. Unless they are barred, they can join again with the code."""
    members.remove_member(call.ctx, call.caller.player_id, club_id, player_id)


@router.route("GET", "/v1/clubs/{club_id}/members/{player_id}/ratings", etag=True)
def list_ratings(
    call: Call, club_id: str, player_id: str, query: standings.RatingsQuery
) -> standings.Ratings:
    """List a member's rating after each rated table, latest first."""
    if find_member(call.ctx, _own_club(call, club_id).id, player_id) is None:
        raise members.no_such_member()
    return standings.read_ratings(call.ctx, club_id, player_id, query)


@router.route("GET", "/v1/clubs/{club_id}/tables", etag=True)
def list_club_tables(call: Call, club_id: str, query: PageQuery) -> views.ClubTables:
    """List a club's open lobbies and the tables in play, newest first."""
    return views.list_tables(call.ctx, _own_club(call, club_id), call.caller.player_id, query.after)


@router.route("GET", "/v1/clubs/{club_id}/results", etag=True)
def list_club_results(call: Call, club_id: str, query: standings.ResultsQuery) -> standings.ClubResults:
    """List a club's finished tables, last ended first. They are kept after the tables have expired."""
    return standings.read_results(call.ctx, _own_club(call, club_id).id, query)


@router.route("GET", "/v1/clubs/{club_id}/standings", etag=True)
def get_standings(call: Call, club_id: str, query: standings.StandingsQuery) -> standings.Standings:
    """Get a page of the standings in one game, highest rating first. Each month's ratings start afresh."""
    return standings.read_standings(call.ctx, _own_club(call, club_id).id, query, query.after)


@router.route("GET", "/v1/clubs/{club_id}/standings.csv", media_type="text/csv")
def download_standings(call: Call, club_id: str, query: standings.WhichStandings) -> Response[str]:
    """Download all the standings in one game, for a spreadsheet. The headings follow Accept-Language."""
    text = as_csv(standings.all_standings(call.ctx, _own_club(call, club_id).id, query), call.lang)
    name = f"standings-{query.game}-{query.month or 'all-time'}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(200, "text/csv; charset=utf-8", text, headers)


def _own_club(call: Call, club_id: str) -> Club:
    return as_member(call.ctx, club_id, call.caller.player_id)[0]


def _view(call: Call, club: Club) -> views.ClubView:
    return views.view_of_club(call.ctx, club, call.caller.player_id)
