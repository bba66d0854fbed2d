"""Reading a table's talk, as one of its players, and a player's own messages at every table."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from paizhuo.table.model import Person, Table
from paizhuo.text import Lang, Text
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.players import find_players, load_player, player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NewerFormat, NotFound
from paizhuo_api.service.paging import A_PAGE, Page, read_page
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.talk.hearing import Ear, Mode, ear_of, is_among_strangers, yet_to_agree
from paizhuo_api.service.talk.items import (
    ANY_MESSAGE,
    ANY_SAID,
    Message,
    Said,
    Words,
    find_audio,
    message_key,
)
from paizhuo_api.service.talk.phrases import PHRASES


class VoiceNote(TypedDict):
    media_type: str
    seconds: float


class TalkMessage(TypedDict):
    """`seat` is where its author sits now, and null once they have left: it is never another's seat.

    `text` is there for a phrase too, in your language, and for a voice note it says that there is one.
    `bot` marks a player who signed up as a program.
    """

    seq: int
    seat: int | None
    player: str
    name: str
    bot: bool
    text: str
    phrase: str | None
    voice: VoiceNote | None
    at: Timestamp


class Phrase(TypedDict):
    id: str
    text: str


class TalkState(TypedDict):
    """`mode` is what you may send: anything, ready phrases, or in a challenge nothing.

    `among_strangers` it is `open` once you have `agreed`, and no seat is `yet_to_agree`. `read` is the seq
    up to which you have read, and `unread` counts what follows, up to 20. When `removals` changes, a message
    that you hold may have been removed: read them again.
    """

    mode: Mode
    among_strangers: bool
    agreed: bool
    yet_to_agree: list[int]
    muted: list[str]
    read: int
    unread: int
    removals: int


class TalkPage(TalkState):
    """`cursor` is the seq that this page reaches. While `more` is true, ask again after it."""

    messages: list[TalkMessage]
    cursor: int
    more: bool
    phrases: list[Phrase]


class Audio(NamedTuple):
    media_type: str
    data: bytes


def table_to_talk_at(ctx: Context, table_id: str, player_id: str) -> Table:
    """Refuses anyone but its players, before any talk is read: so alike whether or not there is any."""
    table = load_table(ctx, table_id)
    own_seat(table, player_id)
    return table


def read_talk(ctx: Context, player_id: str, table_id: str, after: int, lang: Lang | None) -> TalkPage:
    ear = ear_of(ctx, table_to_talk_at(ctx, table_id, player_id), player_id)
    heard, cursor = heard_after(ctx, ear, after)
    lang = lang or load_player(ctx, player_id).lang
    return {
        "messages": views_of(ctx, ear.table, heard, lang),
        "cursor": cursor,
        "more": cursor < ear.talk.last,
        **state_of(ear),
        "phrases": [{"id": name, "text": text.say(lang)} for name, text in PHRASES.items()],
    }


def heard_after(ctx: Context, ear: Ear, after: int) -> tuple[list[Message], int]:
    """A page, and the seq that it reaches."""
    last = ear.talk.last
    if after >= last:
        return [], last
    start = message_key(ear.table.id, after)
    items = ctx.store.query(start.partition, ANY_MESSAGE, limit=A_PAGE, after=start.sort)
    # Up to `last`, every message was written before this query. Beyond it, the query may have missed one.
    page = [message for message in map(Message.from_item, items) if message.seq <= last]
    return list(filter(ear.hears, page)), page[-1].seq if len(page) == A_PAGE else last


def heard_message(ctx: Context, player_id: str, table_id: str, seq: int) -> Message:
    """One that this player is shown, or else a refusal."""
    ear = ear_of(ctx, table_to_talk_at(ctx, table_id, player_id), player_id)
    message = find_message(ctx, table_id, seq)
    if message is None or not ear.hears(message):
        raise no_such_message()
    return message


def read_voice_note(ctx: Context, player_id: str, table_id: str, seq: int) -> Audio:
    message = heard_message(ctx, player_id, table_id, seq)
    if not (message.words.voice and (audio := find_audio(ctx, message))):
        raise no_such_message()
    return Audio(message.words.voice.media_type, audio)


def find_message(ctx: Context, table_id: str, seq: int) -> Message | None:
    """Whoever asks. None once it has been removed."""
    message = Message.find(ctx, message_key(table_id, seq))
    return None if message is None or message.is_removed else message


def said_by(ctx: Context, player_id: str, after: str | None, table_id: str = "") -> Page[Message]:
    """A page of a player's messages, at one table or at all. From page to page they come in no order."""
    page = read_page(ctx, Said, player_partition(player_id), ANY_SAID + table_id, after)
    found = Message.find_many(ctx, [message_key(said.table_id, said.seq) for said in page.rows])
    kept = (message for message in found if not message.is_removed)
    return Page(sorted(kept, key=lambda message: (message.table_id, message.seq)), page.next)


def state_of(ear: Ear) -> TalkState:
    return {
        "mode": ear.mode,
        "among_strangers": is_among_strangers(ear.table, ear.talk),
        "agreed": ear.own.agrees,
        "yet_to_agree": yet_to_agree(ear.table, ear.talk),
        "muted": ear.own.muted,
        "read": ear.own.read,
        "unread": ear.unread,
        "removals": ear.talk.removals,
    }


def views_of(ctx: Context, table: Table, messages: Sequence[Message], lang: Lang) -> list[TalkMessage]:
    authors = authors_of(ctx, table, messages)
    return [
        view_of(table, message, authors[message.player_id], lang)
        for message in messages
        if message.player_id in authors
    ]


def authors_of(ctx: Context, table: Table, messages: Sequence[Message]) -> dict[str, Person]:
    """As they are named now. One whose deletion has begun is left out, and so are their messages."""
    seated = {seat.person.id: seat.person for seat in table.taken.values() if seat.person}
    gone = sorted({message.player_id for message in messages} - seated.keys())
    return seated | {each.id: each.person for each in (find_players(ctx, gone).values() if gone else ())}


def view_of(table: Table, message: Message, author: Person, lang: Lang) -> TalkMessage:
    voice = message.words.voice
    return {
        "seq": message.seq,
        "seat": table.players.get(author.id),
        "player": author.id,
        "name": author.name,
        "bot": author.is_program,
        "text": text_of(message.words).say(lang),
        "phrase": message.words.phrase,
        "voice": {"media_type": voice.media_type, "seconds": voice.milliseconds / 1000} if voice else None,
        "at": timestamp(message.at),
    }


def text_of(words: Words) -> Text:
    if words.voice:
        seconds = max(round(words.voice.milliseconds / 1000), 1)
        return Text(f"[Voice note, {seconds} s]", f"[语音 {seconds} 秒]")
    if words.phrase is None:
        return Text(words.text or "", words.text or "")
    if words.phrase not in PHRASES:
        raise NewerFormat
    return PHRASES[words.phrase]


def no_such_message() -> NotFound:
    return NotFound(
        "unknown_message",
        "There is no such message, or it has been removed.",
        "没有这条消息，或者它已被删除。",
    )
