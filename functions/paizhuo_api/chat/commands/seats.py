"""Choosing a seat or a partner in a lobby. Nobody but the host moves anyone else."""

from paizhuo.notation.phrases import lines, phrase
from paizhuo.notation.spelling import quoted, simplified
from paizhuo.refusal import NotNow, NotYours, Refusal
from paizhuo.table import seating
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.commands.lobby import invited_to, is_fresh, seen_elsewhere
from paizhuo_api.chat.commands.looking import show_table, visible_tables
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import choose, is_named
from paizhuo_api.chat.reading.plain_text import plain
from paizhuo_api.chat.reading.seat_words import SeatWish, read_seat_wish, seat_number
from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.chat.wording.sides import partners_of
from paizhuo_api.service.tables.lobby import seat_player

_HOST = ("host", "the host", "桌主", "房主")
_HOW = Text(
    "Name a seat or a person, as in “join 3” or “with” and their name.",
    "请写座位号或人名，如“加入 3号”“和某某一家”。",
)
_NO_LOBBY = Text(
    "No table here is waiting for players. Type “new” to open one.",
    "这里没有等人的牌桌，发送“开桌”可以开一桌。",
)
_OTHER_SIDE_FULL = Text("The other side is full.", "对面已经坐满了。")


def choose_seat(speaker: Speaker) -> Effect:
    if not (wish := read_seat_wish(speaker.command.text)):
        raise Refusal("no_such_seat", *_HOW)
    before, edit = speaker.open(invited_to(speaker, wish.code) if wish.code else _lobby_for(speaker, wish).id)
    table, held = edit.table, before.players.get(speaker.id)
    try:
        wanted = _seat_for(wish, before, held) if before.status == "waiting" else None
    except Refusal as refusal:
        say = speaker.here if speaker.is_home_of(before) else speaker.privately
        return Effect([say(refusal.text, before)])
    if wanted is None and held is not None:
        raise NotNow(
            "already_started", "Play has started, so you keep your seat.", "已经开局，不能再换座位。"
        )
    if held is not None and wanted is not None:
        seating.swap(table, held, wanted)
    else:
        seat_player(speaker.ctx, edit, speaker.player, wanted)
    if table.chat:
        table.chat.any_seat = {}
    if wanted == held:
        return seen_elsewhere(speaker, show_table(speaker, table), table)._replace(edit=edit)
    return seen_elsewhere(speaker, speaker.tell(before, edit), table)


def is_chatter(speaker: Speaker) -> bool:
    """`with pleasure` names nobody in a lobby here, and `换座` may be about any seats."""
    wish = read_seat_wish(speaker.command.text)
    if not speaker.may_be_chatting or (wish and (wish.code or wish.says_join)):
        return False
    if wish is None:
        return speaker.command.lang == "en"
    return not any(
        (speaker.id in table.players or (table.status == "waiting" and wish.kind != "move"))
        and (wish.kind in ("seat", "move") or seats_named(wish.target, table))
        and (table.status == "waiting" or table.deal.number == 1)
        for table in _tables(speaker)
    )


def _tables(speaker: Speaker) -> list[Table]:
    return [each for each in visible_tables(speaker) if each.live and is_named(speaker.command, each)]


def _lobby_for(speaker: Speaker, wish: SeatWish) -> Table:
    tables = [each for each in _tables(speaker) if each.status == "waiting" or speaker.id in each.players]
    return choose(
        speaker.command,
        tables,
        lambda table: table.status == "waiting",
        lambda table: wish.kind not in ("seat", "move") and bool(seats_named(wish.target, table)),
        lambda table: is_fresh(speaker, table),
        lambda table: speaker.id in table.players,
        if_none=_NO_LOBBY,
    )


