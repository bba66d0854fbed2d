"""What a seated player sends: answers to decisions, each played at most once, and standing orders."""

import json
from typing import Annotated, Any
from zlib import crc32

from pydantic import BeforeValidator, Field

from paizhuo.game import Json, nothing_owed
from paizhuo.games import load_notation
from paizhuo.placeholders import GameAction
from paizhuo.reading import Input
from paizhuo.refusal import NotNow, NotYours
from paizhuo.running_deal import read_action
from paizhuo.table.deals import play
from paizhuo.table.model import Receipt, Table
from paizhuo.table.orders import PLAYED_BY_THE_BOT, Orders
from paizhuo.table.plans import checked_plan
from paizhuo.table.stand_ins import answer_by_orders, bot_move, run_on
from paizhuo.table.timers import wake
from paizhuo.text import Lang

RECEIPTS_KEPT = 8

_FINGERPRINTS = 10**7
"""Few, to keep a table small. A clash plays nothing: it gives a late answer 200 in place of 409."""


def as_text(typed: object) -> object:
    """Ids look like numbers, and people leave the quotes off."""
    return str(typed) if type(typed) is int else typed


class Answer(Input):
    """An action, and the id of the decision that it answers."""

    decision: Annotated[str, Field(max_length=32), BeforeValidator(as_text)]
    action: GameAction
    why: str | None = Field(
        default_factory=lambda: None,  # With a default in its schema, generated TypeScript would require it.
        max_length=500,
        description="A hint's reason, in your language. It is ignored here, so a hint can be posted whole.",
        exclude_if=lambda why: why is None,
    )


def receipt_for(table: Table, number: int, sent: Answer) -> Receipt | None:
    """The receipt of this very answer, if it has been played."""
    for receipt in map(Receipt._make, table.taken[number].receipts):
        if str(receipt.decision) == sent.decision:
            is_same = receipt.fingerprint == _fingerprint(read_action(table.game, sent.action))
            return receipt if is_same else None
    return None


def answer(table: Table, number: int, sent: Answer, now: int) -> Receipt:
    """Plays a player's answer, and whatever bots and orders do after it."""
    seat, action = table.taken[number], read_action(table.game, sent.action)
    if not seat.question or sent.decision != str(seat.asked):
        raise _not_open(table, number, sent.decision)
    if table.paused_until:
        raise paused()
    receipt = Receipt(seat.asked, _fingerprint(action), table.cursor)
    move = table.running.move(number, action)
    wake(table, number)
    play(table, move, now)
    seat.receipts = [*seat.receipts, receipt][-RECEIPTS_KEPT:]
    run_on(table, now)
    return receipt


def hint(table: Table, number: int, lang: Lang = "en") -> Answer:
    seat = table.taken[number]
    if not table.hints:
        raise NotYours("hints_off", "This table was opened without hints.", "这桌开桌时关闭了提示。")
    if not seat.question:
        raise _nothing_to_answer(table)
    action, why = dict(bot_move(table, number).action), None
    try:
        why = load_notation(table.game_id).why(table.sight(number), action).say(lang)
    except Exception as fault:  # Clients play by hints, so a fault in the wording must not stop them.
        table.faults.append(fault)
    return Answer(decision=str(seat.asked), action=action, why=why)


def change_orders(table: Table, number: int, changes: Orders, now: int) -> None:
    """Takes the orders that `changes` sets and keeps the rest. They act at once on an open decision."""
    seat = table.taken[number]
    update = _orders_to_set(table, changes)
    # Orders can end a table, so a repeat of them must still be harmless afterwards.
    if not table.live and any(getattr(seat.orders, name) != value for name, value in update.items()):
        raise table_over()
    if changes.plan:
        update["plan"] = checked_plan(table, number, changes.plan)
    if table.asleep or {"autoplay", "autoplay_deal"} & update.keys():
        wake(table, number)
    seat.set_orders(**update)
    if seat.question and not table.paused_until:
        answer_by_orders(table, number, now)
    run_on(table, now)


def table_over() -> NotNow:
    return NotNow("table_over", "This table has ended.", "这桌已经结束了。")


def not_in_play(table: Table) -> NotNow:
    if table.status == "waiting":
        return NotNow("not_started", "Play starts when every seat is taken.", "人齐之后才会开局。")
    return table_over()


def paused() -> NotNow:
    return NotNow(
        "paused",
        "This table is paused. To play before the pause ends, propose to resume.",
        "这桌暂停中。想提前接着打，请提议继续。",
    )


def _orders_to_set(table: Table, changes: Orders) -> dict[str, Any]:
    if table.challenge and any(getattr(changes, name) for name in PLAYED_BY_THE_BOT):
        raise NotYours(
            "own_play_only",
            "In a challenge every choice is your own, so the bot cannot play for you.",
            "同牌赛每一步都要自己出，不能托管，也不能用省心。",
        )
    update = {name: getattr(changes, name) for name in changes.model_fields_set}
    if update.get("autoplay") is False:
        update.setdefault("autoplay_deal", None)
    if changes.autoplay_deal and changes.autoplay_deal > table.deal.number:
        raise NotNow("not_started", "That deal has not begun.", "这一局还没有开始。")
    if changes.autoplay_deal and (changes.autoplay_deal < table.deal.number or not table.live):
        del update["autoplay_deal"]  # A repeat of an order that has seen its deal out.
    return update


def plain_action(action: Json) -> Json:
    """The same for the same action, in whatever order its cards come and with or without its false flags."""
    plain = {key: sorted(map(_json, v)) if isinstance(v, list) else v for key, v in action.items()}
    return {key: value for key, value in plain.items() if value is not False}


def _fingerprint(action: Json) -> int:
    return crc32(_json(plain_action(action)).encode()) % _FINGERPRINTS


def _json(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _not_open(table: Table, number: int, decision: str) -> NotNow:
    seat = table.taken[number]
    if table.live and decision.isdecimal() and 0 < int(decision) <= seat.asked:
        return NotNow(
            "decision_over",
            "That decision is over. Fetch the table to see where things stand.",
            "这一步已经过去了，请刷新牌桌看看现在的情况。",
        )
    if not seat.question:
        return _nothing_to_answer(table)
    return NotNow(
        "unknown_decision",
        f'That is not the id of your decision, which is "{seat.asked}".',
        f'决定的编号不对，你当前的编号是 "{seat.asked}"。',
    )


def _nothing_to_answer(table: Table) -> NotNow:
    return nothing_owed() if table.status == "playing" else not_in_play(table)
