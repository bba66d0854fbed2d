"""Looking over the store: finding players, tables, clubs and apps, and counting them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from unicodedata import normalize

from paizhuo.table.model import Table
from paizhuo.times import DAY
from paizhuo_api.service.accounts.app_items import App, app_key
from paizhuo_api.service.accounts.players import Player, player_key
from paizhuo_api.service.challenges.items import CHALLENGE_SORT_KEY, Challenge
from paizhuo_api.service.clubs.club_items import Club, ClubCode, club_key, code_key
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, Unreadable
from paizhuo_api.service.ids import code_as_meant
from paizhuo_api.service.moderation.items import ANY_REPORT, REPORTS, Report
from paizhuo_api.service.tables.invites import table_id_for
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from, table_key
from paizhuo_api.store.interface import Item, Scannable

Found = Player | Table | Club | App

SPANS = (1, 7, 30)
"""In days."""

_READERS: dict[str, Callable[[Item], Found | Challenge]] = {
    "player": Player.from_item,
    TABLE_SORT_KEY: table_from,
    "club": Club.from_item,
    "app": App.from_item,
    CHALLENGE_SORT_KEY: Challenge.from_item,
}


@dataclass
class Usage:
    now: Counter[str] = field(default_factory=Counter)
    lately: dict[int, Counter[str]] = field(default_factory=lambda: {days: Counter() for days in SPANS})
    """By span, what has happened within it."""
    tables: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By game and status."""


def find(ctx: Context, store: Scannable, text: str, is_table_meant: Callable[[Table], bool]) -> list[Found]:
    """An id or an invite code costs a few reads. Part of a name, or an app's id for a user, costs a scan."""
    keys = [player_key(text), table_key(text), club_key(text), app_key(text)]
    with suppress(NotFound):
        keys.append(table_key(table_id_for(ctx, text)))
    if code := ClubCode.find(ctx, code_key(code_as_meant(text))):
        keys.append(club_key(code.club_id))
    if named := [_READERS[item.key.sort](item) for item in store.get_many(keys)]:
        return [each for each in named if not isinstance(each, Challenge)]

    def is_meant(each: Found) -> bool:
        if isinstance(each, Table):
            return is_table_meant(each)
        return _even(text) in _even(each.name) or (isinstance(each, Player) and each.app_user == text)

    things = _things(ctx, store.scan(), Counter())
    found = [each for each in things if not isinstance(each, Challenge) and is_meant(each)]
    return sorted(found, key=lambda each: (type(each).__name__, each.created_at, each.id))


def reports(ctx: Context) -> list[Report]:
    """Oldest first."""
    kept = (each for each in Report.find_all(ctx, REPORTS, ANY_REPORT) if (each.expires_at or 0) > ctx.now())
    return sorted(kept, key=lambda each: (each.created_at, each.id))


def usage(ctx: Context, store: Scannable) -> Usage:
    figures, seated = Usage(), set[str]()

    def happened(what: str, at: int | None) -> None:
        for days, counts in figures.lately.items():
            counts[what] += at is not None and at > ctx.now() - days * DAY

    for each in _things(ctx, store.scan(), figures.now):
        kind = type(each).__name__.lower()
        figures.now[kind] += 1
        happened(f"new {kind}", each.created_at)
        if isinstance(each, Player):
            figures.now.update(user=bool(each.app_id), program=each.bot, suspended=bool(each.suspension))
        elif isinstance(each, Table):
            figures.tables[each.game_id, each.status] += 1
            happened("finished table", each.ended_at if each.result else None)
            seated.update(each.players if each.live else ())
    figures.now["seated"] = len(seated)
    figures.now["open report"] = sum(each.closed_at is None for each in reports(ctx))
    return figures


def _things(ctx: Context, items: Iterable[Item], counts: Counter[str]) -> Iterator[Found | Challenge]:
    """Those that have not expired. It counts the items on the way."""
    for item in items:
        counts.update(item=1, byte=len(item.body))
        if item.key.sort not in _READERS or not item.key.partition.startswith(f"{item.key.sort}#"):
            continue
        try:
            thing = _READERS[item.key.sort](item)
        except Unreadable:
            counts["unreadable"] += 1
            continue
        if not thing.expires_at or thing.expires_at > ctx.now():
            yield thing


def _even(text: str) -> str:
    return normalize("NFKC", text).casefold()