def _seat_for(wish: SeatWish, table: Table, held: int | None) -> int:
    everywhere = range(len(table.seats))
    if wish.kind == "move":
        if held is None:
            raise NotNow("not_seated", *lines([Text("You have no seat yet.", "你还没有入座。"), _HOW]))
        onward = [*everywhere[held + 1 :], *everywhere[:held]]
        across = [seat for seat in onward if seat not in partners_of(table, held)]
        return _first_open(table, across, held, _OTHER_SIDE_FULL)
    named = one_named(wish.target, table)
    if wish.kind == "swap" and table.seats[named] and named != held:
        if held != table.host:
            why = Text("Only the host can move someone else.", "只有桌主可以和别人换座。")
            raise NotYours("host_only", *lines([why, _free_seats(table)]))
        return named
    if wish.kind in ("seat", "swap"):
        return _first_open(table, [named], held)
    if not (partners := partners_of(table, named)):
        why = Text("This game has no fixed partners.", "这个玩法没有固定的对家。")
        raise Refusal("no_sides", *lines([why, _free_seats(table)]))
    if named == held:
        raise Refusal("no_such_seat", "That is you. Name someone else.", "这是你自己，请写别人的名字。")
    if wish.kind == "with":
        full = phrase("{who}’s side is full.", "{who} 这一家已经坐满了。", who=seat_names(table)[named])
        return _first_open(table, list(partners), held, full)
    opposed = [seat for seat in everywhere if seat not in (named, *partners)]
    return _first_open(table, opposed, held, _OTHER_SIDE_FULL)


def _first_open(table: Table, seats: list[int], held: int | None, if_full: Text | None = None) -> int:
    """One's own seat will do."""
    if held in seats:
        return held
    for seat in seats:
        if table.seats[seat] is None:
            return seat
    names = seat_names(table)
    taken = (
        phrase("{who} has seat {number}.", "{number}号位是 {who} 的。", who=names[seat], number=seat + 1)
        for seat in seats
    )
    swap = phrase(
        "As the host, you can type “swap with {who}”.",
        "你是桌主，可以发送“和{who}换座”。",
        who=names[seats[0]],
    )
    raise NotNow("seat_taken", *lines([if_full, *taken, swap if held == table.host else _free_seats(table)]))


def _free_seats(table: Table) -> Text | None:
    free = [str(seat + 1) for seat, held in enumerate(table.seats) if held is None]
    if not free:
        return None
    return Text(
        f"Free: seat {', '.join(free)}. Type “join {free[0]}” to take it.",
        f"空位：{'、'.join(free)}号，发送“加入 {free[0]}号”即可坐下。",
    )


def one_named(target: str, table: Table) -> int:
    seats = seats_named(target, table)
    if len(seats) == 1:
        return seats[0]
    if seat_number(target) is not None:
        size = len(table.seats)
        raise Refusal(
            "no_such_seat", f"This table’s seats are 1 to {size}.", f"这桌的座位是 1 到 {size} 号。"
        )
    why = (
        Text("More than one person here is called “{who}”.", "这桌不止一个人叫“{who}”。")
        if seats
        else Text("Nobody at this table is called “{who}”.", "这桌没有叫“{who}”的人。")
    )
    raise Refusal("no_such_seat", *lines([phrase(*why, who=quoted(target)), _free_seats(table)]))


def seats_named(target: str, table: Table) -> list[int]:
    """By number, by the whole name, or else by a part: 老王 for 老王🀄, and Mei for Mei Chen."""
    if (number := seat_number(target)) is not None:
        return [number] if number in range(len(table.seats)) else []
    typed, shown = _even(target), seat_names(table)
    names = {seat: [_even(name) for name in shown[seat]] for seat in table.players.values()}
    whole = [seat for seat in names if typed in names[seat]]
    if typed in _HOST and not whole:
        return [table.host or 0]
    # `with me` is no part of Mei, but Chinese has no spaces to go by.
    pad = " " * typed.isascii()
    return whole or [seat for seat in names if typed and f"{pad}{typed}{pad}" in f" {names[seat][0]} "]


def _even(name: str) -> str:
    return simplified(plain(name) or name).casefold()
