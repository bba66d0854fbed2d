"""Bots that think (高手). Their decisions stay open, to be answered from outside any request.

A whole run of their moves is worked out on a copy and then played at once. So no pause between two of them
shows that one had no choice, or that one could have claimed a tile.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from paizhuo.game import Json, Sight
from paizhuo.games import NORMAL
from paizhuo.running_deal import Move, read_action
from paizhuo.table.deals import play
from paizhuo.table.model import Table
from paizhuo.table.stand_ins import bot_move, run_on

AnySight = Sight[Any, Any, Any]
Think = Callable[[str, str, AnySight], Json]
"""The action of a game's bot of some level."""


class Thought(NamedTuple):
    """An expert's answer to a decision, and what it saw."""

    decision: int
    sight: AnySight
    action: Json


def think_ahead(table: Table, think: Think, now: int) -> Iterator[Thought]:
    """Plays this copy on, a move at a time, for as long as an expert is due."""
    while thinking := table.thinking:
        number, decision = next(iter(thinking.items()))
        sight = table.sight(number)
        if (move := _expert_move(table, sight, think)) is None:
            return
        play(table, move, now)
        run_on(table, now)
        yield Thought(decision, sight, move.action)


def play_thoughts(table: Table, thoughts: Sequence[Thought], now: int) -> None:
    """Stops where the table has gone another way, so a late or repeated thought plays nothing."""
    for decision, sight, action in thoughts:
        if table.thinking.get(sight.seat) != decision or table.sight(sight.seat) != sight:
            return
        play(table, table.running.move(sight.seat, action), now)
        run_on(table, now)


def dismiss_experts(table: Table, now: int) -> None:
    """Normal bots take their seats for good."""
    for number in table.thinking:
        table.taken[number].stop_clock()
    table.set_bot_level(NORMAL)
    run_on(table, now)


def _expert_move(table: Table, sight: AnySight, think: Think) -> Move | None:
    """A fault of the expert's own comes to every entrant of a challenge alike. The machine's would not."""
    try:
        action = table.game.forced(sight) or think(table.game_id, table.taken[sight.seat].level, sight)
        return table.running.move(sight.seat, read_action(table.game, action))
    except Exception as fault:
        table.faults.append(fault)
        if table.challenge and isinstance(fault, OSError | MemoryError):
            return None
        return bot_move(table, sight.seat)
