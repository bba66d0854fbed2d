"""Reads a slash command or the press of a button, and answers it where only its sender can see."""

from datetime import UTC, datetime

from pydantic import BaseModel, Field

from paizhuo.text import Text
from paizhuo_api.chat.messages import Incoming, Message, Sender
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.platforms.contract import Body, room_of, user_of
from paizhuo_api.chat.platforms.discord.writing import written
from paizhuo_api.chat.platforms.inbound import reply_to
from paizhuo_api.chat.platforms.mailboxes import post
from paizhuo_api.chat.platforms.menu import ANY_MOVE, menu_lang
from paizhuo_api.chat.reading.command import Command, read_command
from paizhuo_api.chat.reading.tags import long_tag
from paizhuo_api.chat.rooms import load_room
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.context import Context

_COMMAND, _BUTTON = 2, 3
_REPLY, _NO_REPLY = 4, 6
_CHAT_WITH_THE_BOT = 1
_EPHEMERAL = 64
_EPOCH_MILLISECONDS = 1_420_070_400_000

_SAID_IN_PRIVATE = ("move", "orders")
_DONE = Text("Done.", "好了。")
_NOT_UNDERSTOOD = Text("That was not understood. /help lists the commands.", "没看懂。/帮助 会列出所有命令。")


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

    def incoming(self) -> Incoming | None:
        user = self.member.user if self.member else self.user
        if user is None or self.type not in (_COMMAND, _BUTTON):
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


def respond(ctx: Context, interaction: Interaction) -> Body:
    """A room's news never rides in the response, which would show who sent what to cause it."""
    incoming = interaction.incoming()
    command = incoming and read_command(incoming.text, in_private=True)
    if not (incoming and command):
        return _brief(interaction, _NOT_UNDERSTOOD)
    if incoming.room and command.name in _SAID_IN_PRIVATE:
        incoming = _as_private(ctx, incoming, incoming.room, command)
    messages = reply_to(ctx, "discord", incoming)
    own = [message for message in messages if _is_for_sender(message, incoming, command)]
    is_direct = interaction.context == _CHAT_WITH_THE_BOT
    # The last part has the hand and the buttons. In a direct chat it must not overtake the others.
    riding = own[-1] if own and not (is_direct and len(own) > 1) else None
    post(ctx, "discord", [message for message in messages if message is not riding])
    if riding:
        return {"type": _REPLY, "data": {**written(riding), "flags": 0 if is_direct else _EPHEMERAL}}
    if not messages:
        return _brief(interaction, _NOT_UNDERSTOOD)
    return {"type": _NO_REPLY} if interaction.type == _BUTTON else _brief(interaction, _DONE)


def _as_private(ctx: Context, incoming: Incoming, room: str, command: Command) -> Incoming:
    """Nobody else sees it, so it may be a secret move. It still means the sender's table in this channel."""
    app_id, text = APP_IDS["discord"], incoming.text
    if not command.pin:
        player_id = app_player_id(app_id, incoming.user.id)
        own = [each for each in load_room(ctx, app_id, room).tables(ctx) if player_id in each.players]
        meant = [each for each in own if each.status == "playing"] or [each for each in own if each.live]
        text += f" {long_tag(meant[0])}" if len(meant) == 1 else ""
    return incoming.model_copy(update={"room": None, "text": text})


def _is_for_sender(message: Message, incoming: Incoming, command: Command) -> bool:
    """An answer to a question that the channel never saw is of no use to it."""
    if room_of(message):
        return command.entry.only_looks or ("table" not in message and command.name != "mode")
    return user_of(message) == incoming.user.id


def _brief(interaction: Interaction, text: Text) -> Body:
    content = text.zh if interaction.locale.startswith("zh") else text.en
    return {
        "type": _REPLY,
        "data": {"content": content, "allowed_mentions": {"parse": []}, "flags": _EPHEMERAL},
    }
