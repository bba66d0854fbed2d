"""What a table's seats are called. A name is a user's text, so it is kept to its own place on one line."""

from unicodedata import category

from paizhuo.games import NORMAL
from paizhuo.notation.phrases import noted
from paizhuo.table.model import Seat, Table
from paizhuo.text import Text
from paizhuo_api.service.accounts.likeness import HUMAN, unmistakable

LONGEST_SHOWN = 32

_TURNS_THE_LINE = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def on_one_line(text: str) -> str:
    kept = (" " if category(each) in ("Cc", "Cs") or each in _TURNS_THE_LINE else each for each in text)
    return " ".join("".join(kept).split())


def shown(name: str) -> str:
    line = on_one_line(name) or "?"
    return line if len(line) <= LONGEST_SHOWN else line[: LONGEST_SHOWN - 1] + "…"


def called(name: str) -> Text:
    """A player, away from a seat."""
    return unmistakable(shown(name))


def seat_names(table: Table) -> list[Text]:
    """Seats that would go by the same name are told apart by their places, counting from 1."""
    names = [_name(number, seat) for number, seat in enumerate(table.seats)]
    for number in table.players.values():
        name = _name(number, table.seats[number])
        if sum(not set(name).isdisjoint(_name(*other)) for other in enumerate(table.seats)) > 1:
            names[number] = noted(name, number + 1)
    return names


def _name(number: int, seat: Seat | None) -> Text:
    if seat and seat.person and seat.person.is_program:
        return noted(shown(seat.person.name), Text("bot", "机器人"))
    if seat and seat.person:
        return unmistakable(shown(seat.person.name), HUMAN)
    if seat and seat.level != NORMAL:
        return Text(f"Expert {number + 1}", f"高手{number + 1}")
    if seat and seat.bot:
        return Text(f"Bot {number + 1}", f"机器人{number + 1}")
    return Text(f"Seat {number + 1}", f"{number + 1}号位")
