"""What AWS does by itself between requests, done here by threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from paizhuo_api.local.clock_watch import ClockWatch
from paizhuo_api.local.courier import Courier
from paizhuo_api.local.folder import Folder
from paizhuo_api.local.gateway import Invocation
from paizhuo_api.local.watched import Watched, WatchedSqlite
from paizhuo_api.service.context import Context
from paizhuo_api.telemetry import log_fault
from paizhuo_api.timers import handler as timers

EXPIRY_SECONDS = 600.0
LOOK_SECONDS = 1.0
COURIER_SECONDS = 0.01
"""Between rounds, so that a burst of moves is taken together."""
SECONDS_AFTER_FAULT = 2.0
SECONDS_TO_STOP = 3.0
"""For a chore to end its round, and again for the deliveries that are on their way."""


@contextmanager
def doing_chores(ctx: Context, store: Watched, folder: Folder | None) -> Iterator[None]:
    stop, courier = Event(), Courier(ctx, store.outbox)

    def sweep() -> None:
        timers.handler({}, Invocation(cut_short=stop))
        stop.wait(1 - ctx.clock() % 1)  # Deadlines are whole seconds.

    sweeping, carrying = repeat(sweep, 0, stop), repeat(courier.round, COURIER_SECONDS, stop)
    repeat(ClockWatch(ctx, store, folder).look, LOOK_SECONDS, stop)
    if isinstance(store, WatchedSqlite):
        repeat(lambda: store.delete_expired(ctx.now()), EXPIRY_SECONDS, stop)
    else:
        repeat(store.settle_doubts, LOOK_SECONDS, stop)
    try:
        yield
    finally:
        stop.set()
        store.outbox.stirred.set()
        sweeping.join(SECONDS_TO_STOP)
        carrying.join(SECONDS_TO_STOP)
        if not carrying.is_alive():
            courier.wind_up(SECONDS_TO_STOP)


def repeat(chore: Callable[[], object], seconds: float, stop: Event) -> Thread:
    def loop() -> None:
        while not stop.is_set():
            try:
                chore()
            except Exception as error:
                log_fault(error)
                stop.wait(SECONDS_AFTER_FAULT)
            stop.wait(seconds)

    (thread := Thread(target=loop, daemon=True)).start()
    return thread
