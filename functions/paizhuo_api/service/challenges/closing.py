"""Closing a challenge, a bounded step at a time: first every entry ends, and then each gets its points."""

from contextlib import suppress

from paizhuo_api.service.challenges.items import Challenge, Entry
from paizhuo_api.service.challenges.ranking import Ranking
from paizhuo_api.service.clubs.club_items import find_club
from paizhuo_api.service.clubs.counting import challenge_points_writes
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import DamagedTable, NotFound
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.store.interface import Write

ENTRIES_A_STEP = 9
"""Their points and the challenge fit in one transaction."""


def close_further(ctx: Context, challenge: Challenge) -> bool:
    """Says whether there is more to do. The write that counts the awards makes each happen once."""
    ranking = Ranking(ctx, challenge)
    if in_play := [entry for entry in ranking.entries if not entry.ended]:
        for entry in in_play[:ENTRIES_A_STEP]:
            _end(ctx, entry)
        return True
    club = find_club(ctx, challenge.club_id) if challenge.club_id else None
    entries, writes = ranking.entries[challenge.awarded :][:ENTRIES_A_STEP], list[Write]()
    for entry in entries:
        if club and entry.player_id and (points := ranking.points(entry)):
            game, last_moment = challenge.deal.game_id, challenge.closes_at - 1
            writes += challenge_points_writes(ctx, club, game, entry.player_id, points, last_moment)
    challenge.ranked, challenge.awarded = True, challenge.awarded + len(entries)
    ctx.store.write([challenge.saved(), *writes])
    return bool(entries) and challenge.awarded < challenge.size


def _end(ctx: Context, entry: Entry) -> None:
    """Loading a table that is past its time ends it, and its entry with it."""
    with suppress(NotFound, DamagedTable):
        load_table(ctx, entry.table_id)
        return
    ctx.store.write([entry.model_copy(update={"ended": True}).put()])
