"""Reading and setting standing orders. They are private, so a room hears only of public moves that follow."""

from typing import Any

from paizhuo.games import load_notation
from paizhuo.notation.phrases import joined, lines, noted, phrase, spaced
from paizhuo.notation.tile_names import write_tiles
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.table import answers
from paizhuo.table.model import Table
from paizhuo.table.orders import Orders
from paizhuo.text import Text
from paizhuo_api.chat.commands.moves import send_it_privately
from paizhuo_api.chat.commands.plans import exact_tiles, read_plan
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import choose
from paizhuo_api.chat.reading.order_words import ORDERS, TypedOrder, read_order
from paizhuo_api.service.tables.access import own_seat

_ON, _OFF = Text("on", "开"), Text("off", "关")
_HOW = Text(
    "To change one, type its name and value, as in “forced off”.", "发送名称和值即可修改，如“自动出牌 关”。"
)
_STILL_YOURS = Text("Please answer this one yourself, here.", "眼下这一步还请你在这里私聊回复。")


def orders(speaker: Speaker) -> Effect:
    order = read_order(speaker.command.rest)
    is_reading = order is None or not (order.value or ORDERS[order.key].is_switch)
    if order and not is_reading and speaker.room and not ORDERS[order.key].is_switch:
        again = Text(
            "That tells of your hand, so it was not set. Send it here.",
            "这会透露你的手牌，所以没有设置。请在这里私聊发送。",
        )
        return Effect([send_it_privately(speaker), speaker.privately(again)])
    chosen = choose(
        speaker.command, speaker.own_tables_here, lambda table: not order or order.key in _orders_at(table)
    )
    before, draft = speaker.open(chosen.id)
    seat = own_seat(before, speaker.id)
    if order is None or is_reading:
        rows = (noted(_written(before, seat, key), ORDERS[key].meaning) for key in _orders_at(before))
        return Effect([speaker.privately(lines([*rows, _HOW]), before)])
    changes = read(Orders, {order.key: _value(before, seat, order)})
    _change(draft.table, seat, changes, draft.now, in_room=speaker.room is not None)
    done = phrase("Set: {order}", "已设置：{order}", order=_written(draft.table, seat, order.key))
    left_open = speaker.room and (question := before.taken[seat].question) and question.secret
    return speaker.tell(before, draft, lines([done, _STILL_YOURS if left_open else None]))


def _orders_at(table: Table) -> list[str]:
    actions = {verb.action for verb in load_notation(table.game_id).verbs.values()}
    return [key for key, order in ORDERS.items() if order.action in (None, *actions)]


def _change(table: Table, number: int, changes: Orders, now: int, *, in_room: bool) -> None:
    """From a room an order leaves a secret decision open: were play to go on, all would see who owed one."""
    seat = table.taken[number]
    held = seat.question
    if in_room and held and held.secret:
        seat.question = None
        answers.change_orders(table, number, changes, now)
        seat.question = held
    else:
        answers.change_orders(table, number, changes, now)


def _value(table: Table, seat: int, order: TypedOrder) -> Any:
    if ORDERS[order.key].is_switch:
        if order.switch is None:
            name = ORDERS[order.key].name
            why = phrase("Type “{name} on” or “{name} off”.", "请发送“{name} 开”或“{name} 关”。", name=name)
            raise Refusal("invalid_field", *why)
        return order.switch
    if order.switch is False:
        return None
    if order.key == "claims":
        return [] if order.is_none else sorted(set(exact_tiles(order.value)), key=lambda tile: tile[::-1])
    return None if order.is_none else {"cursor": table.cursor, "actions": read_plan(table, seat, order.steps)}


def _written(table: Table, seat: int, key: str) -> Text:
    """As it would be typed."""
    given = table.taken[seat].orders
    if key == "claims" and given.claims is None:
        value = Text("ask", "询问")
    elif key == "claims" and given.claims:
        value = write_tiles(given.claims)
    elif key == "plan" and given.plan:
        value = joined(map(load_notation(table.game_id).write_move, given.plan.actions), "; ", "；")
    elif ORDERS[key].is_switch:
        value = _ON if getattr(given, key) else _OFF
    else:
        value = Text("none", "无")
    return spaced([ORDERS[key].name, value])
