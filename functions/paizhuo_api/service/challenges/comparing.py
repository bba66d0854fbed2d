"""Another entry's replay, beside the viewer's own play."""

from paizhuo.placeholders import GameAction
from paizhuo.refusal import NotNow
from paizhuo.table.entries import entry_score, first_difference
from paizhuo.table.model import Table
from paizhuo.table.replay import Replay, replay_of
from paizhuo_api.service.challenges.ranking import Viewer, viewer_of
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.table_items import read_tables


class EntryReplay(Replay):
    """`differs_at` is the frame of the first move that differed from yours, which was `your_action`."""

    score: int
    differs_at: int | None
    your_action: GameAction | None


def read_entry(ctx: Context, player_id: str, challenge_id: str, number: int) -> EntryReplay:
    viewer = viewer_of(ctx, challenge_id, player_id)
    shown, seat = _finished_table(ctx, viewer, number), viewer.ranking.challenge.deal.seat
    own = read_tables(ctx, [viewer.own.table_id]).get(viewer.own.table_id) if viewer.own else None
    difference = first_difference(shown, own, seat) if own else None
    return {
        **replay_of(shown, shown.deal, shown.players.get(player_id)),
        "seat": seat,
        "score": entry_score(shown) or 0,
        "differs_at": difference.frame if difference else None,
        "your_action": dict(difference.own_action) if difference else None,
    }


def entry_table(ctx: Context, player_id: str, challenge_id: str, number: int) -> Table:
    return _finished_table(ctx, viewer_of(ctx, challenge_id, player_id), number)


def _finished_table(ctx: Context, viewer: Viewer, number: int) -> Table:
    if not viewer.sees_results:
        raise NotNow(
            "finish_first",
            "Others' play can be seen once you have finished, or the challenge has closed.",
            "打完自己的这一局，或者等同牌赛截止，才能看别人的打法。",
        )
    entry = viewer.ranking.by_number.get(number)
    if entry is None or entry.score is None:
        raise NotFound(
            "unknown_entry", "There is no finished entry of that number.", "没有这条成绩，或者还没有打完。"
        )
    return load_table(ctx, entry.table_id)
