"""A finished deal played again from its shuffle, with nothing hidden."""

from collections.abc import Iterator
from typing import Any

from typing_extensions import TypedDict

from paizhuo.game import Event, Final, Sight
from paizhuo.options import Options
from paizhuo.placeholders import GameEvent, GameOptions, GameResult, GameView, GameWorking
from paizhuo.refusal import NotNow, Refusal
from paizhuo.running_deal import LEAVE, RunningDeal, start_deal
from paizhuo.table.events import entries_after
from paizhuo.table.log import Entry
from paizhuo.table.model import Deal, Table
from paizhuo.table.record import RecordedMove, deals_finished
from paizhuo.table.views import SeatPreview, preview_of
from paizhuo.times import Timestamp, timestamp


class FinishedDeal(TypedDict):
    """`points` are by seat, each for its side. `match_result` is null unless this deal ended the match."""

    number: int
    ended_at: Timestamp
    winners: list[int]
    points: list[int]
    result: GameResult
    working: GameWorking
    match_result: Final | None


class Frame(TypedDict):
    """The deal just after a move. The first frame has no move, and is the deal as it was dealt.

    `by` says why a move of yours was made for you, as `for_you` does. Nobody else is sent that.
    """

    move: RecordedMove | None
    by: str | None
    events: list[GameEvent]
    state: GameView
    hands: list[list[str]]


class Replay(FinishedDeal):
    """One finished deal with every hand open. `seat` is yours, if you have one. It holds no id or seed."""

    game: str
    options: GameOptions
    seats: list[SeatPreview | None]
    seat: int | None
    frames: list[Frame]


def summary_of(table: Table, deal: Deal) -> FinishedDeal:
    at, ended = _ending(deal)
    options, result = _options(table, deal), ended.public["result"]
    score = table.game.score(options, result)
    return {
        "number": deal.number,
        "ended_at": timestamp(at),
        "winners": list(score.winners),
        "points": list(score.points),
        "result": result,
        "working": table.game.working(options, result),
        "match_result": table.result if deal.number == deals_finished(table) else None,
    }


def replay_of(table: Table, deal: Deal, viewer: int | None) -> Replay:
    steps = list(_played_again(table, deal))
    own_entries, _ = entries_after(deal, table.seated_since(viewer))
    first_own = len(steps) - sum(entry.action is not None for entry in own_entries)
    return {
        **summary_of(table, deal),
        "game": table.game_id,
        "options": table.all_options,
        "seats": preview_of(table)["seats"],
        "seat": viewer,
        "frames": [_frame(*step, viewer if index >= first_own else None) for index, step in enumerate(steps)],
    }


def sight_before(table: Table, deal: Deal, frame: int) -> Sight[Any, Any, Any]:
    """What the seat that made a frame's move knew when it chose."""
    steps = list(_played_again(table, deal))
    entry = steps[frame][0] if 0 < frame < len(steps) else None
    if entry is None or entry.seat is None or entry.action == LEAVE:
        raise Refusal("no_such_move", "Nobody chose a move at that step.", "这一步没有人做选择。")
    return steps[frame - 1][1].sight(entry.seat)


def _played_again(table: Table, deal: Deal) -> Iterator[tuple[Entry, RunningDeal]]:
    """Each move with the deal after it. The first entry stands for the dealing."""
    ended = _ending(deal)[1].public
    entropy = [seat.entropy for seat in table.taken.values()]
    seed = bytes.fromhex(ended["seed"])
    running, events = start_deal(table.game, _options(table, deal), deal.standing, seed, entropy)
    entries = deal.log.entries()
    yield Entry(entries[0].at, None, None, events), running
    for entry in entries:
        if entry.seat is not None and entry.action:
            try:
                running = running.move(entry.seat, entry.action).after
            except Refusal:
                raise _does_not_replay() from None
            yield entry, running
    if running.outcome is None or running.outcome.result != ended["result"]:
        raise _does_not_replay()


def _frame(entry: Entry, after: RunningDeal, viewer: int | None) -> Frame:
    _, seat, action, events, stand_in = entry
    return {
        "move": {"seat": seat, "action": dict(action)} if seat is not None and action else None,
        "by": stand_in.by if stand_in and seat == viewer else None,
        "events": [event.seen_by(event.private and event.private[0]) for event in events],
        "state": after.game.open_view(after.state),
        "hands": [list(hand) for hand in after.game.hands(after.state)],
    }


def _ending(deal: Deal) -> tuple[int, Event]:
    """A deal that is not over has no such event, so nothing in this module can show one."""
    found = ((entry.at, event) for entry in deal.log.backwards() for event in entry.events)
    return next((at, event) for at, event in found if event.public["type"] == "deal_ended")


def _options(table: Table, deal: Deal) -> Options:
    return table.game.forms.options.from_stored(table.options, deal.revision)


def _does_not_replay() -> NotNow:
    return NotNow(
        "does_not_replay",
        "This deal cannot be replayed: its moves do not follow from its shuffle. Its score still stands.",
        "这一局无法复盘：出牌记录与洗牌结果对不上。比分不受影响。",
    )
