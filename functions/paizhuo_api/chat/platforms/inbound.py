"""What every adapter does with a message once it has read one."""

from paizhuo.refusal import Refusal
from paizhuo_api.chat.delivery.kept_replies import REPLY_LIFE
from paizhuo_api.chat.layer import receive
from paizhuo_api.chat.messages import Incoming, Message, Sender
from paizhuo_api.chat.platforms.configuration import APP_IDS, configured
from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.chat.wording.notes import Note, messages_of
from paizhuo_api.service.accounts.app_items import App
from paizhuo_api.service.accounts.apps import app_exists
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TooFast, TryLater
from paizhuo_api.service.retry import create


def reply_to(ctx: Context, platform: str, incoming: Incoming) -> list[Message]:
    """The text layer's reply. If this raises, the platform may deliver the message again."""
    command = read_command(incoming.text, in_private=incoming.room is None)
    if command is None or _is_too_old_to_know_again(ctx, incoming):
        return []
    if incoming.room is None and command.name not in ("new", "join", "seat"):
        # People go by other names in groups. Were a private move to rename them, the group would see it.
        incoming = incoming.model_copy(update={"user": Sender(id=incoming.user.id)})
    _make_app_once(ctx, platform)
    try:
        return receive(ctx, APP_IDS[platform], incoming, configured(platform).token)["messages"]
    except Refusal as refusal:
        if isinstance(refusal, TryLater) and not isinstance(refusal, TooFast):
            raise
        # The sender could not be made a player. An error here would hold up everyone else's messages.
        note = Note({"user": incoming.user.id}, incoming.lang or command.lang or "en", refusal.text)
        here = note._replace(to={"room": incoming.room}) if incoming.room else note
        return messages_of(here, f"{platform} {incoming.message_id}")


def _is_too_old_to_know_again(ctx: Context, incoming: Incoming) -> bool:
    return incoming.sent_at is not None and incoming.sent_at.timestamp() <= ctx.now() - REPLY_LIFE


def _make_app_once(ctx: Context, platform: str) -> None:
    if not app_exists(ctx, APP_IDS[platform]):
        create(ctx, App(id=APP_IDS[platform], name=platform, created_at=ctx.now()), list)
