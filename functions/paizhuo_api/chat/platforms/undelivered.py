"""When a platform refuses a message: a room hears of a private one, and players get a room's in private."""

from typing import NamedTuple

from paizhuo.notation.phrases import lines, phrase
from paizhuo.text import Text
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.platforms.contract import room_of, user_of
from paizhuo_api.chat.rooms import types_in
from paizhuo_api.chat.wording import public
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.notes import Choice, Note, messages_of
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.accounts.players import Player, player_key
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.table_items import read_tables

_GREETING = Text("I will send you your cards in private.", "你的手牌会私聊发给你。")
_IN_PLACE_OF_THE_ROOM = Text(
    "I cannot post in the group, so here is its news:", "群里发不出消息，改为私聊告诉你："
)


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
    name = called(player.name).say(player.lang)
    en, zh = "{who}, I cannot write to you in private. {how}", "{who}，我没法给你发私聊。{how}"
    text = phrase(en, zh, who=name, how=how_to_fetch)
    note = Note({"room": room}, player.lang, text, None, [Choice(public.HAND, public.HAND)])
    [message] = messages_of(note._replace(mentions=[{"id": user, "name": name}]), f"{user} {table_id}")
    return Advice(message, _GREETING.say(player.lang))


def private_copies(ctx: Context, platform: str, refused: Message) -> list[Message]:
    """A room's news of a table, for those who read it there. The others are told in private anyway."""
    room, table_id = room_of(refused), refused.get("table")
    table = read_tables(ctx, [table_id]).get(table_id) if room and table_id else None
    if table is None:
        return []
    keys = [player_key(player_id) for player_id in table.players if types_in(table, player_id, room)]
    text = lines([_IN_PLACE_OF_THE_ROOM, Text(refused["text"], refused["text"])])
    return [
        message
        for player in sorted(map(Player.from_item, ctx.store.get_many(keys)), key=lambda each: each.id)
        if player.app_id == APP_IDS[platform] and player.app_user
        for message in messages_of(
            Note({"user": player.app_user}, player.lang, text, table.id), refused["id"]
        )
    ]
