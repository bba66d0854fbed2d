"""The tables and the club of a room, and where each player sits to type."""

from typing import Literal

from paizhuo.table.model import Chat, Table
from paizhuo.text import Text
from paizhuo_api.service.accounts.apps import app_partition
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.clubs.admission import admission
from paizhuo_api.service.clubs.club_items import Club, ClubLink, find_club
from paizhuo_api.service.clubs.founding import new_club
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest
from paizhuo_api.service.tables.edits import TableEdit
from paizhuo_api.service.tables.table_items import read_tables
from paizhuo_api.store.interface import Key, Put

MOST_LISTED = 20
"""A table that makes way for a newer one plays on, and is still found by its players and by its code."""
_GROUP = Text("Group", "群聊")

Mode = Literal["everything", "quiet", "results"]
"""How much of the play a room hears."""


class Room(Document):
    FORMAT = 2

    app_id: str
    mark: str
    table_ids: list[str] = []
    """Newest first."""
    mode: Mode = "everything"
    club_id: str | None = None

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


def club_of_room(ctx: Context, app_id: str, room: str) -> Club | None:
    """None until someone has needed it."""
    club_id = load_room(ctx, app_id, room).club_id
    return find_club(ctx, club_id) if club_id else None


def club_for_room(ctx: Context, app_id: str, room: str, asker: Player) -> Club:
    """Makes it if need be, in a write of its own, which may raise Conflict. It enrols nobody."""
    listed = load_room(ctx, app_id, room)
    if club := listed.club_id and find_club(ctx, listed.club_id):
        return club
    name = f"{_GROUP.say(asker.lang)} {listed.mark[:4].upper()}"  # No platform tells us a room's name.
    # Few chat users ever set their zone, and a month that turns at 08:00 would puzzle a Chinese room.
    is_likely_china = (asker.lang, asker.time_zone) == ("zh", "UTC")
    club, code = new_club(ctx, asker, name, "Asia/Shanghai" if is_likely_china else None)
    club.app_id, club.room, listed.club_id = app_id, room, club.id
    link = ClubLink(partition=app_partition(app_id), club_id=club.id)
    ctx.store.write([club.put(), code, *while_owned(ctx, listed.put(), link.put())])
    club.version = 1
    return club


def put_in_room(ctx: Context, new: TableEdit, chat: Chat) -> None:
    if chat.app_id and chat.room:
        new.table.chat = chat
        new.also.append(load_room(ctx, chat.app_id, chat.room).adding(ctx, new.table))


def keep_in_room(ctx: Context, ended: Table, rematch: TableEdit) -> None:
    """From whichever client a rematch is asked for, so long as it is for one of the room's app's users."""
    old, table = ended.chat, rematch.table
    people = [*(seat.person for seat in table.taken.values()), *table.awaited.values()]
    if not (old and old.app_id and old.room and any(each and each.app_id == old.app_id for each in people)):
        return
    if table.club is None:  # The last table is older than the room's club.
        host = load_player(ctx, next(iter(table.players)))
        table.club = club_for_room(ctx, old.app_id, old.room, host).id
        rematch.also += admission(ctx, table.club, host)
    put_in_room(ctx, rematch, Chat(app_id=old.app_id, room=old.room, lang=old.lang, typed_in=old.typed_in))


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
