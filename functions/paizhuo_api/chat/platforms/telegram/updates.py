"""Reads what Telegram sends: a text, the press of a button, or a group's new id. Nothing else is for us."""

import re
from datetime import datetime

from pydantic import BaseModel, Field

from paizhuo_api.chat.messages import Incoming, Sender
from paizhuo_api.chat.platforms.menu import menu_lang
from paizhuo_api.chat.platforms.telegram.links import command_for_start

_COMMAND_FOR = re.compile(r"(/[^\s@]+)@([A-Za-z0-9_]+)")
_START = re.compile(r"(?i)/start(?:\s+(.*))?")


class _User(BaseModel):
    id: int
    is_bot: bool
    first_name: str
    last_name: str = ""
    language_code: str = ""

    @property
    def sender(self) -> Sender:
        return Sender(id=str(self.id), name=f"{self.first_name} {self.last_name}".strip()[:256])


class _Chat(BaseModel):
    id: int
    type: str


class _Message(BaseModel):
    message_id: int
    date: datetime
    chat: _Chat
    user: _User | None = Field(default=None, alias="from")
    text: str = ""
    is_topic_message: bool = False
    message_thread_id: int | None = None
    sender_chat: object = None
    forward_origin: object = None
    via_bot: object = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None

    @property
    def room(self) -> str | None:
        """Each topic of a forum is a room. Elsewhere a thread is only a chain of replies."""
        if self.chat.type == "private":
            return None
        return f"{self.chat.id}/{self.message_thread_id}" if self.is_topic_message else str(self.chat.id)


class _Press(BaseModel):
    id: str
    user: _User = Field(alias="from")
    message: _Message | None = None
    data: str = ""


class Update(BaseModel):
    message: _Message | None = None
    callback_query: _Press | None = None

    @property
    def migration(self) -> tuple[str, str] | None:
        """The old and new ids of a group that has become a supergroup. Each chat gets a service message."""
        message = self.message
        if message is None or not (message.migrate_from_chat_id or message.migrate_to_chat_id):
            return None
        own = message.chat.id
        return str(message.migrate_from_chat_id or own), str(message.migrate_to_chat_id or own)

    def incoming(self, username: str) -> Incoming | None:
        if self.callback_query:
            return _pressed(self.callback_query)
        return _typed(self.message, username) if self.message else None


def _pressed(press: _Press) -> Incoming | None:
    if press.message is None:
        return None
    return Incoming(
        message_id=f"press {press.id}", room=press.message.room, user=press.user.sender, text=press.data
    )


def _typed(message: _Message, username: str) -> Incoming | None:
    user, text = message.user, _for_us(message.text.strip(), username)
    is_own_words = not (message.sender_chat or message.forward_origin or message.via_bot)
    if not (user and not user.is_bot and is_own_words and text):
        return None
    lang = menu_lang(text, user.language_code)
    if start := _START.fullmatch(text):
        text, lang = command_for_start(start[1] or "", lang)
    return Incoming(
        # Another bot's private chats count from 1 again, so the number alone could come twice.
        message_id=f"{message.message_id} {message.date.timestamp():.0f}",
        room=message.room,
        user=user.sender,
        text=text,
        sent_at=message.date,
        lang=lang,
    )


def _for_us(text: str, username: str) -> str:
    """The text without our name, or nothing if it is a command for another bot."""
    if named := _COMMAND_FOR.match(text):
        return named[1] + text[named.end() :] if named[2].lower() == username.lower() else ""
    if mention := re.match(rf"(?ai)@{username}\b[\s,:]*", text):
        return "/" + (text[mention.end() :].removeprefix("/") or "help")
    return text
