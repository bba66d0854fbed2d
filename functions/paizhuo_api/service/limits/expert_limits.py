"""The operator's cap on tables against experts. A table counts once, as its experts sit down.

Questions about a replay's moves have a cap of their own, which follows from that one.
"""

from paizhuo.games import NORMAL, bot_levels
from paizhuo.refusal import NotYours
from paizhuo.table.model import Table
from paizhuo.times import DAY, MINUTE
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TooFast
from paizhuo_api.service.limits.allowances import QUESTIONS, spend_one
from paizhuo_api.service.limits.rates import Rate
from paizhuo_api.store.interface import Put

QUESTIONS_A_TABLE = 20

_CODE = "too_many_expert_tables"


def are_experts_on(ctx: Context) -> bool:
    return ctx.settings.expert_tables_a_day != 0


def levels_offered(ctx: Context, game_id: str) -> list[str]:
    return list(bot_levels(game_id)) if are_experts_on(ctx) else [NORMAL]


def check_experts_on(ctx: Context) -> None:
    """For what no normal bot can do instead."""
    if not are_experts_on(ctx):
        raise NotYours("experts_off", "Experts are turned off here.", "这里没有开放高手机器人。")


def check_offered(ctx: Context, level: str) -> None:
    if level != NORMAL and not are_experts_on(ctx):
        raise NotYours(
            "experts_off",
            "Experts are turned off here. Choose “normal” bots instead.",
            "这里没有开放高手机器人，请改选“普通”机器人。",
        )


def spend_on_experts(ctx: Context, table: Table) -> list[Put]:
    """The write that counts a table whose first experts have just sat down, if they have."""
    if table.challenge:
        check_experts_on(ctx)
    check_offered(ctx, table.bot_level)
    most = ctx.settings.expert_tables_a_day
    if not (most and table.has_experts):
        return []
    wait, write = spend_one(ctx, "server", _CODE, Rate(most, DAY))
    if wait:
        minutes = -(-wait // MINUTE)
        en, zh = ("", "") if table.challenge else (", or choose “normal” bots now", "，或者先选“普通”机器人")
        raise TooFast(
            _CODE,
            f"The experts are fully booked. Try again in {minutes} min{en}.",
            f"高手机器人的名额用完了，请 {minutes} 分钟后再试{zh}。",
            retry_after=wait,
        )
    return [write]


def spend_on_question(ctx: Context) -> list[Put]:
    check_experts_on(ctx)
    if not (tables := ctx.settings.expert_tables_a_day):
        return []
    wait, write = spend_one(ctx, "server", QUESTIONS.code, Rate(tables * QUESTIONS_A_TABLE, DAY))
    if wait:
        raise QUESTIONS.refusal(wait, for_app=False)
    return [write]
