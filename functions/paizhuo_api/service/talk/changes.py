"""What one write did to a table's talk. Signals and chat both start from this."""

from typing import NamedTuple

from paizhuo.table.model import Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.table_items import read_tables
from paizhuo_api.service.talk.hearing import Ear, ears_at, yet_to_agree
from paizhuo_api.service.talk.items import Message, Talk
from paizhuo_api.service.talk.reading import find_message
from paizhuo_api.store.interface import Item


class TalkChange(NamedTuple):
    table: Table
    before: Talk
    after: Talk
    ears: list[Ear]
    message: Message | None

    @property
    def name(self) -> str:
        return f"talk {self.table.id} {self.after.version}"

    @property
    def shows_to(self) -> list[str]:
        """Those who would now be sent something else. Nobody learns that another has read, or muted them."""
        return [
            ear.player_id
            for ear in self.ears
            if (self.message and ear.hears(self.message))
            or _seen(ear) != _seen(ear._replace(talk=self.before))
        ]


def talk_change(ctx: Context, old: Item | None, new: Item) -> TalkChange | None:
    """None if it concerns nobody, as when a player has only read."""
    after = Talk.from_item(new)
    before = Talk.from_item(old) if old else Talk(table_id=after.table_id, look_at=0)
    if _without_reading(before) == _without_reading(after):
        return None
    table = read_tables(ctx, [after.table_id]).get(after.table_id)
    if table is None:
        return None
    message = find_message(ctx, table.id, after.last) if after.last > before.last else None
    return TalkChange(table, before, after, ears_at(ctx, table, after), message)


def _seen(ear: Ear) -> object:
    return ear.talk.removals, yet_to_agree(ear.table, ear.talk), ear.own.agrees, ear.own.muted


def _without_reading(talk: Talk) -> object:
    wishes = {
        who: (each.agrees, each.muted) for who, each in talk.talkers.items() if each.agrees or each.muted
    }
    return talk.last, talk.removals, wishes
