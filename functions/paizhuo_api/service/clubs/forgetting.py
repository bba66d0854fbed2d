"""The writes that take a player out of a club: for now, or with every trace when they are deleted."""

from collections.abc import Callable, Sequence

from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import ANY_MEMBER, Club, Member
from paizhuo_api.service.clubs.standing_items import Played, Result, Standing, any_played, standings_prefix
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Delete, Item, Put, Write


def without(ctx: Context, club: Club, player_id: str) -> Put:
    """The club with a member fewer. After its last admin, whoever joined first takes over."""
    club.size -= 1
    club.admins = [each for each in club.admins if each != player_id]
    if club.size and not club.admins:
        members = Member.find_all(ctx, club_partition(club.id), ANY_MEMBER)
        staying = [each for each in members if each.status == "in" and each.player_id != player_id]
        club.admins = [each.player_id for each in sorted(staying, key=lambda each: each.joined_at)[:1]]
    return club.put()


def ends_with(club: Club, member: Member | None) -> bool:
    """A club ends with its last member, unless it is a chat room's."""
    return member is not None and member.status == "in" and club.size == 1 and not club.room


def traces_of(player_id: str) -> list[tuple[str, Callable[[Context, Sequence[Item]], list[Write]]]]:
    """The prefix of each kind of item that a club has for a player, and what erases it in three writes."""
    return [(standings_prefix(player_id), _erasing_standings), (any_played(player_id), _erasing_results)]


def _erasing_standings(_: Context, items: Sequence[Item]) -> list[Write]:
    standings = list(map(Standing.from_item, items))
    places = [Delete(place.key) for standing in standings for place in standing.places]
    return [*places, *(standing.delete() for standing in standings)]


def _erasing_results(ctx: Context, items: Sequence[Item]) -> list[Write]:
    """The results stay, with nobody in that seat, and so nobody else's figures change."""
    played = {each.result_key: each for each in map(Played.from_item, items)}
    results = Result.find_many(ctx, list(played))
    for result in results:
        for seat in result.seats:
            if seat.player_id == played[result.key].player_id:
                seat.player_id = None
    return [*(result.put() for result in results), *(each.delete() for each in played.values())]
