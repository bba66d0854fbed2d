"""A table sleeps just when nobody attends it, stands still meanwhile, and is woken only by its players."""

from itertools import pairwise

from paizhuo.times import DAY
from tests.simulation.people.routes import ACT, CHAT, DELETE_APP, DELETE_ME, LEAVE, ORDER, RUNNING

LONGEST_SLEEP = 30 * DAY
_LEAVING = (LEAVE, DELETE_ME, DELETE_APP)


def findings(world):
    for table_id, history in world.history.items():
        for before, after in pairwise(history):
            for what in _faults(world, before.table, after.table, after.cause):
                yield "wrong sleep", f"table {table_id}", what


def _faults(world, before, after, cause):
    people = [after.taken[seat] for seat in after.players.values()]
    is_running = after.status == "playing" and not (after.asleep or after.paused_until)
    if is_running and people and all(seat.misses >= 2 for seat in people):
        yield "it plays on though everyone has missed two deadlines"
    if after.asleep and not before.asleep:
        world.counts["tables fell asleep"] += 1
        if any(seat.misses < 2 and not seat.orders.autoplay for seat in people):
            yield "it fell asleep on someone who was attending"
    if after.asleep and any(seat.timer for seat in people):
        yield "a clock runs while it sleeps"
    if not before.asleep or (cause and cause.route in _LEAVING):
        return
    if after.asleep and after.cursor != before.cursor:
        yield "it moved in its sleep"
    elif (
        after.status == "abandoned"
        and not after.ended_early
        and after.ended_at < before.asleep_since + LONGEST_SLEEP
    ):
        yield "it was abandoned early"
    elif not after.asleep and after.status != "abandoned":
        world.counts["tables woken"] += 1
        if not (cause and cause.route in (ACT, ORDER, CHAT, *RUNNING) and cause.player_id in before.players):
            yield "none of its players woke it"
