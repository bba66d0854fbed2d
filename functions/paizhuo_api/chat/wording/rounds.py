"""Cuts a deal's events into rounds (tricks, or in mahjong turns round the table), to tell them together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paizhuo.game import Json
from paizhuo.games import load_notation
from paizhuo.running_deal import LEAVE
from paizhuo.table.events import events_of
from paizhuo.table.model import Deal, Receipt, Table
from paizhuo_api.chat.rooms import Mode

_OF_THE_TABLE = ("deal_started", "deal_ended", "player_left", "player_seated", "table_ended")


class Rounds(NamedTuple):
    """A deal's play, as a spectator has seen it."""

    events: Sequence[Json]
    last: Sequence[Json]
    """The latest round to have ended, if any has."""
    open: Sequence[Json]
    """The round under way, if any is."""

    def after(self, seq: int) -> list[Json]:
        return [event for event in self.events if event["seq"] > seq]


def rounds_of(table: Table, deal: Deal | None = None) -> Rounds:
    """The present deal, unless given an earlier one. Its end is the end of a round too."""
    shape, events = load_notation(table.game_id).round, list(_play_in(deal or table.deal))
    last, open_, seen = list[Json](), list[Json](), Counter[str]()
    for event in events:
        kind = event["type"]
        if open_ or kind in shape.opens_with:
            open_.append(event)
            seen[kind] += 1
            if seen[kind] == shape.ends_with.get(kind):
                last, open_, seen = open_, [], Counter()
    return Rounds(events, open_ or last, []) if deal or not table.live else Rounds(events, last, open_)


def for_room(mode: Mode, before: Table | None, after: Table, new: Sequence[Json]) -> Sequence[Json]:
    """The events that a change brings to its room. A quiet room hears a round's once it is over."""
    if mode == "everything":
        return new
    if mode == "results":
        return [event for event in new if event["type"] in _OF_THE_TABLE]
    held, still_held = rounds_of(before).open if before else [], rounds_of(after).open
    return [event for event in (*held, *new) if event not in still_held]


def unheard(mode: Mode, table: Table, seat: int) -> Sequence[Json]:
    """What a player who is due must be told in private, since their room has not been."""
    if mode == "everything":
        return []
    rounds, receipts = rounds_of(table), table.taken[seat].receipts
    if mode == "quiet":
        return rounds.open
    return max(rounds.open, rounds.after(Receipt(*receipts[-1]).cursor if receipts else 0), key=len)


def _play_in(deal: Deal) -> Iterator[Json]:
    """Without what follows from a player's leaving, which could not be told later by their name."""
    of_leaving, seq = set[int](), deal.cursor
    for entry in deal.log.backwards():
        seq -= len(entry.events)
        if entry.action == LEAVE:
            of_leaving.update(range(seq + 1, seq + 1 + len(entry.events)))
    for event in events_of(deal, None, 0):
        if event["seq"] not in of_leaving and event["type"] not in _OF_THE_TABLE:
            yield event
