"""The tables of a room, and where each player sits to type."""

from typing import Literal

from paizhuo.table.model import Chat, Table
from paizhuo_api.service.accounts.apps import app_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest
from paizhuo_api.service.tables.drafts import Draft
from paizhuo_api.service.tables.table_items import read_tables
from paizhuo_api.store.interface import Key, Put

MOST_LISTED = 20
"""A table that makes way for a newer one plays on, and is still found by its players and by its code."""


Mode = Literal["everything", "quiet", "results"]
"""How much of the play a room hears."""


class Room(Document):
    FORMAT = 2

    app_id: str
    mark: str
    table_ids: list[str] = []
    """Newest first."""
    mode: Mode = "everything"

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), f"room#{self.mark}")

    def tables(self, ctx: Context) -> list[Table]:
        """Newest first, with those that have ended since the last was opened."""
        tables = filter(None, read_tables(ctx, self.table_ids).values())
        kept = [table for table in tables if not table.expires_at or table.expires_at > ctx.now()]
        return sorted(kept, key=lambda table: self.table_ids.index(table.id))

    def adding(self, ctx: Context, new: Table) -> Put:
        """In a full list, the oldest lobby makes way before any game does."""
        tables = read_tables(ctx, self.table_ids)
        # One that cannot be read just now may well be in play.
        statuses = {table_id: table.status if table else "playing" for table_id, table in tables.items()}
        live = [each for each in self.table_ids if statuses.get(each) in ("waiting", "playing")]
        if len(live) >= MOST_LISTED:
            live.remove(min(reversed(live), key=lambda each: statuses[each] == "playing"))
        return self.model_copy(update={"table_ids": [new.id, *live]}).put()


def load_room(ctx: Context, app_id: str, room: str) -> Room:
    empty = Room(app_id=app_id, mark=digest(room))
    return Room.find(ctx, empty.key) or empty


def put_in_room(ctx: Context, new: Draft, chat: Chat) -> None:
    if chat.app_id and chat.room:
        new.table.chat = chat
        new.also.append(load_room(ctx, chat.app_id, chat.room).adding(ctx, new.table))


def keep_in_room(ctx: Context, ended: Table, rematch: Draft) -> None:
    """From whichever client a rematch is asked for, so long as it is for one of the room's app's users."""
    old, table = ended.chat, rematch.table
    people = [*(seat.person for seat in table.taken.values()), *table.awaited.values()]
    if old and any(person and person.app_id == old.app_id for person in people):
        put_in_room(
            ctx, rematch, Chat(app_id=old.app_id, room=old.room, lang=old.lang, typed_in=old.typed_in)
        )


def room_mark(room: str) -> str:
    """Short, since a table holds one for each seat."""
    return digest(room)[:8]


def own_room(table: Table, app_id: str) -> str | None:
    return table.chat.room if table.chat and table.chat.app_id == app_id else None


def mode_at(ctx: Context, app_id: str, table: Table) -> Mode:
    """It is read from the room each time, so a new one holds at once at every table there."""
    room = own_room(table, app_id)
    return load_room(ctx, app_id, room).mode if room else "everything"


def types_in(table: Table, player_id: str, room: str | None) -> bool:
    return bool(room and table.chat and table.chat.typed_in.get(player_id) == room_mark(room))
