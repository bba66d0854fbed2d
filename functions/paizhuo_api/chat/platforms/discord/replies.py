"""Acts on a kept interaction, and fills in the response that only its sender can see."""

from contextlib import suppress
from dataclasses import replace

from paizhuo.text import Text
from paizhuo_api.chat.messages import Incoming, Message
from paizhuo_api.chat.platforms.configuration import APP_IDS, Off, configured
from paizhuo_api.chat.platforms.contract import NotSent, Refused, Unreached, room_of, user_of
from paizhuo_api.chat.platforms.discord.adapter import Discord
from paizhuo_api.chat.platforms.discord.interactions import (
    BUTTON,
    Interaction,
    KeptInteraction,
    interaction_key,
)
from paizhuo_api.chat.platforms.discord.permissions import what_is_missing
from paizhuo_api.chat.platforms.inbound import reply_to
from paizhuo_api.chat.platforms.mailboxes import post
from paizhuo_api.chat.reading.command import Command, read_command
from paizhuo_api.chat.reading.tags import long_tag
from paizhuo_api.chat.rooms import load_room
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Delete

ACKNOWLEDGED_WITHIN = 5
"""Until Discord has our first response, it does not know the interaction's token."""

_SAID_IN_PRIVATE = ("move", "orders", "say", "talk")
_OPENS_A_TABLE = ("new", "rematch")
_DONE = Text("Done.", "好了。")
_NOT_UNDERSTOOD = Text("That was not understood. /help lists the commands.", "没看懂。/帮助 会列出所有命令。")
_DELAYED = Text(
    "This is taking longer than usual. I will keep trying, so there is no need to send it again.",
    "这次比平时慢。我会继续尝试，不用重发。",
)


def answer_interaction(ctx: Context, interaction_id: str) -> bool:
    """False if it has been answered already. If this raises, it can be done again and plays nothing twice."""
    kept = KeptInteraction.find(ctx, interaction_key(interaction_id))
    if kept is None:
        return False
    ctx = replace(ctx, settings=ctx.settings.model_copy(update={"public_url": kept.public_url}))
    interaction, discord = kept.interaction, _discord()
    if incoming := interaction.incoming():
        try:
            answer = _act(ctx, interaction, incoming)
        except Exception:
            with suppress(NotSent):
                discord.fill_in(interaction, _said(interaction, incoming, _DELAYED))
            raise
        try:
            discord.fill_in(interaction, answer)
        except Refused as refusal:
            if incoming.sent_at and ctx.now() < incoming.sent_at.timestamp() + ACKNOWLEDGED_WITHIN:
                raise Unreached(str(refusal)) from None
            # Its token lasts a quarter of an hour, and the sender may have dismissed the response.
            post(ctx, "discord", [{**answer, "to": {"user": incoming.user.id}}] if answer else [])
    ctx.store.write([Delete(kept.key)])
    return True


def _discord() -> Discord:
    try:
        platform = configured("discord")
    except Off as off:  # Settings are cached, so the API may have seen them first.
        raise Unreached(str(off)) from None
    assert isinstance(platform, Discord)
    return platform


def _act(ctx: Context, interaction: Interaction, incoming: Incoming) -> Message | None:
    """Gives the response. A room's news never rides in it, which would show who sent what to cause it."""
    command, missing = read_command(incoming.text, in_private=True), what_is_missing(interaction)
    if command is None:
        return _said(interaction, incoming, _NOT_UNDERSTOOD)
    if missing and command.name in _OPENS_A_TABLE:
        return _said(interaction, incoming, missing)
    if incoming.room and command.name in _SAID_IN_PRIVATE:
        incoming = _as_private(ctx, incoming, incoming.room, command)
    messages = reply_to(ctx, "discord", incoming)
    own = [message for message in messages if _is_for_sender(message, incoming, command)]
    # The last part has the hand and the buttons. But in a direct chat the response stands above the others.
    riding = own[0 if interaction.is_direct else -1] if own else None
    others = [message for message in messages if message is not riding]
    post(ctx, "discord", others)
    if missing and any(room_of(message) == interaction.channel_id for message in others):
        warning = _said(interaction, incoming, missing)
        return {**riding, "text": f"{warning['text']}\n\n{riding['text']}"} if riding else warning
    if riding or (messages and interaction.type == BUTTON):
        return riding
    return _said(interaction, incoming, _DONE if messages else _NOT_UNDERSTOOD)


def _as_private(ctx: Context, incoming: Incoming, room: str, command: Command) -> Incoming:
    """Nobody else sees it, so it may be a secret move. It still means the sender's table in this channel."""
    app_id, text = APP_IDS["discord"], incoming.text
    if not command.pin:
        player_id = app_player_id(app_id, incoming.user.id)
        own = [each for each in load_room(ctx, app_id, room).tables(ctx) if player_id in each.players]
        meant = [each for each in own if each.status == "playing"] or [each for each in own if each.live]
        if len(meant) == 1:
            tag = long_tag(meant[0])
            text = f"/say {tag} {command.rest}" if command.name == "say" else f"{text} {tag}"
    return incoming.model_copy(update={"room": None, "text": text})


def _is_for_sender(message: Message, incoming: Incoming, command: Command) -> bool:
    """An answer to a question that the channel never saw is of no use to it."""
    if room_of(message):
        return command.entry.only_looks or ("table" not in message and command.name != "mode")
    return user_of(message) == incoming.user.id


def _said(interaction: Interaction, incoming: Incoming, text: Text) -> Message:
    is_chinese = interaction.locale.startswith("zh") or incoming.lang == "zh"
    return {
        "id": str(interaction.id),
        "to": {"user": incoming.user.id},
        "text": text.zh if is_chinese else text.en,
    }
