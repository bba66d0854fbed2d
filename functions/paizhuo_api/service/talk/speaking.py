"""A player's requests to say something, or to change how they hear. Each is safe to send twice."""

from hashlib import sha256
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from paizhuo.reading import Input
from paizhuo.refusal import Refusal
from paizhuo.text import Lang
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import digest, new_id
from paizhuo_api.service.limits.allowances import record
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.idempotency import key_reused
from paizhuo_api.service.talk.audio import examine
from paizhuo_api.service.talk.edits import LONGEST_TEXT, TalkEdit, check_text, spend_on
from paizhuo_api.service.talk.hearing import Ear
from paizhuo_api.service.talk.items import Message, Said, Words, said_key
from paizhuo_api.service.talk.phrases import check_phrase
from paizhuo_api.service.talk.reading import (
    TalkMessage,
    TalkState,
    find_message,
    no_such_message,
    state_of,
    table_to_talk_at,
    view_of,
)

ECHO_SECONDS = 30
"""Without a key, the same as its author's last message within this time is a repeat of it."""
LAST_SEQ = 10**9 - 1

_Text = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT), AfterValidator(check_text)]
_PhraseId = Annotated[str, Field(max_length=32), AfterValidator(check_phrase)]
_PlayerId = Annotated[str, Field(min_length=1, max_length=64)]


class NewMessage(Input):
    """Either `text` or `phrase`."""

    text: _Text | None = Field(default=None, examples=["Back after dinner"])
    phrase: _PhraseId | None = Field(default=None, description="The id of one of the talk's `phrases`.")

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.text is None) == (self.phrase is None):
            raise Refusal(
                "invalid_field", "Send either `text` or `phrase`.", "`text` 和 `phrase` 必须二选一。"
            )
        return self


class TalkChanges(Input):
    read: int | None = Field(
        default=None, ge=0, le=LAST_SEQ, description="The seq up to which you have read. It never goes back."
    )
    agreed: bool | None = Field(default=None, description="Among strangers, to text and voice notes.")
    mute: _PlayerId | None = Field(default=None, description="A player's id. They are not told.")
    unmute: _PlayerId | None = None


def say(
    ctx: Context, player_id: str, table_id: str, sent: NewMessage, key: str | None, lang: Lang | None
) -> TalkMessage:
    return _say_once(ctx, player_id, table_id, Words(text=sent.text, phrase=sent.phrase), b"", key, lang)


def say_aloud(
    ctx: Context, player_id: str, table_id: str, audio: bytes, key: str | None, lang: Lang | None
) -> TalkMessage:
    return _say_once(ctx, player_id, table_id, Words(voice=examine(audio)), audio, key, lang)


def change_talk(ctx: Context, player_id: str, table_id: str, changes: TalkChanges) -> TalkState:
    def attempt() -> TalkState:
        edit = TalkEdit(ctx, table_to_talk_at(ctx, table_id, player_id), load_player(ctx, player_id))
        if changes.read is not None:
            edit.mark_read(changes.read)
        if changes.agreed is not None:
            edit.agree(changes.agreed)
        if changes.mute:
            edit.mute(changes.mute)
        if changes.unmute:
            edit.unmute(changes.unmute)
        edit.commit()
        return state_of(edit.ear)

    return retrying(ctx, attempt)


def _say_once(
    ctx: Context,
    player_id: str,
    table_id: str,
    words: Words,
    audio: bytes,
    key: str | None,
    lang: Lang | None,
) -> TalkMessage:
    """A request without a key gets one, by which it knows its own write if the store's reply is lost."""
    key_digest = digest(key or new_id())[:32]
    body_digest = sha256(words.stored_json() + audio).hexdigest()[:32]

    def attempt() -> TalkMessage:
        table, player = table_to_talk_at(ctx, table_id, player_id), load_player(ctx, player_id)
        edit = TalkEdit(ctx, table, player)
        message = _said_with(ctx, player, table_id, key_digest, body_digest)
        if not (message or key) and (message := _echoed(ctx, edit.ear, body_digest)):
            record(ctx, spend_on(ctx, player, words))  # It may as well be a flood as a repeat.
        if message is None:
            message = edit.say(words, key_digest, body_digest, audio)
            edit.commit()
        return view_of(table, message, player.person, lang or player.lang)

    return retrying(ctx, attempt)


def _said_with(
    ctx: Context, player: Player, table_id: str, key_digest: str, body_digest: str
) -> Message | None:
    said = Said.find(ctx, said_key(player.id, table_id, key_digest))
    if said is None:
        return None
    if said.body_digest != body_digest:
        raise key_reused()
    if message := find_message(ctx, table_id, said.seq):
        return message
    raise no_such_message()


def _echoed(ctx: Context, ear: Ear, body_digest: str) -> Message | None:
    latest = max([*ear.own.latest_phrases, *ear.own.latest_words], default=0)
    message = find_message(ctx, ear.table.id, latest) if latest else None
    if message is None or message.at + ECHO_SECONDS <= ctx.now():
        return None
    said = Said.find(ctx, said_key(ear.player_id, ear.table.id, message.key_digest))
    return message if said and said.body_digest == body_digest else None
