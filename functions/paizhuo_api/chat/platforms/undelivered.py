"""What a room is told when a private message does not arrive."""

from typing import NamedTuple

from paizhuo.notation.phrases import phrase
from paizhuo.text import Text
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.platforms.contract import user_of
from paizhuo_api.chat.wording import public
from paizhuo_api.chat.wording.names import shown
from paizhuo_api.chat.wording.notes import Choice, Note, messages_of
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.accounts.players import Player, player_key
from paizhuo_api.service.context import Context

_GREETING = Text("I will send you your cards in private.", "你的手牌会私聊发给你。")


class Advice(NamedTuple):
    message: Message
    """Its id is the same for one user, room and table."""
    greeting: str
    """For opening a private chat. Anyone may read it."""


def advice_for(ctx: Context, platform: str, how_to_fetch: Text, refused: Message) -> Advice | None:
    """The text layer names a `room` only where a message's very existence gives nothing away."""
    user, room, table_id = user_of(refused), refused.get("room"), refused.get("table")
    if not (user and room):
        return None
    player = Player.find(ctx, player_key(app_player_id(APP_IDS[platform], user)))
    if player is None:
        return None
    name = shown(player.name)
    en, zh = "{who}, I cannot write to you in private. {how}", "{who}，我没法给你发私聊。{how}"
    text = phrase(en, zh, who=name, how=how_to_fetch)
    note = Note({"room": room}, player.lang, text, None, [Choice(public.HAND, public.HAND)])
    [message] = messages_of(note._replace(mentions=[{"id": user, "name": name}]), f"{user} {table_id}")
    return Advice(message, _GREETING.say(player.lang))
