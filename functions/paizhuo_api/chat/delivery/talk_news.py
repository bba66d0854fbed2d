"""Talk for those who play in chat. It goes to each in private, and no room ever hears of it."""

from collections.abc import Collection
from dataclasses import dataclass

from paizhuo.text import Text
from paizhuo_api.chat.delivery.kept_notes import Announced, keep_notes
from paizhuo_api.chat.wording import talk as wording
from paizhuo_api.chat.wording.notes import Choice, Note
from paizhuo_api.chat.wording.public import titled
from paizhuo_api.service.accounts.players import find_players
from paizhuo_api.service.context import Context
from paizhuo_api.service.talk.changes import TalkChange
from paizhuo_api.service.talk.hearing import Ear
from paizhuo_api.service.talk.reading import authors_of


@dataclass
class _Conversation:
    """In a feed it has an order of its own, apart from its table's."""

    id: str
    created_at: int


def announce_talk(ctx: Context, change: TalkChange, platforms: Collection[str]) -> Announced:
    table, notes = change.table, list[tuple[str, Note]]()
    users = {seat.person.id for seat in table.taken.values() if seat.person and seat.person.app_id}
    ears = [ear for ear in change.ears if ear.player_id in users]
    players = find_players(ctx, users) if ears else {}
    for ear in ears:
        player = players.get(ear.player_id)
        if player and player.app_id and player.app_user and (news := _news(ctx, change, ear)):
            text, choices = news
            note = Note({"user": player.app_user}, player.lang, titled(table, text), table.id, choices)
            notes.append((player.app_id, note))
    about = _Conversation(f"{table.id}.talk", table.created_at)
    typed_with = (table.chat.app_id or table.chat.replied_to) if table.chat else None
    return keep_notes(ctx, about, change.after.version, change.name, notes, typed_with, platforms)


def _news(ctx: Context, change: TalkChange, ear: Ear) -> tuple[Text, list[Choice]] | None:
    table, message = change.table, change.message
    if message and message.player_id != ear.player_id and ear.hears(message):
        author = authors_of(ctx, table, [message]).get(message.player_id)
        is_first = not (ear.own.messages or ear.own.read) and ear.unread == 1
        return author and (wording.heard(table, message, author, with_advice=is_first), [])
    earlier = ear._replace(talk=change.before)
    if ear.mode == "open" and earlier.mode != "open" and earlier.own.agrees:
        return wording.OPENED, []
    is_first_wish = not any(each.agrees for each in change.before.talkers.values())
    wishers = [who for who, each in change.after.talkers.items() if each.agrees and ear.heeds(who)]
    if is_first_wish and wishers and not ear.own.agrees:
        return wording.wished_for(ear), wording.agreeing(ear)
    return None
