"""Whoever sent a message, and the ways of answering them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from paizhuo.table import answers
from paizhuo.table.codec import copy_of
from paizhuo.table.model import Chat, Table
from paizhuo.text import Lang, Text
from paizhuo_api.chat.delivery.kept_replies import KeptReply
from paizhuo_api.chat.messages import Incoming
from paizhuo_api.chat.reading.command import Command
from paizhuo_api.chat.rooms import club_of_room, load_room, own_room, room_mark, types_in
from paizhuo_api.chat.wording.news import News
from paizhuo_api.chat.wording.notes import Choice, Note
from paizhuo_api.chat.wording.public import titled
from paizhuo_api.service.accounts.apps import app_user
from paizhuo_api.service.accounts.players import Player
from paizhuo_api.service.clubs.club_items import Club
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.read_limits import HINTS, count_read
from paizhuo_api.service.tables.edits import TableEdit, log_faults, settled
from paizhuo_api.service.tables.inbox import last_finished, live_tables
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Write

MOST_RECALLED = 10


class Effect(NamedTuple):
    """What a command comes to: at most one note for each reader, and a change that is not yet written."""

    notes: Sequence[Note]
    edit: TableEdit | None = None
    also: Sequence[Write] = ()
    """Any other writes that stand or fall with the reply."""


class Speaker:
    player: Player
    """Set by `sign_in`, which chatter never reaches: it may write."""

    def __init__(
        self, ctx: Context, app_id: str, incoming: Incoming, command: Command, kept: KeptReply
    ) -> None:
        self.ctx = ctx
        self.app_id = app_id
        self.incoming = incoming
        self.command = command
        self.kept = kept
        self.room = incoming.room
        self.id = kept.player_id
        self.opened: Table | None = None
        """The table that the command turned out to be about."""

    def sign_in(self) -> None:
        """Makes the player on first use, and takes up the name and language of this message."""
        user, lang = self.incoming.user, self.incoming.lang or self.command.lang
        self.player = app_user(self.ctx, self.app_id, user.id, user.name, lang)

    @property
    def lang(self) -> Lang:
        return self.player.lang

    @cached_property
    def own_tables(self) -> list[Table]:
        return live_tables(self.ctx, self.id)

    @property
    def own_tables_here(self) -> list[Table]:
        """With a slash, a player's only table is also reached from a thread or topic that has none."""
        here = [table for table in self.own_tables if self.reaches(table)]
        may_reach_out = self.command.insisted and self.command.name != "leave" and len(self.own_tables) == 1
        if here or not may_reach_out or any(table.live for table in self.room_tables):
            return here
        return self.own_tables

    @cached_property
    def finished_tables_here(self) -> list[Table]:
        """Last ended first."""
        return [table for table in last_finished(self.ctx, self.id, MOST_RECALLED) if self.reaches(table)]

    @property
    def may_be_chatting(self) -> bool:
        """In a room, and with neither a slash nor a table's number, the words may be meant for people."""
        return self.room is not None and not (self.command.insisted or self.command.pin)

    @cached_property
    def room_tables(self) -> list[Table]:
        return load_room(self.ctx, self.app_id, self.room).tables(self.ctx) if self.room else []

    @cached_property
    def club(self) -> Club | None:
        """The room's, if it has one yet."""
        return club_of_room(self.ctx, self.app_id, self.room) if self.room else None

    def reaches(self, table: Table) -> bool:
        """In a room, a word must not reach a game that is being played elsewhere, unless it names it."""
        if self.room is None or self.command.pin:
            return True
        return self.is_home_of(table) or types_in(table, self.id, self.room)

    def is_home_of(self, table: Table) -> bool:
        return self.room is not None and own_room(table, self.app_id) == self.room

    def here(self, text: Text, table: Table | None = None, choices: Sequence[Choice] = ()) -> Note:
        """For the chat that the message came from, which may be a room."""
        note = self.privately(text, table, choices)
        return note._replace(to={"room": self.room}, fallback_room=None) if self.room else note

    def privately(self, text: Text, table: Table | None = None, choices: Sequence[Choice] = ()) -> Note:
        text, table_id = (titled(table, text), table.id) if table else (text, None)
        return Note(
            {"user": self.incoming.user.id}, self.lang, text, table_id, choices, fallback_room=self.room
        )

    def hint(self, table: Table, seat: int) -> answers.Answer:
        count_read(self.ctx, HINTS, self.id, self.app_id)
        answer = answers.hint(table, seat, self.lang)
        log_faults(table)
        return answer

    def open(self, table_id: str) -> tuple[Table, TableEdit]:
        """A table as it is, and an edit in which to change it."""
        edit = settled(self.ctx, self.ctx.store.get(table_key(table_id)))
        self.opened = copy_of(edit.table)
        return self.opened, edit

    def tell(self, before: Table | None, edit: TableEdit, preface: Text | None = None) -> Effect:
        """Tells everyone in this app of the speaker's change, and marks it as told. `preface` is private."""
        table = edit.table
        self._mark(table)
        news, at_home = News(self.ctx, self.app_id, before, table), self.is_home_of(table)
        echo = not at_home or news.is_kept_from_room
        own = news.to_user(self.player, echo=echo, preface=preface)
        if own and self.room and (preface or echo):
            own = own._replace(fallback_room=self.room)  # It is sent whatever the speaker holds.
        notes = [
            news.to_room(self.lang if at_home else None),
            own,
            *(news.to_user(player) for player in news.users.values() if player.id != self.id),
            *news.to_outsiders(but=self.id),
        ]
        return Effect([note for note in notes if note], edit)

    def _mark(self, table: Table) -> None:
        chat = table.chat = table.chat or Chat()
        chat.replies, chat.replied_to = chat.replies + 1, self.app_id
        expected = {
            *table.players,
            *(person.id for person in (*table.awaited.values(), table.asker) if person),
        }
        chat.typed_in = {who: mark for who, mark in chat.typed_in.items() if who in expected}
        if table.status != "waiting":
            chat.any_seat = {}
        if self.room and not table.challenge:  # A room's talk must never reach an entry.
            chat.typed_in[self.id] = room_mark(self.room)
