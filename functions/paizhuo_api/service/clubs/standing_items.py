"""Results and standings, as they are stored. They hold players' ids, and never their names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import product
from typing import Literal
from zoneinfo import ZoneInfo

from paizhuo.stored import Stored
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import Club
from paizhuo_api.service.clubs.ratings import NEWCOMER, Rating
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.paging import in_time_order
from paizhuo_api.store.interface import Delete, Key, Write

ALL_TIME = "all"
"""Any other period is a month, such as 2027-01."""

Order = Literal["rating", "challenge_points"]

_DIGITS = 10


class Place(Document):
    """A standing's place in one order. The sort key holds it, so a page of standings is one query."""

    club_id: str
    game: str
    period: str
    order: Order
    merit: str
    """Sorts the best first. Those who are level have the same."""
    player_id: str

    @property
    def key(self) -> Key:
        prefix = places_prefix(self.game, self.period, self.order)
        return Key(club_partition(self.club_id), f"{prefix}{self.merit}.{self.player_id}")


class Standing(Document):
    """One player's, in one game and period."""

    club_id: str
    player_id: str
    game: str
    period: str
    rating: Rating = NEWCOMER
    rated: int = 0
    """How many of the tables were rated."""
    tables: int = 0
    wins: int = 0
    score: int = 0
    challenge_points: int = 0

    @property
    def key(self) -> Key:
        prefix = standings_prefix(self.player_id)
        return Key(club_partition(self.club_id), f"{prefix}{self.game}#{self.period}")

    @property
    def places(self) -> list[Place]:
        """They are found again by working this out again, so it is part of the format."""
        merits: dict[Order, str] = {
            "rating": _best_first(self.rating.shown, self.challenge_points, self.wins, self.score)
        }
        if self.challenge_points:
            merits["challenge_points"] = _best_first(self.challenge_points)
        whose = self.model_dump(include={"club_id", "game", "period", "player_id"})
        return [Place(**whose, order=order, merit=merit) for order, merit in merits.items()]

    def becoming(self, changed: "Standing") -> Iterator[Write]:
        were = {place.key for place in self.places} if self.version else set()
        are = {place.key: place for place in changed.places}
        yield changed.put()
        yield from map(Delete, sorted(were - are.keys()))
        yield from (place.put() for key, place in are.items() if key not in were)


class ResultSeat(Stored):
    player_id: str | None = None
    """None for a bot, and for a player who has been deleted."""
    bot: bool = False
    left: bool = False
    won: bool = False
    score: int = 0
    rating_change: int | None = None


class Result(Document):
    """A finished table. It is kept as long as the club is."""

    club_id: str
    table_id: str
    game: str
    ended_at: int
    deals: int
    seats: list[ResultSeat]

    @property
    def position(self) -> str:
        return in_time_order(self.ended_at, self.table_id)

    @property
    def key(self) -> Key:
        return _result_key(self.club_id, self.game, self.position)


class Played(Document):
    """One player's part in a result: a point on their chart, and the way to the result when they go."""

    club_id: str
    player_id: str
    game: str
    number: int
    """In the order in which their tables were counted."""
    table_id: str
    ended_at: int
    rating: int | None = None
    """What it became, if the table was rated."""

    @property
    def key(self) -> Key:
        prefix = played_prefix(self.player_id, self.game, rated=self.rating is not None)
        return Key(club_partition(self.club_id), f"{prefix}{self.number:07}")

    @property
    def result_key(self) -> Key:
        return _result_key(self.club_id, self.game, in_time_order(self.ended_at, self.table_id))


def places_prefix(game: str, period: str, order: Order) -> str:
    return f"place#{game}#{period}#{order}#"


def standings_prefix(player_id: str) -> str:
    return f"standing#{player_id}#"


def results_prefix(game: str) -> str:
    return f"result#{game}#"


def any_played(player_id: str) -> str:
    return f"played#{player_id}#"


def played_prefix(player_id: str, game: str, *, rated: bool) -> str:
    return f"{any_played(player_id)}{game}#{'rated' if rated else 'unrated'}#"


def month_of(club: Club, at: int) -> str:
    return f"{datetime.fromtimestamp(at, ZoneInfo(club.time_zone)):%Y-%m}"


def load_standings(
    ctx: Context, club_id: str, game: str, periods: Iterable[str], player_ids: Iterable[str]
) -> dict[str, dict[str, Standing]]:
    """By period and player. Someone who has none gets an empty one."""
    blanks = [
        Standing(club_id=club_id, player_id=player_id, game=game, period=period)
        for period, player_id in product(periods, player_ids)
    ]
    standings = defaultdict[str, dict[str, Standing]](dict)
    for standing in *blanks, *Standing.find_many(ctx, [blank.key for blank in blanks]):
        standings[standing.period][standing.player_id] = standing
    return standings


def _result_key(club_id: str, game: str, position: str) -> Key:
    return Key(club_partition(club_id), results_prefix(game) + position)


def _best_first(*numbers: int) -> str:
    middle = 10**_DIGITS // 2
    return "-".join(f"{min(max(middle - number, 0), 2 * middle - 1):0{_DIGITS}}" for number in numbers)
