"""Reading a club's standings, its results and a player's ratings. A page costs the same in any club."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.games import GAME_IDS, load_game
from paizhuo.reading import Input
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.players import names_of
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import Member, member_key
from paizhuo_api.service.clubs.standing_items import (
    ALL_TIME,
    Order,
    Place,
    Played,
    Result,
    Standing,
    load_standings,
    places_prefix,
    played_prefix,
    results_prefix,
)
from paizhuo_api.service.context import Context
from paizhuo_api.service.paging import A_PAGE, PageQuery, read_page

MOST_PAGES = 100
"""Of standings that are read at once. That is five times a full club, since those who left take room."""

GameId = Annotated[str, Field(max_length=64, examples=["wushik"])]


class WhichStandings(Input):
    game: GameId
    month: Annotated[str, Field(pattern="^[0-9]{4}-(0[1-9]|1[0-2])$")] | None = Field(
        default=None, description="Such as `2027-01`, in the club's time zone. Left out, all time."
    )
    by: Order = Field(default="rating", description="`challenge_points` lists only those who have some.")


class StandingsQuery(WhichStandings):
    after: Annotated[str, Field(pattern=r"^([0-9]{1,7}\.){2}[0-9-]{1,60}\.[0-9a-f]{16}$")] | None = Field(
        default=None, description="The `next` of the page before."
    )


class ResultsQuery(PageQuery):
    game: GameId | None = Field(default=None, description="Left out, every game.")


class RatingsQuery(PageQuery):
    game: GameId


class StandingRow(TypedDict):
    """`tables`, `wins` and `score` leave out challenges. `rated` is how many of the tables were rated."""

    rank: int
    player: str
    name: str
    rating: int
    rated: int
    tables: int
    wins: int
    score: int
    challenge_points: int


class Standings(TypedDict):
    """Members who have played. Those who are level share a rank."""

    standings: list[StandingRow]
    next: str | None


class ResultSeatView(TypedDict):
    """`player` and `name` are null for the server's bots and for deleted players.

    `rating_change` is null if the table was not rated.
    """

    player: str | None
    name: str | None
    bot: bool
    left: bool
    won: bool
    score: int
    rating_change: int | None


class ClubResult(TypedDict):
    table: str
    game: str
    ended_at: Timestamp
    deals: int
    seats: list[ResultSeatView]


class ClubResults(TypedDict):
    results: list[ClubResult]
    next: str | None


class RatingPoint(TypedDict):
    """The all-time rating after a table."""

    table: str
    at: Timestamp
    rating: int


class Ratings(TypedDict):
    ratings: list[RatingPoint]
    next: str | None


def read_standings(ctx: Context, club_id: str, which: WhichStandings, after: str | None = None) -> Standings:
    """The cursor carries how many rows have gone before, the last one's rank, and its place."""
    game, period = load_game(which.game).id, which.month or ALL_TIME
    count_before, rank_before, position = (after or "0.0.").split(".", 2)
    count, rank, merit = int(count_before), int(rank_before), position.partition(".")[0]
    prefix = places_prefix(game, period, which.by)
    page = read_page(ctx, Place, club_partition(club_id), prefix, position or None)
    merits = {place.player_id: place.merit for place in page.rows}  # One that moves may be met twice.
    standings = load_standings(ctx, club_id, game, [period], merits)[period]
    members = Member.find_many(ctx, [member_key(club_id, player_id) for player_id in merits])
    names = names_of(ctx, (member.player_id for member in members if member.status == "in"))
    rows = []
    for player_id in (each for each in merits if each in names):
        count += 1
        rank = rank if rank and merits[player_id] == merit else count
        merit = merits[player_id]
        rows.append(_row(standings[player_id], names[player_id], rank))
    if page.next and not page.next.startswith(f"{merit}."):
        rank = 0  # The last place was a former member's, and being level with that is no tie.
    return {"standings": rows, "next": page.next and f"{count}.{rank}.{page.next}"}


def all_standings(ctx: Context, club_id: str, which: WhichStandings) -> Iterator[StandingRow]:
    after = None
    for _ in range(MOST_PAGES):
        page = read_standings(ctx, club_id, which, after)
        yield from page["standings"]
        if not (after := page["next"]):
            return


def read_results(ctx: Context, club_id: str, query: ResultsQuery) -> ClubResults:
    """Last ended first."""
    pages = [
        read_page(ctx, Result, club_partition(club_id), results_prefix(game), query.after, reverse=True)
        for game in ([load_game(query.game).id] if query.game else GAME_IDS)
    ]
    found = sorted((row for page in pages for row in page.rows), key=lambda row: row.position, reverse=True)
    results, has_more = found[:A_PAGE], len(found) > A_PAGE or any(page.next for page in pages)
    names = names_of(ctx, (seat.player_id for each in results for seat in each.seats if seat.player_id))
    return {
        "results": [_result_view(result, names) for result in results],
        "next": results[-1].position if has_more else None,
    }


def read_ratings(ctx: Context, club_id: str, player_id: str, query: RatingsQuery) -> Ratings:
    """Latest first."""
    prefix = played_prefix(player_id, load_game(query.game).id, rated=True)
    page = read_page(ctx, Played, club_partition(club_id), prefix, query.after, reverse=True)
    points: list[RatingPoint] = [
        {"table": each.table_id, "at": timestamp(each.ended_at), "rating": each.rating}
        for each in page.rows
        if each.rating is not None
    ]
    return {"ratings": points, "next": page.next}


def _row(standing: Standing, name: str, rank: int) -> StandingRow:
    return {
        "rank": rank,
        "player": standing.player_id,
        "name": name,
        "rating": standing.rating.shown,
        "rated": standing.rated,
        "tables": standing.tables,
        "wins": standing.wins,
        "score": standing.score,
        "challenge_points": standing.challenge_points,
    }


def _result_view(result: Result, names: dict[str, str]) -> ClubResult:
    seats: list[ResultSeatView] = [
        {
            "player": seat.player_id if seat.player_id in names else None,
            "name": names.get(seat.player_id or ""),
            "bot": seat.bot,
            "left": seat.left,
            "won": seat.won,
            "score": seat.score,
            "rating_change": seat.rating_change,
        }
        for seat in result.seats
    ]
    return {
        "table": result.table_id,
        "game": result.game,
        "ended_at": timestamp(result.ended_at),
        "deals": result.deals,
        "seats": seats,
    }
