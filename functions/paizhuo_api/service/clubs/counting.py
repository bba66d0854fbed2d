"""Adding to the standings: a finished table, and a challenge's points."""

from collections.abc import Iterator, Mapping

from paizhuo.game import Final
from paizhuo.table.model import Seat, Table
from paizhuo.table.record import deals_finished
from paizhuo_api.service.clubs.club_items import Club, Member, find_club, find_member, member_key
from paizhuo_api.service.clubs.ratings import NEWCOMER, Rating, rated
from paizhuo_api.service.clubs.standing_items import (
    ALL_TIME,
    Played,
    Result,
    ResultSeat,
    Standing,
    load_standings,
    month_of,
)
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.listings import Uncounted
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.service.tables.totals import earned_at, seats_to_answer_for
from paizhuo_api.store.interface import Write


def count_result(ctx: Context, table_id: str) -> None:
    """One attempt. It does nothing if the table has been counted, and raises Conflict if it loses a race."""
    uncounted = Uncounted(table_id=table_id)
    items = {item.key: item for item in ctx.store.get_many([uncounted.key, table_key(table_id)])}
    if mark := items.get(uncounted.key):
        item = items.get(table_key(table_id))
        writes = _result_writes(ctx, table_from(item)) if item else ()
        ctx.store.write([Uncounted.from_item(mark).delete(), *writes])


def challenge_points_writes(
    ctx: Context, club: Club, game: str, player_id: str, points: int, at: int
) -> list[Write]:
    """At most 11 writes, for all time and for the month of `at`. None for a player who has been deleted.

    They count once if they share a transaction with a conditional write that marks the points as given.
    """
    member = find_member(ctx, club.id, player_id)
    if member is None or member.joined_at > at:
        return []
    writes: list[Write] = [member.unchanged()]
    for standings in load_standings(ctx, club.id, game, (ALL_TIME, month_of(club, at)), [player_id]).values():
        was = standings[player_id]
        writes += was.becoming(was.model_copy(update={"challenge_points": was.challenge_points + points}))
    return writes


def _result_writes(ctx: Context, table: Table) -> Iterator[Write]:
    club = find_club(ctx, table.club) if table.club else None
    if not (club and table.result and table.ended_at):
        return
    # A seat counts for one person here, so a substitute's counts for whoever left it, if anyone did.
    seats = {
        who: n for who, n in seats_to_answer_for(table).items() if table.taken[n].deserter in (None, who)
    }
    found = Member.find_many(ctx, [member_key(club.id, player_id) for player_id in seats])
    # One who joined later is a new player with a deleted one's id.
    members = [member for member in found if member.joined_at <= table.ended_at]
    if not members:
        return
    yield from (member.unchanged() for member in members)
    seats = {member.player_id: seats[member.player_id] for member in members}
    before = load_standings(ctx, club.id, table.game_id, (ALL_TIME, month_of(club, table.ended_at)), seats)
    after = {period: _after(table, table.result, seats, standings) for period, standings in before.items()}
    for period, standings in after.items():
        for player_id, standing in standings.items():
            yield from before[period][player_id].becoming(standing)
    yield from _history_writes(table, seats, before[ALL_TIME], after[ALL_TIME])


def _after(
    table: Table, final: Final, seats: Mapping[str, int], before: Mapping[str, Standing]
) -> dict[str, Standing]:
    held = {seats[player_id]: standing.rating for player_id, standing in before.items()}
    ratings = _ratings_after(table, final, [held.get(seat, NEWCOMER) for seat in table.taken])
    after = {player_id: standing.model_copy() for player_id, standing in before.items()}
    for player_id, standing in after.items():
        earned = earned_at(table, seats[player_id], player_id)
        standing.tables += earned["tables"]
        standing.wins += earned["wins"]
        standing.score += earned["score"]
        if ratings:
            standing.rating, standing.rated = ratings[seats[player_id]], standing.rated + 1
    return after


def _ratings_after(table: Table, final: Final, before: list[Rating]) -> list[Rating] | None:
    """None unless people alone sat down."""
    if any(map(_is_a_bots, table.taken.values())):
        return None
    left = [number for number, seat in table.taken.items() if seat.deserter]
    return rated(before, table.game.sides(table.game_options), final, left)


def _history_writes(
    table: Table, seats: Mapping[str, int], before: Mapping[str, Standing], after: Mapping[str, Standing]
) -> Iterator[Write]:
    about = {"club_id": table.club, "table_id": table.id, "game": table.game_id, "ended_at": table.ended_at}
    rows = [_result_seat(table, number) for number in table.taken]
    for player_id, new in after.items():
        old, row = before[player_id], rows[seats[player_id]]
        rating = new.rating.shown if new.rated > old.rated else None
        row.player_id, row.rating_change = player_id, None if rating is None else rating - old.rating.shown
        own = {"player_id": player_id, "number": new.tables, "rating": rating}
        yield Played.model_validate(about | own).put()
    yield Result.model_validate(about | {"deals": deals_finished(table), "seats": rows}).put()


def _result_seat(table: Table, number: int) -> ResultSeat:
    seat = table.taken[number]
    earned = earned_at(table, number, seat.deserter)
    left = seat.deserter is not None
    return ResultSeat(bot=_is_a_bots(seat), left=left, won=bool(earned["wins"]), score=earned["score"])


def _is_a_bots(seat: Seat) -> bool:
    """From the start, whether the server's own or a player's program."""
    return seat.began_as_bot or (not seat.deserter and (seat.bot or seat.is_program))
