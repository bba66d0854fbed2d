"""The text layer's one entry point. The route, the platforms' adapters and the terminal all call it."""

from pkgutil import resolve_name
from typing import Any

from paizhuo.refusal import Refusal
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear
from paizhuo_api.chat.delivery.kept_replies import load_kept_reply
from paizhuo_api.chat.delivery.link_lines import toggle_mask
from paizhuo_api.chat.delivery.room_moves import move_room
from paizhuo_api.chat.messages import Incoming, Reply
from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.chat.wording.notes import messages_of
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.accounts.credentials import suspended
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TooFast, TryLater
from paizhuo_api.service.retry import retrying
from paizhuo_api.telemetry import count


def receive(ctx: Context, app_id: str, incoming: Incoming, app_secret: str = "") -> Reply:
    """Acts on a message from one of an app's users, and returns all that there is to send.

    What the player got wrong is a reply like any other. If this raises, the same message may be sent again.
    `app_secret` is a secret of the app's that is not in the store, with which a stored link is masked.
    """
    if incoming.room and incoming.former_room:
        move_room(ctx, app_id, incoming.former_room, incoming.room)
    command = read_command(incoming.text, in_private=incoming.room is None)
    if command is None:
        return {"table": None, "messages": []}
    player_id = app_player_id(app_id, incoming.user.id)

    def attempt() -> Reply:
        kept = load_kept_reply(ctx, player_id, incoming)
        if kept.reply:
            return kept.reply
        speaker = Speaker(ctx, app_id, incoming, command, kept)
        if incoming.room and command.entry.is_chatter and _call(command.entry.is_chatter, speaker):
            # The sender's last table may have been ended just now by this very message's first delivery.
            return load_kept_reply(ctx, player_id, incoming).reply or {"table": None, "messages": []}
        return _keep(speaker, _respond(speaker), app_secret)

    stored = retrying(ctx, attempt)
    return {**stored, "messages": [toggle_mask(message, app_secret) for message in stored["messages"]]}


def _respond(speaker: Speaker) -> Effect:
    speaker.sign_in()
    if speaker.player.suspension:
        return Effect([speaker.privately(suspended().text)._replace(fallback_room=None)])
    try:
        effect: Effect = _call(speaker.command.entry.handler, speaker)
    except Refusal as refusal:
        if isinstance(refusal, TryLater) and not isinstance(refusal, TooFast):
            raise
        say = speaker.privately if speaker.command.entry.private else speaker.here
        choices = refusal.choices if isinstance(refusal, Unclear) else ()
        return Effect([say(refusal.text, speaker.opened, choices)])
    return effect


def _call(function: str, speaker: Speaker) -> Any:
    module, _, name = function.rpartition(".")
    return resolve_name(f"paizhuo_api.chat.commands.{module}:{name}")(speaker)


def _keep(speaker: Speaker, effect: Effect, app_secret: str) -> Reply:
    """Writes the reply with its change. Of two deliveries at once, one meets a conflict and reads it."""
    kept, (notes, edit, also) = speaker.kept, effect
    occasion = f"{kept.message_digest} {kept.expires_at}"
    kept.reply = {
        "table": next((note.table_id for note in notes if note.table_id), None),
        "messages": [toggle_mask(each, app_secret) for note in notes for each in messages_of(note, occasion)],
    }
    if edit:
        edit.also += [kept.put(), *also]
        edit.commit()
        if speaker.command.name == "new":
            count("TablesCreated")
    else:
        speaker.ctx.store.write([*while_owned(speaker.ctx, kept.put()), *also])
    return kept.reply
