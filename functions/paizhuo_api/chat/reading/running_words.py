"""What follows `pause`, `substitute` and the host's `swap`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paizhuo_api.chat.reading.seat_words import seat_number
from paizhuo_api.chat.reading.spans import SPAN, seconds_in

A_PAUSE = f"(?:for )?{SPAN}(?:吧)?"
SWAP_SENTENCE = (
    "(?:swap(?: seats)? |(?:[换換]座位?|[对對][调調])[ :]*)(.{3,140})|"
    "把?(.{1,70}[和跟与與].{1,70}?)(?:[换換](?:一?下|[个個])?(?:座位?|位[置子])|[对對][调調])吧?"
)

_BETWEEN = re.compile(" (?:and|with) | ?[和跟与與、,] ?| ", re.IGNORECASE)
_CODE_FIRST = re.compile("(?i)([0-9a-z]{4}[ -]?[0-9a-z]{4})(?:[ ,]+(.+))?")


class SeatRequest(NamedTuple):
    code: str | None
    seat: int | None


def read_pause(typed: str) -> int | None:
    found = re.fullmatch(A_PAUSE, typed, re.IGNORECASE)
    return seconds_in(found) if found else None


def read_seat_request(typed: str) -> SeatRequest | None:
    """An invite code, a seat, both or neither."""
    found = _CODE_FIRST.fullmatch(typed)
    code, place = (found[1], found[2]) if found else (None, typed)
    seat = seat_number(place) if place else None
    return None if place and (seat is None or seat < 0) else SeatRequest(code, seat)


def pairs_in(typed: str) -> Iterator[tuple[str, str]]:
    """Every way to read it as two names, either of which may itself hold a space."""
    for gap in _BETWEEN.finditer(typed):
        yield typed[: gap.start()].strip(" @"), typed[gap.end() :].strip(" @")
