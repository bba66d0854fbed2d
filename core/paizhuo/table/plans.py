"""A seat's plan: taking it, playing from it, and dropping it."""

from collections.abc import Sequence
from typing import Any

from paizhuo.game import Event, Json, Sight
from paizhuo.games import load_pace
from paizhuo.refusal import NotNow, Refusal
from paizhuo.running_deal import read_action
from paizhuo.table.model import Table
from paizhuo.table.orders import Plan


def checked_plan(table: Table, number: int, plan: Plan) -> Plan:
    actions = [dict(read_action(table.game, a, f"plan.actions.{i}")) for i, a in enumerate(plan.actions)]
    if plan.lasts:
        _check_they_can_last(table, actions)
    checked = plan.model_copy(update={"actions": actions})
    if table.taken[number].question and not (plan.lasts and _can_begin(table, checked, table.sight(number))):
        raise NotNow(
            "decision_open",
            "You owe a decision now. Answer it instead of planning.",
            "现在正轮到你，请直接操作，不用预设。",
        )
    if plan.cursor != table.cursor:
        raise NotNow(
            "plan_out_of_date",
            "The table has moved on. Look at it again, then plan.",
            "牌局已经变化，请重新查看后再预设。",
        )
    _check_one_could_fit(table, actions)
    return checked


def planned_action(table: Table, sight: Sight[Any, Any, Any]) -> Json | None:
    plan = table.taken[sight.seat].orders.plan
    return None if plan is None or _waits(table, plan, sight) else _action_from(table, plan, sight)


def spend_plan(table: Table, number: int, played: Json | None) -> None:
    """Before the seat's decision is answered or put to its player. `played` is what the plan gave."""
    seat = table.taken[number]
    plan = seat.orders.plan
    if plan is None or (plan.lasts and _waits(table, plan, table.sight(number))):
        return
    left: list[Any] = []
    if plan.lasts and played:
        left = list(plan.actions)
        if played in left:
            left.remove(played)
        left = left or list(load_pace(table.game_id).spent_plan)
    seat.set_orders(plan=plan.model_copy(update={"actions": left}) if left else None)


def drop_ended_plans(table: Table, events: Sequence[Event]) -> None:
    for number, seat in table.taken.items():
        if seat.orders.plan and seat.orders.plan.lasts:
            ends_plan = load_pace(table.game_id).ends_plan
            if any(ends_plan(event.public, number) for event in events):
                seat.set_orders(plan=None)


def _action_from(table: Table, plan: Plan, sight: Sight[Any, Any, Any]) -> Json | None:
    legal = [each for each in plan.actions if table.running.allows(sight.seat, each)]
    action: Json | None = (
        load_pace(table.game_id).planned(sight, legal) if plan.lasts else next(iter(legal), None)
    )
    return action


def _can_begin(table: Table, plan: Plan, sight: Sight[Any, Any, Any]) -> bool:
    """Whether it answers the open decision in the open. Only then does the cursor guard against a repeat."""
    question = table.taken[sight.seat].question
    is_public = question is not None and not question.secret
    return is_public and not _waits(table, plan, sight) and _action_from(table, plan, sight) is not None


def _waits(table: Table, plan: Plan, sight: Sight[Any, Any, Any]) -> bool:
    return plan.lasts and not load_pace(table.game_id).is_for_plan(sight)


def _check_they_can_last(table: Table, actions: Sequence[Json]) -> None:
    pace = load_pace(table.game_id)
    if any(action["type"] not in pace.lasting_types for action in actions):
        raise Refusal(
            "invalid_plan",
            f"That move cannot be in a plan that lasts. Such a plan does this: {pace.lasting_plan.en}",
            f"这种操作不能连续预设。连续预设是：{pace.lasting_plan.zh}",
        )
    for action in actions:
        table.game.check_plan(table.game_options, action)


def _check_one_could_fit(table: Table, actions: Sequence[Json]) -> None:
    refusals = []
    for action in actions:
        try:
            return table.game.check_plan(table.game_options, action)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]
