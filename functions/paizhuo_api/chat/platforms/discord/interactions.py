"""A slash command or the press of a button, which is kept so that the queue can answer it.

Discord waits three seconds for a first response, and in a slow game most requests start cold. So this makes
one write, and imports nothing of the text layer.
"""

from contextlib import suppress
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from paizhuo.times import DAY
from paizhuo_api.chat.messages import Incoming, Sender
from paizhuo_api.chat.platforms.contract import Body
from paizhuo_api.chat.platforms.menu import ANY_MOVE, menu_lang
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.store.interface import Conflict, Key

INTERACTION_SORT_KEY = "interaction"
INTERACTION_LIFE = DAY
BUTTON = 3

_COMMAND = 2
_ANSWER_FOLLOWS = 5
_CHAT_WITH_THE_BOT = 1
_EPHEMERAL = 64
_EPOCH_MILLISECONDS = 1_420_070_400_000


class _User(BaseModel):
    id: str
    username: str
    global_name: str | None = None


class _Member(BaseModel):
    user: _User
    nick: str | None = None


class _Option(BaseModel):
    value: str = ""


class _Data(BaseModel):
    name: str = ""
    options: list[_Option] = []
    custom_id: str = ""


class _Channel(BaseModel):
    type: int = 0


class Interaction(BaseModel):
    id: int = Field(ge=0, lt=2**64)
    type: int
    data: _Data = _Data()
    context: int | None = None
    guild_id: str | None = None
    channel_id: str | None = None
    member: _Member | None = None
    user: _User | None = None
    locale: str = ""
    channel: _Channel = _Channel()
    app_permissions: int | None = None
    application_id: str = ""
    token: str = Field(default="", repr=False)

    @property
    def is_direct(self) -> bool:
        return self.context == _CHAT_WITH_THE_BOT

    def incoming(self) -> Incoming | None:
        user = self.member.user if self.member else self.user
        if user is None or self.type not in (_COMMAND, BUTTON):
            return None
        name = (self.member.nick if self.member else None) or user.global_name or user.username
        word = "" if self.data.name == ANY_MOVE.name.en else self.data.name
        typed = " ".join([word, *(option.value for option in self.data.options)]).strip().removeprefix("/")
        text = self.data.custom_id or f"/{typed}"
        return Incoming(
            message_id=str(self.id),
            room=self.channel_id if self.guild_id else None,
            user=Sender(id=user.id, name=name),
            text=text,
            sent_at=datetime.fromtimestamp(((self.id >> 22) + _EPOCH_MILLISECONDS) / 1000, UTC),
            lang=menu_lang(text, self.locale),
        )


class KeptInteraction(Document):
    """It is deleted once it is answered."""

    interaction: Interaction = Field(repr=False)
    public_url: str = ""
    """Only a request knows where this server is."""

    @property
    def key(self) -> Key:
        return interaction_key(str(self.interaction.id))


def interaction_key(interaction_id: str) -> Key:
    return Key(f"interaction#{interaction_id}", INTERACTION_SORT_KEY)


def acknowledge(ctx: Context, interaction: Interaction) -> Body:
    """This fixes who sees the answer. It is always the sender alone, since it may turn out to hold a hand."""
    kept = KeptInteraction(
        interaction=interaction, public_url=ctx.settings.public_url, expires_at=ctx.now() + INTERACTION_LIFE
    )
    with suppress(Conflict):  # It has come twice.
        ctx.store.write([kept.put()])
    return {"type": _ANSWER_FOLLOWS, "data": {"flags": 0 if interaction.is_direct else _EPHEMERAL}}
