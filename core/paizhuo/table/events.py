"""The table's own events, and any events as one viewer is sent them."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.game import Event, Final, Json
from paizhuo.placeholders import GameAction, GameResult, TableEvent
from paizhuo.table.log import Entry, StandIn
from paizhuo.table.model import Deal
from paizhuo.times import Timestamp, timestamp


class MoveForYou(TypedDict):
    """A move that was made for you. `by` is `clock`, `rules` or the name of one of your standing orders.

    It comes with the move's own event or, if the decision was `secret`, with whatever event came next.
    With `easy`, `case` is one of the game's `easy_cases`.
    """

    by: str
    action: GameAction
    secret: bool
    case: NotRequired[str]


class EventHead(TypedDict):
    """What every event has. `seq` counts from 1 without gaps. Nobody else is sent your `for_you`."""

    seq: int
    type: str
    at: Timestamp
    deal: int
    for_you: NotRequired[list[MoveForYou]]


class DealStarted(TypedDict):
    type: Literal["deal_started"]


class DealEnded(TypedDict):
    """A deal is over. Its seed lets anyone redo its shuffle."""

    type: Literal["deal_ended"]
    result: GameResult
    seed: str


class PlayerLeft(TypedDict):
    """A person left or was `removed`, and a bot has taken the seat."""

    type: Literal["player_left"]
    seat: int
    removed: NotRequired[bool]


class PlayerSeated(TypedDict):
    """A substitute has taken the seat from a bot."""

    type: Literal["player_seated"]
    seat: int


class TableEnded(TypedDict):
    type: Literal["table_ended"]
    status: Literal["finished", "abandoned"]
    result: Final | None


OwnEvent = DealStarted | DealEnded | PlayerLeft | PlayerSeated | TableEnded


def events_of(deal: Deal, viewer: int | None, after: int, since: int = 0) -> list[TableEvent]:
    """The deal's events with a seq above `after`, as a seat (None: a spectator) may see them.

    `since` is the seat's: how its earlier holders had moves made for them is their own business.
    """
    found: list[TableEvent] = []
    entries, seq = entries_after(deal, after)
    untold: list[MoveForYou] = []
    for at, seat, action, events, stand_in in entries:
        if stand_in and action and seat == viewer and seq >= since:
            untold.append(_for_you(stand_in, action))
        for event in events:
            seq += 1
            if seq > after:
                head = {"seq": seq, "at": timestamp(at), "deal": deal.number}
                found.append({**head, **event.seen_by(viewer), **({"for_you": untold} if untold else {})})
            untold = []
    return found


def moves_for(deal: Deal, seat: int) -> list[MoveForYou]:
    return _made_for(_holders_moves(deal, seat))[::-1]


def latest_moves_for(deal: Deal, seat: int) -> list[MoveForYou]:
    """Those made for a seat since its player last made one."""
    return _made_for(takewhile(lambda entry: entry.stand_in, _holders_moves(deal, seat)))[::-1]


def _holders_moves(deal: Deal, seat: int) -> Iterable[Entry]:
    """Those since the seat last changed hands, newest first."""
    seated = Event({"type": "player_seated", "seat": seat})
    entries = takewhile(lambda entry: seated not in entry.events, deal.log.backwards())
    return (entry for entry in entries if entry.seat == seat)


def _made_for(entries: Iterable[Entry]) -> list[MoveForYou]:
    return [_for_you(each.stand_in, each.action) for each in entries if each.stand_in and each.action]


def _for_you(stand_in: StandIn, action: Json) -> MoveForYou:
    move: MoveForYou = {"by": stand_in.by, "action": dict(action), "secret": stand_in.secret}
    if stand_in.case:
        move["case"] = stand_in.case
    return move


def entries_after(deal: Deal, after: int) -> tuple[list[Entry], int]:
    """Those that follow the last one to be wholly known, and the seq that it reached."""
    entries, seq = [], deal.cursor
    for entry in deal.log.backwards():
        if entry.events and seq <= after:
            break
        entries.append(entry)
        seq -= len(entry.events)
    return entries[::-1], seq
