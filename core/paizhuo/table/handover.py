"""A seat passing between a person and a bot."""

from paizhuo.table.deals import announce, desert, end_table
from paizhuo.table.model import Person, Question, Seat, Table
from paizhuo.table.orders import Orders
from paizhuo.table.stand_ins import run_on
from paizhuo.table.timers import sleep


def new_seat(table: Table, person: Person) -> Seat:
    orders = Orders.model_construct(**dict(table.orders))
    return Seat(person=person, orders=orders, bank=table.clock.bank_seconds)


def open_question(seat: Seat) -> Question | None:
    """For the seat's next holder, who starts with a clock of their own."""
    return seat.question and Question(kind=seat.question.kind, secret=seat.question.secret)


def leave_play(table: Table, number: int, now: int) -> None:
    desert(table, number, now)
    _give_to_bot(table, number, now)


def remove_from_play(table: Table, number: int, now: int) -> None:
    """They did not choose to go, so whatever the rules do to one who leaves is left out."""
    announce(table, {"type": "player_left", "seat": number, "removed": True}, now)
    if person := table.taken[number].person:
        table.removed[person.id] = now
    _give_to_bot(table, number, now)


def carry_on(table: Table, now: int) -> None:
    """With whoever is at the table now. The last person to go abandons it."""
    if table.host not in table.players.values():
        table.host = min(table.players.values(), default=None)
    if not table.players:
        end_table(table, None, now)
    elif table.paused_until:
        return
    elif all(table.taken[other].is_absent for other in table.players.values()):
        sleep(table, now)
    else:
        table.asleep_since = None
        run_on(table, now)


def _give_to_bot(table: Table, number: int, now: int) -> None:
    """A seat's losses stay with the first person to leave it."""
    seat = table.taken[number]
    if seat.person and seat.deserter:
        table.former[seat.person.id] = number
    table.seats[number] = Seat(
        bot=True,
        deserter=seat.deserter or (seat.person and seat.person.id),
        deserted_at=seat.deserted_at or now,
        began_as_bot=seat.began_as_bot,
        entropy=seat.entropy,
        asked=seat.asked,
        question=open_question(seat),
    )
