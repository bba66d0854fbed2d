"""Challenges as they are sent."""

from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from paizhuo.games import load_game
from paizhuo.notation.phrases import clauses, labelled, phrase, spaced
from paizhuo.options import HouseRule
from paizhuo.placeholders import GameOptions
from paizhuo.text import Lang, Text
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.players import names_of, player_partition
from paizhuo_api.service.challenges.items import (
    ANY_CHALLENGE,
    Challenge,
    ChallengeLink,
    Entry,
    challenge_key,
    entry_key,
    link_key,
)
from paizhuo_api.service.challenges.ranking import Ranking, Viewer, viewer_of
from paizhuo_api.service.context import Context
from paizhuo_api.service.paging import A_PAGE, read_page

Progress = Literal["playing", "finished", "unfinished"]


class ChallengeInvite(TypedDict):
    """What anyone who holds a challenge's code may see. `host` is a name, and null for a daily challenge."""

    id: str
    code: str
    game: str
    options: GameOptions
    house_rules: list[HouseRule]
    club: str | None
    daily: bool
    host: str | None
    entrants: int
    created_at: Timestamp
    closes_at: Timestamp
    closed: bool
    full: bool


class ChallengeSummary(ChallengeInvite):
    """`progress` and `table` are those of your entry, if you have one."""

    progress: Progress | None
    table: str | None


class ChallengePage(TypedDict):
    challenges: list[ChallengeSummary]
    next: str | None


class RankedEntry(TypedDict):
    """`player` and `name` are null for a player who has been deleted. `points` come at the close."""

    entry: int
    player: str | None
    name: str | None
    score: int | None
    rank: int | None
    points: int | None


class ChallengeView(ChallengeSummary):
    """Until you have finished or it has closed, `par`, `finishers` and every score and rank are null.

    `entries` are then in the order of entering, and otherwise best first. `you` is your row, on every page.
    `par` is also null while the expert is still playing. `share` is your result as a line to paste in a chat.
    """

    entries: list[RankedEntry]
    next: str | None
    you: RankedEntry | None
    par: int | None
    finishers: int | None
    share: str | None


def invite_to(ctx: Context, challenge: Challenge) -> ChallengeInvite:
    return _invite(ctx, challenge, names_of(ctx, filter(None, [challenge.host_id])))


def read_challenge(
    ctx: Context, player_id: str, challenge_id: str, lang: Lang, start: int = 0
) -> ChallengeView:
    viewer = viewer_of(ctx, challenge_id, player_id)
    ranking, own = viewer
    page = (ranking.best_first() if viewer.sees_results else ranking.entries)[start : start + A_PAGE]
    names = names_of(
        ctx, {player_id, *filter(None, [ranking.challenge.host_id, *(e.player_id for e in page)])}
    )
    line = share_line(ranking, own) if own else None
    return {
        **_summary(ctx, ranking.challenge, own, names),
        "entries": [_row(viewer, entry, names) for entry in page],
        "next": str(start + A_PAGE) if start + A_PAGE < len(ranking.entries) else None,
        "you": _row(viewer, own, names) if own else None,
        "par": ranking.par if viewer.sees_results else None,
        "finishers": ranking.finishers if viewer.sees_results else None,
        "share": line.say(lang) if line else None,
    }


def list_challenges(ctx: Context, partition: str, player_id: str, after: str | None) -> ChallengePage:
    """A player's or a club's, newest first."""
    links = read_page(ctx, ChallengeLink, partition, ANY_CHALLENGE, after, reverse=True)
    ids = [link.challenge_id for link in links.rows if (link.expires_at or 0) > ctx.now()]
    challenges = Challenge.find_many(ctx, list(map(challenge_key, ids)))
    own = ChallengeLink.find_many(ctx, [link_key(player_partition(player_id), each) for each in ids])
    entries = Entry.find_many(ctx, [entry_key(link.challenge_id, link.entry) for link in own if link.entry])
    entered = {entry.challenge_id: entry for entry in entries}
    names = names_of(ctx, {each.host_id for each in challenges if each.host_id})
    challenges.sort(key=lambda each: each.id, reverse=True)
    return {
        "challenges": [_summary(ctx, each, entered.get(each.id), names) for each in challenges],
        "next": links.next,
    }


def share_line(ranking: Ranking, entry: Entry) -> Text | None:
    """It gives no score, which would tell how the cards lie."""
    if entry.score is None:
        return None
    game = load_game(ranking.challenge.deal.game_id).name
    title = phrase("{game} challenge", "{game}同牌赛", game=game)
    standing = clauses([place_of(ranking, entry), beside_par(entry.score, ranking.par)])
    return labelled(spaced([title, ranking.challenge.code]), standing)


def place_of(ranking: Ranking, entry: Entry) -> Text:
    rank = ranking.rank(entry) or 0
    if ranking.is_closed:
        return phrase("#{rank} of {of}", "{of} 人中第 {rank} 名", rank=rank, of=len(ranking.entries))
    return phrase("#{rank} of {of} so far", "{of} 人中暂列第 {rank}", rank=rank, of=ranking.finishers)


def beside_par(score: int, par: int | None) -> Text | None:
    if par is None:
        return None
    if score == par:
        return Text("level with the expert", "与高手打平")
    if score > par:
        return phrase("{by} ahead of the expert", "比高手多 {by} 分", by=score - par)
    return phrase("{by} behind the expert", "比高手少 {by} 分", by=par - score)


def _invite(ctx: Context, challenge: Challenge, names: Mapping[str, str]) -> ChallengeInvite:
    deal, game = challenge.deal, load_game(challenge.deal.game_id)
    return {
        "id": challenge.id,
        "code": challenge.code,
        "game": deal.game_id,
        "options": game.forms.options.filled(deal.options),
        "house_rules": game.forms.options.from_stored(deal.options).house_rules(but=game.one_deal),
        "club": challenge.club_id,
        "daily": challenge.daily,
        "host": names.get(challenge.host_id or ""),
        "entrants": challenge.size,
        "created_at": timestamp(challenge.created_at),
        "closes_at": timestamp(challenge.closes_at),
        "closed": challenge.is_closed(ctx.now()),
        "full": challenge.is_full,
    }


def _summary(
    ctx: Context, challenge: Challenge, own: Entry | None, names: Mapping[str, str]
) -> ChallengeSummary:
    invite = _invite(ctx, challenge, names)
    if own is None:
        return {**invite, "progress": None, "table": None}
    if own.score is not None:
        return {**invite, "progress": "finished", "table": own.table_id}
    return {
        **invite,
        "progress": "unfinished" if own.ended or invite["closed"] else "playing",
        "table": own.table_id,
    }


def _row(viewer: Viewer, entry: Entry, names: Mapping[str, str]) -> RankedEntry:
    ranking, name = viewer.ranking, names.get(entry.player_id or "")
    return {
        "entry": entry.number,
        "player": entry.player_id if name else None,
        "name": name,
        "score": entry.score if viewer.sees_results else None,
        "rank": ranking.rank(entry) if viewer.sees_results else None,
        "points": ranking.points(entry) if ranking.is_closed else None,
    }
