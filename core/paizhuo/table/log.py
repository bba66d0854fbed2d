"""A deal's moves and events, as lines of JSON that a move appends to without reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from paizhuo.game import Event, Json


class StandIn(NamedTuple):
    """Why a move was made for a person, and whether the decision was a secret one."""

    by: str
    secret: bool
    case: str | None = None
    """One of the game's `easy_cases`."""


class Entry(NamedTuple):
    """A move and what came of it. What the table itself does has no seat and no action."""

    at: int
    seat: int | None
    action: Json | None
    events: Sequence[Event]
    stand_in: StandIn | None = None


@dataclass
class Log:
    lines: bytes = b""

    def append(self, entry: Entry) -> None:
        events = [[event.public, *event.private] if event.private else event.public for event in entry.events]
        mover = [entry.seat, *(x for x in entry.stand_in if x is not None)] if entry.stand_in else entry.seat
        self.lines += to_json([entry.at, mover, entry.action, *events]) + b"\n"

    def backwards(self) -> Iterator[Entry]:
        """Newest first, and parsed only as far as the reader goes: most want just the last few."""
        for line in reversed(self.lines.splitlines()):
            at, mover, action, *events = from_json(line)
            seat, stand_in = (mover[0], StandIn(*mover[1:])) if isinstance(mover, list) else (mover, None)
            yield Entry(at, seat, action, [_event_from(each) for each in events], stand_in)

    def entries(self) -> list[Entry]:
        return list(self.backwards())[::-1]


def _event_from(stored: Any) -> Event:
    if isinstance(stored, list):
        public, seat, private = stored
        return Event(public, (seat, private))
    return Event(stored)
