"""Talk goes with its table or with its author, and the operator can remove a message."""

from collections.abc import Iterator

from paizhuo_api.service.context import Context
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.table_items import read_tables
from paizhuo_api.service.talk.edits import next_look
from paizhuo_api.service.talk.items import (
    ANY_MESSAGE,
    Message,
    Said,
    Talk,
    TalkLink,
    Words,
    message_key,
    said_key,
    talk_key,
    voice_key,
)
from paizhuo_api.service.talk.reading import find_message
from paizhuo_api.store.interface import MOST_WRITES, Delete, Item, Write

MESSAGES_A_WRITE = (MOST_WRITES - 1) // 3
"""A message has up to three items."""


def remove_message(ctx: Context, table_id: str, seq: int) -> None:
    """Its words go, and its place stays, so that a repeat of its request does not say it again."""

    def attempt() -> None:
        talk, message = Talk.find(ctx, talk_key(table_id)), find_message(ctx, table_id, seq)
        if talk is None or message is None:
            return
        author = talk.of(message.player_id)
        for latest in author.latest_phrases, author.latest_words:
            latest[:] = [each for each in latest if each != seq]
        talk.removals, message.words = talk.removals + 1, Words()
        ctx.store.write([talk.put(), message.put(), Delete(voice_key(table_id, seq))])

    retrying(ctx, attempt)


def unsaying(page: list[Item]) -> Iterator[Write]:
    """Deletes the messages of a page of their author's `Said` items, and those."""
    for said in map(Said.from_item, page):
        yield from map(
            Delete, (said.key, message_key(said.table_id, said.seq), voice_key(said.table_id, said.seq))
        )


def without_talker(ctx: Context, link: TalkLink) -> Iterator[Write]:
    yield Delete(link.key)
    talk = Talk.find(ctx, talk_key(link.table_id))
    if talk and (gone := talk.talkers.pop(link.player_id, None)):
        talk.removals += gone.messages
        for talker in talk.talkers.values():
            talker.muted = [each for each in talker.muted if each != link.player_id]
        yield talk.put()


def follow_table(ctx: Context, talk: Talk) -> bool:
    """The sweep's visit. If the table has gone it removes a part, and says whether there is more."""
    tables = read_tables(ctx, [talk.table_id])
    if tables and (look_at := next_look(ctx, tables[talk.table_id])) > ctx.now():
        talk.look_at = look_at
        ctx.store.write([talk.put()])
        return False
    page = ctx.store.query(talk.key.partition, ANY_MESSAGE, limit=MESSAGES_A_WRITE)
    keys = [
        key
        for each in map(Message.from_item, page)
        for key in (
            each.key,
            voice_key(talk.table_id, each.seq),
            said_key(each.player_id, talk.table_id, each.key_digest),
        )
    ]
    links = [TalkLink(player_id=player_id, table_id=talk.table_id).key for player_id in talk.talkers]
    # The talk goes last, so a removal that is cut short is found and finished.
    ctx.store.write([*map(Delete, keys)] if page else [talk.delete(), *map(Delete, links)])
    return bool(page)
