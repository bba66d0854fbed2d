"""A challenge's ranking, and how much of it a player may see."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.challenges.items import (
    PAR,
    Challenge,
    ChallengeLink,
    Entry,
    link_key,
    load_challenge,
    load_entries,
    no_such_challenge,
)
from paizhuo_api.service.clubs.club_items import find_member
from paizhuo_api.service.context import Context


class Ranking:
    def __init__(self, ctx: Context, challenge: Challenge) -> None:
        self.challenge = challenge
        self.is_closed = challenge.is_closed(ctx.now())
        self.by_number = {entry.number: entry for entry in load_entries(ctx, challenge)}
        self.entries = [entry for entry in self.by_number.values() if entry.number != PAR]
        """In the order in which they entered."""
        self._scores = sorted(entry.score for entry in self.entries if entry.score is not None)

    @property
    def par(self) -> int | None:
        return self.by_number[PAR].score if PAR in self.by_number else None

    @property
    def finishers(self) -> int:
        return len(self._scores)

    def best_first(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (entry.score is None, -(entry.score or 0)))

    def rank(self, entry: Entry) -> int | None:
        """Equal scores share one. An unfinished entry has none until the close, and then the last."""
        if entry.score is None:
            return self.finishers + 1 if self.is_closed else None
        return self.finishers - bisect_right(self._scores, entry.score) + 1

    def points(self, entry: Entry) -> int:
        """One for finishing, and one for each entry that ranks lower."""
        if entry.score is None:
            return 0
        return 1 + bisect_left(self._scores, entry.score) + len(self.entries) - self.finishers


class Viewer(NamedTuple):
    ranking: Ranking
    own: Entry | None

    @property
    def sees_results(self) -> bool:
        """Even a score says something of the cards."""
        return self.ranking.is_closed or (self.own is not None and self.own.score is not None)


def viewer_of(ctx: Context, challenge_id: str, player_id: str) -> Viewer:
    """To anyone but its host, its entrants and its club, a challenge does not exist."""
    challenge = load_challenge(ctx, challenge_id)
    link = ChallengeLink.find(ctx, link_key(player_partition(player_id), challenge.id))
    if link is None:
        member = find_member(ctx, challenge.club_id, player_id) if challenge.club_id else None
        if member is None or member.status != "in":
            raise no_such_challenge()
    ranking = Ranking(ctx, challenge)
    return Viewer(ranking, ranking.by_number.get(link.entry) if link and link.entry else None)
