"""Reads where someone wants to sit: `加入 3号`, `和老王一家`, `with Mei`, `换座`."""

import re
from typing import Literal, NamedTuple

from paizhuo.notation.spelling import DIGITS

Kind = Literal["seat", "with", "against", "swap", "move"]


class SeatWish(NamedTuple):
    kind: Kind
    target: str
    """A seat's number, or a person as they were named. Empty for `move`, which is to the other side."""
    code: str | None
    says_join: bool
    """It starts with a word that means nothing else in a room."""


_PLACE = "座位|位置|位子|[位座]"
_NUMBER = "[0-9]{1,2}|[一二三四五六七八九](?=[号號个個])"
_SEAT = f"(?:seat ?|第)?({_NUMBER}) ?(?:[号號](?:{_PLACE})?|[个個]?(?:{_PLACE}))?"
_WHO = "(.{1,70}?)"
_WITH = f"[和跟同与與] ?{_WHO} ?"
_CHANGE = "[换換](?:一?下|[个個])?"
_SIDE = "[家队隊组組伙夥边邊头頭]"
_JOIN = "join|seat|加入|入座|上桌|[选選]座"
_OPENING = (
    "(?:i(?:['’]m| am|['’]ll| will| want to|['’]d like to)? |let me |我[要想来來]?)?"
    f"(?:(?P<join>{_JOIN})[ :]*(?:(?P<code>[0-9a-z]{{4}}[ -]?[0-9a-z]{{4}})[ ,]+)?)?"
)
_CLOSING = "(?:,? please| ?[吧了啦呗啊])?"
_WISHES: tuple[tuple[Kind, str], ...] = (
    ("seat", f"(?(join)(?:in |at )?|(?:(?:sit(?: down)?(?: in| at)?|(?:move|switch) to) |坐[到在]? ?|"
     f"[换換](?:[座位]?到|[座位] ?|(?=.[号號])) ?|take (?=seat))){_SEAT}"),
    ("swap", f"(?:swap|switch|change|trade)(?: seats?| places)? with {_WHO}"),
    ("swap", f"{_WITH}(?:{_CHANGE}(?:{_PLACE})?|[对對][调調])"),
    ("move", "(?:swap|switch|change) (?:seats?|sides?|teams?|partners?)|swap|(?:the )?other side"),
    ("move", f"{_CHANGE}(?:{_PLACE}|搭[档檔]|[边邊队隊])"),
    ("against", f"(?:sit |play(?:ing)? )?(?:against|vs\\.?|versus) {_WHO}"),
    ("against", f"{_WITH}(?:[对對][着著]?打|[做当當][对對]手)"),
    ("against", f"不[要想]?{_WITH}一{_SIDE}"),
    ("with", f"(?:(?:sit|play(?:ing)?|team(?: up)?|pair(?: up)?|partners?) )?with {_WHO}"),
    ("with", f"(?:partner|(?:sit )?opposite) {_WHO}"),
    ("with", f"(?:on )?{_WHO}(?:['’]s (?:side|team)|[的那这這]一?{_SIDE})(?(join)|(?!))"),
    ("with", f"{_WITH}(?:[打坐做当當]?(?:一{_SIDE}|[对對][家门門]|搭[档檔伙])|[组組][队隊])"),
    ("with", f"坐在? ?{_WHO} ?的?[对對][面家门門]"),
)  # fmt: skip


def _sentence(wish: str) -> str:
    return f"{_OPENING}(?:{wish}){_CLOSING}"


SEAT_WISH = _sentence("|".join(pattern for _, pattern in _WISHES))


def read_seat_wish(text: str) -> SeatWish | None:
    for kind, pattern in _WISHES:
        if found := re.fullmatch(_sentence(pattern), text, re.IGNORECASE):
            target = "".join(found.groups()[2:]).strip(" @")
            return SeatWish(kind, target, found["code"], (found["join"] or "seat").lower() != "seat")
    return None


def seat_number(target: str) -> int | None:
    """The seat that `3` or `三号位` names, counting from 0."""
    found = re.fullmatch(_SEAT, DIGITS.get(target, target), re.IGNORECASE)
    return int(DIGITS.get(found[1], found[1])) - 1 if found else None
