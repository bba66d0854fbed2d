"""Talks to the text layer as a bot would, and runs `announce` on each change as the stream does."""

from dataclasses import replace
from itertools import count

import pytest

from paizhuo.games import load_bot, load_notation
from paizhuo.reading import read
from paizhuo.table.codec import encode_table
from paizhuo_api.chat.delivery.announcements import announce
from paizhuo_api.chat.layer import receive
from paizhuo_api.chat.messages import Incoming
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from, table_key
from paizhuo_api.store.interface import Put
from tests.support.accounts import new_app

ROOM = "lounge"
PEOPLE = ("mei", "bo", "lan", "tao")


class Recorded:
    """A store that counts its writes and keeps each change to a table."""

    def __init__(self, store):
        self._store, self.writes, self.changes = store, 0, []

    def __getattr__(self, name):
        return getattr(self._store, name)

    def write(self, writes):
        items = [each.item for each in writes if isinstance(each, Put)]
        changes = [(self._store.get(item.key), item) for item in items if item.key.sort == TABLE_SORT_KEY]
        self._store.write(writes)
        self.writes += 1
        self.changes += changes


class Chat:
    def __init__(self, ctx, app):
        self.ctx, self.app, self._ids = ctx, app, count()

    def incoming(self, user, text, room=ROOM, name=None, **fields):
        sender = {"id": user, "name": user.title() if name is None else name}
        message = {"message_id": next(self._ids), "room": room, "user": sender, "text": text, **fields}
        return read(Incoming, message)

    def say(self, user, text, room=ROOM, **fields):
        return receive(self.ctx, self.app.id, self.incoming(user, text, room, **fields))

    def whisper(self, user, text, **fields):
        return self.say(user, text, None, **fields)

    def start(self, game="wushik", people=PEOPLE, room=ROOM):
        """The id of a table at which play has begun, with bots in any other seats."""
        table_id = self.say(people[0], f"new {game}", room)["table"]
        for user in people[1:]:
            self.whisper(user, f"join {self.table(table_id).code}") if room is None else self.say(
                user, "join", room
            )
        if self.table(table_id).status == "waiting":
            self.say(people[0], "bots", room)
        return table_id

    def table(self, table_id):
        return table_from(self.ctx.store.get(table_key(table_id)))

    def overwrite(self, table):
        item = self.ctx.store.get(table_key(table.id))
        self.ctx.store.write([Put(item._replace(version=item.version + 1, body=encode_table(table)))])

    def seat_of(self, table, user):
        return table.players[app_player_id(self.app.id, user)]

    def asked(self, table_id, lang="en"):
        """Someone who owes a decision, and the bot's answer to it as it is typed."""
        table = self.table(table_id)
        user = next(
            user
            for user in PEOPLE
            if app_player_id(self.app.id, user) in table.players
            and table.taken[self.seat_of(table, user)].question
        )
        action = load_bot(table.game_id)(table.sight(self.seat_of(table, user)))
        return user, load_notation(table.game_id).write_move(action).say(lang)

    def play_until(self, table_id, is_reached):
        while not is_reached(self.table(table_id)):
            self.whisper(*self.asked(table_id))
        return self.table(table_id)

    def stream(self):
        """What `announce` makes of every change since the last call."""
        changes, self.ctx.store.changes = self.ctx.store.changes, []
        writes = [(old and table_from(old), table_from(new), new.version) for old, new in changes]
        return [message for write in writes for _, message in announce(self.ctx, *write)]


@pytest.fixture
def store(sqlite_store):
    return Recorded(sqlite_store)


@pytest.fixture
def chat(ctx, api, seeded):
    """Its shuffles and table ids are the same on every run."""
    return Chat(replace(ctx, sleep=lambda _: None), new_app(api))


def to_room(reply, room=ROOM):
    return [message for message in _messages(reply) if message["to"] == {"room": room}]


def to_user(reply, user):
    return [message for message in _messages(reply) if message["to"] == {"user": user}]


def room_text(reply, room=ROOM):
    return "\n".join(message["text"] for message in to_room(reply, room))


def user_text(reply, user):
    return "\n".join(message["text"] for message in to_user(reply, user))


def _messages(reply):
    return reply if isinstance(reply, list) else reply["messages"]
