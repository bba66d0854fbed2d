"""All that is held about a player, for them to download. Each kind of item about one has a row in `HELD`.

A record is built up field by field, so no secret, and nothing of another player's hand, can stray into it.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from paizhuo.reading import Input
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts import held_records as records
from paizhuo_api.service.accounts.app_items import app_partition
from paizhuo_api.service.accounts.held_records import Data
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.accounts.recovery import RECOVERY_SORT_KEY
from paizhuo_api.service.challenges.items import ANY_CHALLENGE
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import ANY_CLUB, ClubLink
from paizhuo_api.service.clubs.standing_items import any_played, standings_prefix
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import Unreadable
from paizhuo_api.service.limits.allowances import ANY_ALLOWANCE, users_allowances
from paizhuo_api.service.moderation.items import blocks_prefix, reports_prefix
from paizhuo_api.service.notices.subscriptions import TEST_SORT_KEY
from paizhuo_api.service.tables.memberships import ANY_MEMBERSHIP
from paizhuo_api.service.talk.items import ANY_SAID, ANY_TALK
from paizhuo_api.store.interface import Item

MOST_RECORDS = 50
MOST_LOOKS = 500
MOST_BYTES = 1_000_000
"""Any of them ends a page. Many a look finds no record, and a voice note makes a large one."""

Describe = Callable[[Context, Item], Data | None]

HELD: dict[str, tuple[str, Describe]] = {
    "player": ("player", records.player),
    "recovery_code": (RECOVERY_SORT_KEY, records.recovery_code),
    "table": (ANY_MEMBERSHIP, records.table),
    "message": (ANY_SAID, records.message),
    "talk_settings": (ANY_TALK, records.talk_settings),
    "club": (ANY_CLUB, records.club),
    "challenge": (ANY_CHALLENGE, records.challenge),
    "block": (blocks_prefix("by"), records.block),
    "report": (reports_prefix("by"), records.report),
    "subscriptions": ("subscriptions", records.subscriptions),
    "sockets": ("sockets", records.sockets),
    "test_notice": (TEST_SORT_KEY, records.passing),
    "sign_in_links": ("links", records.passing),
    "request": ("request#", records.passing),
    # A chat reply holds what was sent to the others at its table, and so their hands.
    "chat_reply": ("chat#", records.passing),
    "unsent_chat_messages": ("mailbox", records.passing),
    "allowance": (ANY_ALLOWANCE, records.allowance),
}
"""By kind of record, the prefix of its items in the player's partition, and what describes one."""

WITHHELD = (blocks_prefix("of"), reports_prefix("of"))
"""That someone has blocked or reported a player is the secret of whoever did it."""


class DataQuery(Input):
    after: Annotated[str, Field(pattern="^[0-9a-f]{2,18}-([2-7][0-9a-f]){0,200}$")] | None = Field(
        default=None, description="The `next` of the page before."
    )


class DataRecord(TypedDict):
    """What `data` holds depends on `kind`. A later release may add kinds."""

    kind: str
    data: dict[str, Any]


class MyData(TypedDict):
    """Ask again with `next` until it is null, even after a page with few records."""

    player: str
    at: Timestamp
    records: list[DataRecord]
    next: str | None


class _Source(NamedTuple):
    place: str
    """Sources are read in the order of these, and a cursor names one."""
    kind: str
    partition: str
    prefix: str
    describe: Describe


def read_held(ctx: Context, player_id: str, after: str | None) -> MyData:
    page: MyData = {"player": player_id, "at": timestamp(ctx.now()), "records": [], "next": None}
    size = 0
    for looks, (cursor, record) in enumerate(_looks(ctx, load_player(ctx, player_id), after or "-")):
        if record:
            page["records"].append(record)
            size += len(to_json(record))
        if len(page["records"]) == MOST_RECORDS or looks == MOST_LOOKS or size > MOST_BYTES:
            return {**page, "next": cursor}
    return page


def _looks(ctx: Context, player: Player, after: str) -> Iterator[tuple[str, DataRecord | None]]:
    """Each with the cursor that goes on from it: a source's place, and the last sort key read, in hex."""
    start, _, position = after.partition("-")
    for source in (each for each in _sources(ctx, player) if each.place >= start):
        last = bytes.fromhex(position).decode() if source.place == start else ""
        last, is_full = last if last.startswith(source.prefix) else "", True
        while is_full:
            yield f"{source.place}-{last.encode().hex()}", None
            items = ctx.store.query(source.partition, source.prefix, limit=MOST_RECORDS, after=last or None)
            for item in items:
                last = item.key.sort
                yield f"{source.place}-{last.encode().hex()}", _record(ctx, source, item)
            is_full = len(items) == MOST_RECORDS


def _sources(ctx: Context, player: Player) -> Iterator[_Source]:
    for number, (kind, (prefix, describe)) in enumerate(HELD.items()):
        yield _Source(f"{number:02x}", kind, player.key.partition, prefix, describe)
    if player.app_id:
        yield _Source(
            "f0", "allowance", app_partition(player.app_id), users_allowances(player.id), records.allowance
        )
    clubs = [link.club_id for link in ClubLink.find_all(ctx, player.key.partition, ANY_CLUB)]
    for place, kind, prefix, describe in (
        ("f1", "club_standing", standings_prefix(player.id), records.standing),
        ("f2", "club_result", any_played(player.id), records.result),
    ):
        yield from (_Source(place + club, kind, club_partition(club), prefix, describe) for club in clubs)


def _record(ctx: Context, source: _Source, item: Item) -> DataRecord | None:
    try:
        data = source.describe(ctx, item)
    except Unreadable:
        data = {"unavailable": True}
    return None if data is None else {"kind": source.kind, "data": data}
