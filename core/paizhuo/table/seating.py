"""Opening a table, and who sits at it."""

from typing import Annotated

from pydantic import Field

from paizhuo.game import MOST_SEATS
from paizhuo.games import NORMAL, check_level, load_game
from paizhuo.placeholders import GameOptions
from paizhuo.reading import Input
from paizhuo.refusal import NotNow, NotYours, Refusal
from paizhuo.shuffle import commitment_to
from paizhuo.table.answers import table_over
from paizhuo.table.clock import Clock
from paizhuo.table.deals import start_play
from paizhuo.table.handover import carry_on, leave_play, new_seat
from paizhuo.table.model import Person, Seat, Table
from paizhuo.table.orders import NewTableOrders
from paizhuo.table.stand_ins import run_on
from paizhuo.table.votes.tally import close, tally
from paizhuo.times import HOUR, MINUTE

MOST_REMEMBERED = 20
"""Of people who were removed, or were substitutes and left. The table's end writes an item for each."""

SeatNumber = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
BotLevel = Annotated[str, Field(max_length=32, examples=[NORMAL, "expert"])]
ClubId = Annotated[str, Field(min_length=1, max_length=64)]


class NewTable(Input):
    game: str = Field(max_length=64, examples=["wushik"])
    options: GameOptions = {}
    bots: int = Field(default=0, ge=0, lt=MOST_SEATS, description="How many seats bots take.")
    bot_level: BotLevel = Field(
        default=NORMAL,
        description="One of the game's `bot_levels`.",
    )
    seat: SeatNumber | None = Field(default=None, description="Your seat. 0 if left out.")
    public: bool = Field(default=False, description="Whether any player may watch.")
    hints: bool = Field(default=True, description="Whether its players may ask for hints.")
    clock: Clock = Field(default_factory=lambda: Clock())
    orders: NewTableOrders = Field(default_factory=lambda: NewTableOrders())
    club: ClubId | None = Field(
        default=None,
        description="Only its members sit, its house rules are the defaults, and the result counts there.",
    )


def open_table(asked: NewTable, host: Person, *, table_id: str, code: str, secret: bytes, now: int) -> Table:
    game = load_game(asked.game)
    options = game.read_options(asked.options)
    size = game.seats(options)
    check_level(game.id, asked.bot_level)
    if asked.bots >= size:
        raise Refusal(
            "too_many_bots",
            f"This table has {size} seats and one is yours, so ask for at most {size - 1} bots.",
            f"这桌共 {size} 个座位，其中一个是你的，最多只能有 {size - 1} 个机器人。",
        )
    table = Table(
        id=table_id,
        code=code,
        game_id=game.id,
        options=options.stored(),
        public=asked.public,
        clock=asked.clock,
        orders=asked.orders,
        secret=secret.hex(),
        commitment=commitment_to(secret).hex(),
        created_at=now,
        host=asked.seat or 0,
        seats=[None] * size,
        bot_level=asked.bot_level,
        club=asked.club,
        hints=asked.hints,
    )
    sit(table, host, now, seat=table.host)
    seat_bots(table, _free_seats(table)[::-1][: asked.bots], now)
    return table


