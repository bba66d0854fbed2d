"""Messages about a challenge: its opening, each finish, and its close."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.delivery import feed
from paizhuo_api.chat.delivery.kept_notes import Announced, keep_notes
from paizhuo_api.chat.wording import challenge as wording
from paizhuo_api.chat.wording.notes import Choice, Note
from paizhuo_api.service.accounts.players import Player, find_players, names_of
from paizhuo_api.service.challenges.items import Challenge, Entry, challenge_key
from paizhuo_api.service.challenges.ranking import Ranking
from paizhuo_api.service.clubs.club_items import Club, find_club
from paizhuo_api.service.context import Context


def announce_opening(ctx: Context, challenge: Challenge, platforms: Collection[str]) -> Announced:
    club = None if challenge.told_in_reply else _club_of(ctx, challenge)
    text = wording.opening(challenge, challenge.created_at, in_room=True)
    notes = _for_room(club, text, wording.accepting(challenge))
    return _keep(ctx, challenge, challenge.version, notes, club.app_id if club else None, platforms)


def announce_finish(ctx: Context, table: Table, version: int, platforms: Collection[str]) -> Announced:
    challenge = Challenge.find(ctx, challenge_key(table.challenge.id)) if table.challenge else None
    player = next(iter(find_players(ctx, table.players).values()), None)
    club = _club_of(ctx, challenge) if challenge and player else None
    if not (table.challenge and challenge and player and (player.app_id or (club and club.room))):
        return []
    ranking = Ranking(ctx, challenge)
    own = wording.own_result(ranking, ranking.by_number[table.challenge.entry])
    notes = [
        *_for_user(player, own, wording.asking_for_ranking(challenge)),
        *_for_room(club, wording.finish_for_room(ranking, player.name), wording.accepting(challenge)),
    ]
    typed_with = table.chat.replied_to if table.chat else club.app_id if club else None
    return _keep(ctx, table, version + 1, notes, typed_with, platforms)  # After the table's own last words.


def announce_close(
    ctx: Context,
    ranking: Ranking,
    told: Sequence[tuple[Player, Entry]],
    is_first: bool,
    platforms: Collection[str],
) -> Announced:
    """For one step of the closing, in which these entries got their points."""
    challenge, notes = ranking.challenge, list[tuple[str, Note]]()
    club = _club_of(ctx, challenge)
    if is_first and club and club.room and ranking.entries:
        names = names_of(ctx, filter(None, (e.player_id for e in ranking.best_first()[: wording.LINES])))
        notes += _for_room(club, wording.standings(ranking, names))
    for player, entry in told:
        notes += _for_user(player, wording.own_result(ranking, entry), wording.asking_for_ranking(challenge))
    return _keep(ctx, challenge, challenge.version, notes, club.app_id if club else None, platforms)


def _club_of(ctx: Context, challenge: Challenge) -> Club | None:
    return find_club(ctx, challenge.club_id) if challenge.club_id else None


def _for_room(club: Club | None, text: Text, *choices: Choice) -> Iterator[tuple[str, Note]]:
    if club and club.app_id and club.room:
        yield club.app_id, Note({"room": club.room}, club.lang, text, choices=choices)


def _for_user(player: Player, text: Text, *choices: Choice) -> Iterator[tuple[str, Note]]:
    if player.app_id and player.app_user:
        yield player.app_id, Note({"user": player.app_user}, player.lang, text, choices=choices)


def _keep(
    ctx: Context,
    about: feed.Subject,
    version: int,
    notes: Iterable[tuple[str, Note]],
    typed_with: str | None,
    platforms: Collection[str],
) -> Announced:
    return keep_notes(ctx, about, version, f"challenge {about.id} {version}", notes, typed_with, platforms)
