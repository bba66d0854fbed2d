"""A table's finished deals, for those who may see the table."""

from typing_extensions import TypedDict

from paizhuo.table.record import DEALS_A_PAGE, deals_finished
from paizhuo.table.replay import FinishedDeal, Replay, replay_of, summary_of
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.access import viewer_seat
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.history import deal_reader, finished_deal


class DealPage(TypedDict):
    """While `more` is true, ask again after the last deal's number."""

    deals: list[FinishedDeal]
    more: bool


def list_deals(ctx: Context, caller: Caller, table_id: str, after: int) -> DealPage:
    table = load_table(ctx, table_id)
    viewer_seat(table, caller.player_id)
    numbers, deal = range(after + 1, deals_finished(table) + 1), deal_reader(ctx, table)
    return {
        "deals": [summary_of(table, deal(number)) for number in numbers[:DEALS_A_PAGE]],
        "more": len(numbers) > DEALS_A_PAGE,
    }


def read_replay(ctx: Context, caller: Caller, table_id: str, number: int) -> Replay:
    table = load_table(ctx, table_id)
    seat = viewer_seat(table, caller.player_id)
    return replay_of(table, finished_deal(ctx, table, number), seat)
