"""What the host (桌主) does with other people's seats in the lobby."""

from paizhuo.refusal import NotNow, NotYours, Refusal
from paizhuo.table.answers import table_over
from paizhuo.table.model import Table
from paizhuo.table.seating import check_room_to_remember, check_seat, swap
from paizhuo.times import MINUTE

REPEAT_WITHIN = MINUTE


def is_repeat(table: Table, change: str, now: int) -> bool:
    """Whether the host has just asked for this very change. Done twice, it would undo a swap."""
    return (
        table.arranged is not None and table.arranged[0] == change and now < table.arranged[1] + REPEAT_WITHIN
    )


def swap_of(one: int, other: int) -> str:
    return f"swap {one} {other}"


def removal_of(number: int) -> str:
    return f"remove {number}"


def swap_seats(table: Table, asker: int, one: int, other: int, now: int) -> None:
    """A seat that is kept for someone in a rematch moves too."""
    _check_may_arrange(table, asker, one, other)
    swap(table, one, other)
    moved = {one: other, other: one}
    table.awaited = dict(sorted((moved.get(seat, seat), who) for seat, who in table.awaited.items()))
    _note(table, swap_of(one, other), now)


def remove(table: Table, asker: int, number: int, now: int) -> None:
    """Frees a seat, whether a person or a bot has it. A person cannot come back."""
    _check_may_arrange(table, asker, number)
    if number == asker:
        raise Refusal(
            "own_seat", "That is your own seat. Leave instead.", "这是你自己的座位，想走请直接离桌。"
        )
    seat, table.seats[number] = table.seats[number], None
    if seat and seat.person:
        check_room_to_remember(table)
        table.removed[seat.person.id] = now
    if seat:
        _note(table, removal_of(number), now)


def _note(table: Table, change: str, now: int) -> None:
    table.arranged = change, now
    table.put_bots_off(now + table.wait_for_host)


def _check_may_arrange(table: Table, asker: int, *numbers: int) -> None:
    if not table.live:
        raise table_over()
    if table.status != "waiting":
        raise NotNow(
            "already_started",
            "Play has started, so seats stay as they are. Removing a player now takes a vote.",
            "已经开局，不能再换座位；请人离桌要大家表决。",
        )
    if asker != table.host:
        raise NotYours(
            "host_only", "Only the host can move or remove someone else.", "只有桌主可以调换座位或请人离座。"
        )
    for number in numbers:
        check_seat(table, number)
