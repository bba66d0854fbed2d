"""A page of finished deals, with all that is needed to check them."""

from collections.abc import Iterable
from typing import Annotated, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from paizhuo.game import Final
from paizhuo.placeholders import GameAction, GameOptions, GameResult, GameStanding
from paizhuo.shuffle import MOST_DEALS
from paizhuo.table.model import Deal, Table

RECORD_FORMAT = 1
DEALS_A_PAGE = 10

Digest = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]


class RecordedMove(TypedDict):
    """An action as it was played, by whomever. A player's leaving stands here as the action `leave`."""

    seat: int
    action: GameAction


class RecordedDeal(TypedDict):
    """`standing` is what the deal started from, and `revision` that of the rules it was played under."""

    number: Annotated[int, Field(ge=1, le=MOST_DEALS)]
    revision: int
    seed: Digest
    standing: GameStanding | None
    moves: list[RecordedMove]
    result: GameResult


@with_config(ConfigDict(strict=True))
class Record(TypedDict):
    """`result` is the match's, on the page that holds its last deal.

    With `ended_early`, the players agreed to stop there, and it follows from that deal's result.
    """

    format: int
    table: str
    game: str
    options: GameOptions
    commitment: Digest
    entropy: list[str]
    deals: list[RecordedDeal]
    result: Final | None
    more: bool
    ended_early: NotRequired[bool]


def deals_finished(table: Table) -> int:
    is_played_out = table.status == "finished" and not table.ended_early
    return table.deal.number if is_played_out else max(table.deal.number - 1, 0)


def record_of(table: Table, finished: Iterable[Deal]) -> Record:
    deals = [_recorded(deal) for deal in finished]
    more = bool(deals) and deals[-1]["number"] < deals_finished(table)
    record: Record = {
        "format": RECORD_FORMAT,
        "table": table.id,
        "game": table.game_id,
        "options": table.all_options,
        "commitment": table.commitment,
        "entropy": [seat.entropy for seat in table.taken.values()] if table.deal.number else [],
        "deals": deals,
        "result": table.result if deals and not more else None,
        "more": more,
    }
    return {**record, "ended_early": True} if table.ended_early and record["result"] else record


def _recorded(deal: Deal) -> RecordedDeal:
    entries = deal.log.entries()
    ended = next(e.public for entry in entries for e in entry.events if e.public["type"] == "deal_ended")
    return {
        "number": deal.number,
        "revision": deal.revision,
        "seed": ended["seed"],
        "standing": deal.standing,
        "moves": [
            {"seat": e.seat, "action": dict(e.action)} for e in entries if e.seat is not None and e.action
        ],
        "result": ended["result"],
    }
