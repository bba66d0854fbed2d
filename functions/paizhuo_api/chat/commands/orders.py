"""Reading and setting standing orders. They are private, so a room hears only of public moves that follow."""

import re
from typing import Any

from paizhuo.game import Json
from paizhuo.games import load_notation, load_pace
from paizhuo.notation.phrases import joined, labelled, lines, noted, phrase, spaced
from paizhuo.notation.spelling import quoted
from paizhuo.reading import read
from paizhuo.refusal import NotNow, Refusal
from paizhuo.table import answers
from paizhuo.table.model import Table
from paizhuo.table.orders import PLAYED_BY_THE_BOT, Orders
from paizhuo.text import Text
from paizhuo_api.chat.commands.moves import send_it_privately
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import choose
from paizhuo_api.chat.reading.moves import find_moves, read_moves
from paizhuo_api.chat.reading.order_words import (
    LASTING_PLAN,
    PASS_THE_TRICK,
    TypedOrder,
    orders_in,
    read_order,
)
from paizhuo_api.chat.wording.done_for_you import easy_cases
from paizhuo_api.service.tables.access import own_seat

_ON, _OFF = Text("on", "开"), Text("off", "关")
_HOW = Text(
    "To change one, type its name and value, as in “forced off”.", "发送名称和值即可修改，如“自动出牌 关”。"
)
_HANDED_OVER = Text(
    "The bot plays the rest of this deal for you. Type “autoplay off” to take over sooner.",
    "这一局剩下的由机器人替你打，想提前收回请发送“取消托管”。",
)
_STILL_YOURS = Text("Please answer this one yourself, here.", "眼下这一步还请你在这里私聊回复。")


def orders(speaker: Speaker) -> Effect:
    order = read_order(speaker.command.rest)
    is_reading = order is None or not (order.value or order.is_switch)
    if order and not is_reading and speaker.room and order.tells_of_hand:
        again = Text(
            "That tells of your hand, so it was not set. Send it here.",
            "这会透露你的手牌，所以没有设置。请在这里私聊发送。",
        )
        return Effect([send_it_privately(speaker), speaker.privately(again)])
    chosen = choose(
        speaker.command,
        speaker.own_tables_here,
        lambda table: not order or order.key in orders_in(table.game_id),
    )
    before, edit = speaker.open(chosen.id)
    seat = own_seat(before, speaker.id)
    if order is None or is_reading:
        return Effect([speaker.privately(_listing(before, seat), before)])
    changes = read(Orders, {order.key: _value(before, seat, order)})
    _change(edit.table, seat, changes, edit.now, in_room=speaker.room is not None)
    done = _confirmation(before.game_id, order, changes)
    left_open = speaker.room and (question := before.taken[seat].question) and question.secret
    return speaker.tell(before, edit, lines([done, _STILL_YOURS if left_open else None]))


def is_chatter(speaker: Speaker) -> bool:
    """People also say `easy` of a trick that they have won, and 这轮不要 of a round of drinks."""
    order = read_order(speaker.command.rest)
    if not (speaker.may_be_chatting and order and (order.key == "easy" or order == PASS_THE_TRICK)):
        return False
    return speaker.command.text.lower() == "easy" or not speaker.own_tables_here


def _listing(table: Table, seat: int) -> Text:
    given = table.taken[seat].orders
    rows = [
        noted(_written(table.game_id, given, key), words.meaning)
        for key, words in orders_in(table.game_id).items()
        if not (table.challenge and key in PLAYED_BY_THE_BOT)
    ]
    return lines([*rows, labelled(LASTING_PLAN.name, load_pace(table.game_id).lasting_plan), _HOW])


def _confirmation(game_id: str, order: TypedOrder, changes: Orders) -> Text:
    """It tells what was asked for, since a plan or a deal may be over already."""
    if changes.autoplay_deal:
        return _HANDED_OVER
    done = phrase("Set: {order}", "已设置：{order}", order=_written(game_id, changes, order.key))
    if changes.plan and changes.plan.lasts:
        return lines([done, load_pace(game_id).lasting_plan])
    return lines([done, easy_cases(game_id) if changes.easy else None])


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
    if order.is_switch:
        if order.switch is None:
            name = order.words.name
            why = phrase("Type “{name} on” or “{name} off”.", "请发送“{name} 开”或“{name} 关”。", name=name)
            raise Refusal("invalid_field", *why)
        if order.key == "autoplay_deal":
            return max(table.deal.number, 1) if order.switch else None
        return order.switch
    if order.switch is False:
        return None
    if order.words.value:
        return order.words.value.read(order.value)
    if order.is_none:
        return None
    if table.status != "playing":
        raise NotNow("not_started", "Plan once the cards are dealt.", "开局之后才能预设。")
    actions = [dict(each) for step in order.steps for each in _planned(table, seat, step, order.lasts)]
    return {"cursor": table.cursor, "actions": actions, "lasts": order.lasts}


def _planned(table: Table, seat: int, step: str, lasts: bool) -> list[Json]:
    """In a plan that lasts, what cannot be one move may be a row of them, as in 东 南 西."""
    for parts in [[step], re.split("[ ,、]+", step)] if lasts else [[step]]:
        actions = [action for part in parts if (action := _action(table, seat, part))]
        if len(actions) == len(parts):
            return actions
    why = phrase(
        "“{step}” cannot be planned. Name cards or tiles that you hold, with their suits.",
        "“{step}”不能预设。请写你手里的牌，并写明花色。",
        step=quoted(step),
    )
    raise Refusal("invalid_plan", *why)


def _action(table: Table, seat: int, text: str) -> Json | None:
    typed = (find_moves(text, is_for_us=True) | read_moves(text)).get(table.game_id)
    view, notation = table.game.view(table.state, seat), load_notation(table.game_id)
    action: Json | None = typed and notation.read_plan(typed.verb, typed.rest, table.game_options, view)
    return action


def _written(game_id: str, orders: Orders, key: str) -> Text:
    """As it would be typed."""
    given = getattr(orders, key)
    words = LASTING_PLAN if key == "plan" and given and given.lasts else orders_in(game_id)[key]
    if words.value:
        value = words.value.write(given)
    elif key != "plan":
        value = _ON if given else _OFF
    elif given:
        value = joined(map(load_notation(game_id).write_move, given.actions), "; ", "；")
    else:
        value = Text("none", "无")
    return spaced([words.name, value])
