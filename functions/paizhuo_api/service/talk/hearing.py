"""Who may say what at a table, and who hears it. Pages, the inbox, signals and chat all go by this."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from paizhuo.table.model import Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import Unreadable
from paizhuo_api.service.talk.items import Message, Talk, Talker, talk_key

MOST_UNREAD = 20

Mode = Literal["open", "phrases", "off"]


def is_among_strangers(table: Table, talk: Talk) -> bool:
    return talk.follows_strangers or (table.quick_match and table.club is None)


def yet_to_agree(table: Table, talk: Talk) -> list[int]:
    """A program, or someone who has stopped attending, keeps nobody else to phrases."""
    if not is_among_strangers(table, talk):
        return []
    return [
        number
        for number, seat in table.taken.items()
        if seat.person and not (seat.person.is_program or seat.is_absent or talk.of(seat.person.id).agrees)
    ]


class Ear(NamedTuple):
    """A table's talk as it is for one of its players."""

    table: Table
    talk: Talk
    player_id: str

    @property
    def own(self) -> Talker:
        return self.talk.of(self.player_id)

    @property
    def takes_words(self) -> bool:
        """Among strangers, nobody is shown text or a voice note before agreeing to that."""
        return self.own.agrees or not is_among_strangers(self.table, self.talk)

    @property
    def mode(self) -> Mode:
        if self.table.challenge:
            return "off"
        return "open" if self.takes_words and not yet_to_agree(self.table, self.talk) else "phrases"

    def heeds(self, author_id: str) -> bool:
        return author_id not in self.own.muted

    def hears(self, message: Message) -> bool:
        if message.is_removed or message.player_id == self.player_id:
            return not message.is_removed
        return self.heeds(message.player_id) and (self.takes_words or message.words.phrase is not None)

    @property
    def unread(self) -> int:
        read, takes_words = self.own.read, self.takes_words
        count = sum(
            seq > read
            for author_id, author in self.talk.talkers.items()
            if author_id != self.player_id and self.heeds(author_id)
            for seq in (*author.latest_phrases, *(author.latest_words if takes_words else ()))
        )
        return min(count, MOST_UNREAD)


def ear_of(ctx: Context, table: Table, player_id: str) -> Ear:
    return Ear(table, Talk.at(ctx, table.id), player_id)


def ears_at(ctx: Context, table: Table, talk: Talk) -> list[Ear]:
    return [Ear(table, talk, player_id) for player_id in table.players]


def unread_at(ctx: Context, tables: Iterable[Table], player_id: str) -> dict[str, int]:
    """By table id. One batch read, and talk that cannot be read holds up no inbox."""
    by_key = {talk_key(table.id): table for table in tables if not table.challenge}
    unread = {}
    for item in ctx.store.get_many([*by_key]) if by_key else ():
        with suppress(Unreadable):
            unread[by_key[item.key].id] = Ear(by_key[item.key], Talk.from_item(item), player_id).unread
    return unread
