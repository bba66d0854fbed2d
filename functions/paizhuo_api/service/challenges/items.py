"""Challenges and their entries, as they are stored. They hold players' ids, and never their names."""

from collections.abc import Iterator

from paizhuo.table.entries import SharedDeal, entry_score
from paizhuo.table.model import Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NotFound
from paizhuo_api.store.interface import Key, Put, Write

MOST_ENTRIES = 1000
"""So few that one query reads them all."""
PAR = 0
"""The number of the entry that an expert plays."""

CHALLENGE_SORT_KEY = "challenge"
ANY_CHALLENGE = "challenge#"
_ANY_ENTRY = "entry#"


class Challenge(Document):
    """Entering and closing rewrite it. Finishing does not, so finishers never wait for each other."""

    id: str
    """It starts with the time, so ids sort from old to new."""
    code: str
    deal: SharedDeal
    created_at: int
    closes_at: int
    host_id: str | None = None
    club_id: str | None = None
    daily: bool = False
    told_in_reply: bool = False
    """Its room heard of it in the reply to the command that opened it."""
    size: int = 0
    ranked: bool = False
    """Every entry has ended, so the ranking is final."""
    awarded: int = 0
    """How many entries have been given their points and their notice."""

    @property
    def key(self) -> Key:
        return challenge_key(self.id)

    @property
    def is_full(self) -> bool:
        return self.size >= MOST_ENTRIES

    def is_closed(self, now: int) -> bool:
        return self.ranked or now >= self.closes_at

    def saved(self) -> Put:
        """The sweep comes to it until its closing is done."""
        return self.put(None if self.ranked and self.awarded == self.size else self.closes_at)


class Entry(Document):
    challenge_id: str
    number: int
    player_id: str | None = None
    """None for par, and for a player who has been deleted."""
    table_id: str
    ended: bool = False
    score: int | None = None
    """None unless it was played to the end."""

    @property
    def key(self) -> Key:
        return entry_key(self.challenge_id, self.number)


class ChallengeLink(Document):
    """Leads to a challenge from its club, its host or an entrant."""

    partition: str
    challenge_id: str
    entry: int | None = None

    @property
    def key(self) -> Key:
        return link_key(self.partition, self.challenge_id)


class ChallengeCode(Document):
    code: str
    challenge_id: str

    @property
    def key(self) -> Key:
        return code_key(self.code)


def challenge_key(challenge_id: str) -> Key:
    return Key(ANY_CHALLENGE + challenge_id, CHALLENGE_SORT_KEY)


def entry_key(challenge_id: str, number: int) -> Key:
    return Key(ANY_CHALLENGE + challenge_id, f"{_ANY_ENTRY}{number:04}")


def link_key(partition: str, challenge_id: str) -> Key:
    return Key(partition, ANY_CHALLENGE + challenge_id)


def code_key(code: str) -> Key:
    return Key(f"invite#{code}", "challenge-code")


def load_challenge(ctx: Context, challenge_id: str) -> Challenge:
    challenge = Challenge.find(ctx, challenge_key(challenge_id))
    if challenge is None or (challenge.expires_at or 0) <= ctx.now():
        raise no_such_challenge()
    return challenge


def load_entries(ctx: Context, challenge: Challenge) -> list[Entry]:
    """In the order of their numbers, from par on."""
    items = ctx.store.query(challenge.key.partition, _ANY_ENTRY, limit=MOST_ENTRIES + 1)
    return list(map(Entry.from_item, items))


def entry_writes(ctx: Context, table: Table) -> Iterator[Write]:
    """They go with the write that ends the table, and so a result counts exactly once."""
    if table.challenge and (entry := Entry.find(ctx, entry_key(table.challenge.id, table.challenge.entry))):
        yield entry.model_copy(update={"ended": True, "score": entry_score(table)}).put()


def forgetting_writes(ctx: Context, link: ChallengeLink, player_id: str) -> Iterator[Write]:
    """An entry stays, with nobody's name on it, and so nobody else's rank changes."""
    challenge = Challenge.find(ctx, challenge_key(link.challenge_id))
    if challenge and challenge.host_id == player_id:
        yield challenge.model_copy(update={"host_id": None}).saved()
    if link.entry and (entry := Entry.find(ctx, entry_key(link.challenge_id, link.entry))):
        yield entry.model_copy(update={"player_id": None}).put()


def no_such_challenge() -> NotFound:
    return NotFound(
        "unknown_challenge",
        "There is no such challenge, or it is not yours to see.",
        "没有这场同牌赛，或者你无权查看。",
    )
