"""What is stored for a table's talk. It has a partition of its own, so it never contends with a move.

The sweep finds the `Talk` and removes it all once the table has gone. A player's deletion finds their part
by the items in their own partition.
"""

from typing import Self

from pydantic import Field

from paizhuo.stored import Stored
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NewerFormat
from paizhuo_api.store.interface import Item, Key, Put

TALK_SORT_KEY = "talk"
ANY_MESSAGE = "message#"
ANY_VOICE = "voice#"
ANY_SAID = "said#"
ANY_TALK = "talker#"
VOICE_FORMAT = 1


class Talker(Stored):
    """Someone who has spoken, read or muted at a table, or been muted there."""

    read: int = 0
    """The seq up to which they have read."""
    agrees: bool = False
    """To text and voice notes among strangers."""
    muted: list[str] = []
    messages: int = 0
    voice_notes: int = 0
    latest_phrases: list[int] = []
    latest_words: list[int] = []
    """The seqs of their latest texts and voice notes. So counting what is unread reads no message."""


class Talk(Document):
    """Every change to a table's talk writes this. It numbers the messages, and the stream watches it."""

    table_id: str
    look_at: int
    """When the sweep next looks whether the table is still there."""
    last: int = 0
    removals: int = 0
    follows_strangers: bool = False
    """Its table is a rematch of one among strangers."""
    talkers: dict[str, Talker] = {}

    @property
    def key(self) -> Key:
        return talk_key(self.table_id)

    def put(self, wake_at: int | None = None) -> Put:
        return super().put(wake_at or self.look_at)

    def of(self, player_id: str) -> Talker:
        return self.talkers.get(player_id) or Talker()

    @classmethod
    def at(cls, ctx: Context, table_id: str) -> Self:
        """An empty one, where nothing has been said."""
        return cls.find(ctx, talk_key(table_id)) or cls(table_id=table_id, look_at=0)


class Voice(Stored):
    media_type: str
    milliseconds: int


class Words(Stored):
    """What a message says. It has one of the three, or none once the operator has removed it."""

    text: str | None = Field(default=None, repr=False)
    phrase: str | None = None
    voice: Voice | None = None


class Message(Document):
    """It names its author and no seat, since seats change hands."""

    table_id: str
    seq: int
    player_id: str
    at: int
    key_digest: str
    words: Words

    @property
    def key(self) -> Key:
        return message_key(self.table_id, self.seq)

    @property
    def is_removed(self) -> bool:
        return not (self.words.text or self.words.phrase or self.words.voice)


class Said(Document):
    """A message as its author finds it. It is also the receipt by which a repeated request is known."""

    player_id: str
    table_id: str
    key_digest: str
    body_digest: str
    seq: int

    @property
    def key(self) -> Key:
        return said_key(self.player_id, self.table_id, self.key_digest)


class TalkLink(Document):
    """There is one for each of a `Talk`'s talkers."""

    player_id: str
    table_id: str

    @property
    def key(self) -> Key:
        return Key(player_partition(self.player_id), ANY_TALK + self.table_id)


def talk_key(table_id: str) -> Key:
    return Key(f"talk#{table_id}", TALK_SORT_KEY)


def message_key(table_id: str, seq: int) -> Key:
    return Key(talk_key(table_id).partition, f"{ANY_MESSAGE}{seq:09}")


def said_key(player_id: str, table_id: str, key_digest: str) -> Key:
    return Key(player_partition(player_id), f"{ANY_SAID}{table_id}-{key_digest}")


def voice_key(table_id: str, seq: int) -> Key:
    return Key(talk_key(table_id).partition, f"{ANY_VOICE}{seq:09}")


def voice_item(message: Message, audio: bytes) -> Item:
    """The recording lies apart, so that a page of messages is cheap to read."""
    return Item(voice_key(message.table_id, message.seq), 1, VOICE_FORMAT, audio)


def find_audio(ctx: Context, message: Message) -> bytes | None:
    item = ctx.store.get(voice_key(message.table_id, message.seq)) if message.words.voice else None
    return audio_from(item) if item else None


def audio_from(item: Item) -> bytes:
    if item.format > VOICE_FORMAT:
        raise NewerFormat
    return item.body
