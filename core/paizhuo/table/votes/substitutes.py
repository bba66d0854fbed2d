"""A person in a bot's seat (替补). Whoever has held a seat in play can only ever have that one."""

from paizhuo.refusal import NotNow, NotYours
from paizhuo.table.deals import announce
from paizhuo.table.handover import new_seat, open_question
from paizhuo.table.model import Person, Table


def seats_open_to(table: Table, player_id: str) -> list[int]:
    if table.status != "playing" or table.challenge or player_id in (*table.players, *table.removed):
        return []
    held = table.seat_left_by(player_id)
    return [number for number, seat in table.taken.items() if seat.bot and held in (None, number)]


def seat_to_ask_for(table: Table, player_id: str, wanted: int | None) -> int:
    """With no wish, a seat that was a bot's all along, since whoever left another may want it back."""
    free, held = seats_open_to(table, player_id), table.seat_left_by(player_id)
    if wanted is None and free:
        return min(free, key=lambda number: table.taken[number].deserter is not None)
    if wanted in free:
        return wanted
    if held is not None:
        raise NotYours(
            "one_seat_only",
            "You have seen one seat's cards here, so you can have only that seat, while a bot holds it.",
            "你看过这桌一个座位的牌，只能回原来的座位，而且它得还是机器人在打。",
        )
    if free:
        raise NotNow("seat_taken", "No bot has that seat. Choose another.", "这个座位不是机器人，请换一个。")
    raise NotNow("table_full", "A person has every seat at this table.", "这桌每个座位都有人。")


def seat_substitute(table: Table, number: int, person: Person, now: int) -> None:
    announce(table, {"type": "player_seated", "seat": number}, now)
    was, seat = table.taken[number], new_seat(table, person)
    seat.entropy, seat.asked, seat.question = was.entropy, was.asked, open_question(was)
    seat.since, seat.began_as_bot = table.cursor, was.began_as_bot or not was.deserter
    if was.deserter != person.id:  # Otherwise they are back, and answer for the seat as anyone does.
        seat.deserter, seat.deserted_at = was.deserter, was.deserted_at
    table.seats[number] = seat
    table.former.pop(person.id, None)
    if table.proposal:
        table.proposal.person = None
    if table.paused_until:
        table.pause_agreed = [*table.pause_agreed, number]
