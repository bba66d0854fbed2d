"""What the expert would have done at a move. A request leaves the question for the experts' worker."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from typing_extensions import TypedDict

from paizhuo.games import EXPERT, load_notation
from paizhuo.placeholders import GameAction
from paizhuo.running_deal import read_action
from paizhuo.table.model import Table
from paizhuo.table.replay import sight_before
from paizhuo.text import Lang
from paizhuo.times import DAY, is_running
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.allowances import QUESTIONS, address_partition, spend, spend_for_address
from paizhuo_api.service.limits.expert_limits import are_experts_on, spend_on_question
from paizhuo_api.service.limits.read_limits import POLLS, count_read
from paizhuo_api.service.replays.items import AdviceRequest, KeptAdvice, advice_key
from paizhuo_api.service.replays.sharing import linked_table
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.access import viewer_seat
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.history import check_finished, finished_deal
from paizhuo_api.store.interface import Conflict, Put

TAKEN_AS_LOST = 30
"""The seconds after which asking again queues another job."""


class Advice(TypedDict):
    """Both are null while the expert thinks: send the same request again. `why` is for the player."""

    action: GameAction | None
    why: str | None


def ask_at_table(ctx: Context, caller: Caller, table_id: str, deal: int, frame: int, lang: Lang) -> Advice:
    table = load_table(ctx, table_id)
    viewer_seat(table, caller.player_id)
    check_finished(table, deal)
    return ask_as_player(ctx, caller, table, deal, frame, lang)


def ask_as_player(ctx: Context, caller: Caller, table: Table, deal: int, frame: int, lang: Lang) -> Advice:
    return _ask(ctx, table, deal, frame, lang, lambda: spend(ctx, QUESTIONS, caller.player_id, caller.app_id))


def ask_by_link(ctx: Context, address: str, code: str, frame: int, lang: Lang) -> Advice:
    count_read(ctx, POLLS, address_partition(ctx, address), None)
    table, deal = linked_table(ctx, code)
    return _ask(ctx, table, deal, frame, lang, lambda: spend_for_address(ctx, QUESTIONS, address))


def think_over(ctx: Context, table_id: str, deal: int, frame: int) -> bool:
    """Says whether there is now an answer. The expert is given what that seat saw, and no open hand."""
    if ctx.store.get(advice_key(table_id, deal, frame)):
        return True
    if not are_experts_on(ctx):
        return False
    table = load_table(ctx, table_id)
    sight = sight_before(table, finished_deal(ctx, table, deal), frame)
    action = read_action(table.game, table.game.forced(sight) or ctx.think(table.game_id, EXPERT, sight))
    why = load_notation(table.game_id).why(sight, action)
    kept = KeptAdvice(table_id=table_id, deal=deal, frame=frame, action=dict(action), why=why)
    kept.expires_at = table.expires_at
    with suppress(Conflict):  # A copy of this job was quicker.
        ctx.store.write([kept.put()])
    return True


def _ask(
    ctx: Context, table: Table, deal: int, frame: int, lang: Lang, spend_own: Callable[[], Sequence[Put]]
) -> Advice:
    def attempt() -> Advice:
        if kept := KeptAdvice.find(ctx, advice_key(table.id, deal, frame)):
            return {"action": kept.action, "why": kept.why.say(lang)}
        request = AdviceRequest(table_id=table.id, deal=deal, frame=frame)
        request = AdviceRequest.find(ctx, request.key) or request
        if not is_running(request.asked_at + TAKEN_AS_LOST, ctx.now(), TAKEN_AS_LOST):
            spent = [*spend_on_question(ctx), *spend_own()]
            sight_before(table, finished_deal(ctx, table, deal), frame)  # Refuses what no job could answer.
            request.asked_at, request.expires_at = ctx.now(), ctx.now() + DAY
            ctx.store.write(while_owned(ctx, request.put(), *spent))
        return {"action": None, "why": None}

    return retrying(ctx, attempt)