def sit(
    table: Table,
    person: Person,
    now: int,
    seat: int | None = None,
    entropy: str | None = None,
    *,
    quick_play: bool = True,
) -> None:
    """Seats a person, or moves one who is already in the lobby. Play starts when the seats are full."""
    if seat is not None:
        check_seat(table, seat)
    check_not_removed(table, person.id)
    held = table.players.get(person.id)
    if table.status != "waiting":
        if held is not None and seat in (None, held):
            return
        raise _no_room(table, seated=held is not None)
    if seat is None:
        seat = _seat_for(table, person.id) if held is None else held
    if seat != held and table.seats[seat]:
        raise NotNow(
            "seat_taken", f"Seat {seat} is taken. Choose another.", f"{seat} 号座位有人了，请换一个。"
        )
    if held is None:
        table.seats[seat] = new_seat(table, person)
        table.put_bots_off(now + table.wait_for_host // 4)  # The host cannot have seen this arrival yet.
        if not quick_play:
            table.taken[seat].set_orders(easy=False, forced=False)
        decline(table, person.id)
    else:
        swap(table, held, seat)
    if entropy is not None:
        table.taken[seat].entropy = entropy
    _start_if_full(table, now)


def swap(table: Table, one: int, other: int) -> None:
    """Two seats of a lobby, either of which may be free. The host stays the host."""
    table.seats[one], table.seats[other] = table.seats[other], table.seats[one]
    if table.host in (one, other):
        table.host = other if table.host == one else one


def fill_with_bots(table: Table, asker: int, now: int, level: str | None = None) -> None:
    """A `level` is for the bots that are in the lobby already, too."""
    if level is not None:
        check_level(table.game_id, level)
    if asker != table.host and now < table.bots_from and table.status == "waiting":
        raise _host_only(table.bots_from - now)
    if not table.live:
        raise table_over()
    if table.status == "waiting":
        table.set_bot_level(table.bot_level if level is None else level)
        seat_bots(table, _free_seats(table), now)


def leave(table: Table, number: int, now: int, *, lobby_only: bool = False) -> None:
    """Frees a seat in the lobby, or in play hands it to a bot. The last person to go abandons the table."""
    if not table.live:
        raise table_over()
    if lobby_only and table.status != "waiting":
        raise NotNow(
            "already_started", "Play has just started, so you have not left.", "刚刚开局了，你还没有离桌。"
        )
    if table.status == "waiting":
        table.seats[number] = None
    else:
        leave_play(table, number, now)
    carry_on(table, now)
    tally(table, now)


def decline(table: Table, player_id: str) -> None:
    """A rematch stops waiting for the player."""
    table.awaited = {seat: person for seat, person in table.awaited.items() if person.id != player_id}


def update_person(table: Table, person: Person) -> None:
    """Copies a new name or quiet hours to the seat. An open deadline stays where it is."""
    if (number := table.players.get(person.id)) is not None:
        table.taken[number].person = person
    elif table.proposal and table.is_asked_by(person.id):
        table.proposal.person = person


def forget(table: Table, player_id: str, now: int) -> None:
    """Takes a deleted player off the table, for their id may be used again. At a live one, they leave."""
    decline(table, player_id)
    if table.proposal and table.is_asked_by(player_id):
        close(table, "dropped", now)
        table.proposal.person = None
    if table.live and player_id in table.players:
        leave(table, table.players[player_id], now)
    elif player_id in table.players:
        table.taken[table.players[player_id]].person = None
    for seat in table.taken.values():
        if seat.deserter == player_id:
            seat.deserter = seat.deserted_at = None
    for named in table.removed, table.former:
        named.pop(player_id, None)


def check_seat(table: Table, number: int) -> None:
    if number >= len(table.seats):
        last = len(table.seats) - 1
        raise Refusal("no_such_seat", f"This table's seats are 0 to {last}.", f"这桌的座位号是 0 到 {last}。")


def check_not_removed(table: Table, player_id: str) -> None:
    if player_id in table.removed:
        raise NotYours(
            "removed",
            "You were removed from this table, so you cannot sit at it again.",
            "你已被请离这桌，不能再入座。",
        )


def check_room_to_remember(table: Table) -> None:
    if len({*table.removed, *table.former}) >= MOST_REMEMBERED:
        raise NotNow(
            "too_many_changes",
            f"{MOST_REMEMBERED} people have come and gone at this table, which is its limit.",
            f"这桌已经换过 {MOST_REMEMBERED} 个人，不能再换了。",
        )


def _host_only(seconds: int) -> NotYours:
    unit, en, zh = (HOUR, "h", "小时") if seconds > 2 * HOUR else (MINUTE, "min", "分钟")
    left = -(-seconds // unit)
    return NotYours(
        "host_only",
        f"Only the host can fill the seats with bots for now. If they do nothing, you can in {left} {en}.",
        f"现在只有桌主可以让机器人补位。桌主一直没动静的话，{left} {zh}后你也可以。",
    )


def _free_seats(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat is None]


def _seat_for(table: Table, player_id: str) -> int:
    """The seat that is kept for them, or else one that is kept for nobody."""
    kept_for = {seat: person.id for seat, person in table.awaited.items()}
    return min(_free_seats(table), key=lambda seat: (kept_for.get(seat) != player_id, seat in kept_for))


def seat_bots(table: Table, numbers: list[int], now: int) -> None:
    for number in numbers:
        table.seats[number] = Seat(bot=True, level=table.bot_level)
    _start_if_full(table, now)


def _start_if_full(table: Table, now: int) -> None:
    if all(table.seats):
        start_play(table, now)
        run_on(table, now)


def _no_room(table: Table, *, seated: bool) -> NotNow:
    if not table.live:
        return table_over()
    if seated:
        return NotNow(
            "already_started", "Play has started, so you keep your seat.", "已经开局，不能再换座位。"
        )
    return NotNow("table_full", "Every seat at this table is taken.", "这桌已经坐满了。")
