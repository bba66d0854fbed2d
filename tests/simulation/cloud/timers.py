"""The timer Lambda: started each minute, but now and then late, twice at once, or short of time."""

from contextlib import suppress
from math import inf

from paizhuo.times import DAY, MINUTE
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.store.interface import Unavailable
from tests.simulation.cloud.dynamodb import wake_time
from tests.simulation.cloud.faults import FaultyClient, Killed

LAMBDA_SECONDS = 58
MARGIN = 5
LONGEST_RUN = 300 * DAY
"""Time for a table to sleep several times over. One that has not ended by then is stuck."""
MOST_SWEEPS = 5000
TROUBLE = 0.15


class Timers:
    """Days can pass with nothing due, and a sweep that finds nothing shows nothing. So those are skipped."""

    def __init__(self, world):
        self._world, self._gives_up_at = world, world.now + LONGEST_RUN
        self._sweeps, self._minutes = 0, set()
        world.on_indexed = self._plan

    def _plan(self):
        due = max(self._earliest(), self._world.now)
        if due < self._gives_up_at and self._sweeps < MOST_SWEEPS:
            minute = (due // MINUTE + 1) * MINUTE
            if minute not in self._minutes:
                self._minutes.add(minute)
                self._world.scheduler.after(minute - self._world.now + 0.001, self._tick)

    def _earliest(self):
        return min(map(wake_time, self._world.dynamodb.wake_index.values()), default=inf)

    def _tick(self):
        if self._earliest() <= self._world.now:
            for _ in range(1 + self._world.strikes("sweep ran twice", TROUBLE)):
                self._sweeps += 1
                self._world.scheduler.start(_sweep, self._world)
        self._plan()


def _sweep(world):
    if world.strikes("sweep ran late", TROUBLE):
        world.sleep(world.rng.uniform(0, 3 * MINUTE))
    client = FaultyClient(world, LAMBDA_SECONDS)
    stops_at = client.ends_at - MARGIN
    if world.strikes("sweep cut short", TROUBLE):
        stops_at = world.now + world.rng.uniform(0, 1)
    with suppress(Killed, Unavailable):
        sweep(world.context(client), lambda: world.now < stops_at)
