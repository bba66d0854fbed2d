"""Empties the outbox, with the code that the stream and queue Lambdas run."""

from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from threading import Thread
from time import monotonic, sleep

from paizhuo.times import MINUTE
from paizhuo_api.local.descriptors import most_descriptors
from paizhuo_api.local.outbox import Outbox, Queued
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.jobs import back_off, read_job
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Unavailable
from paizhuo_api.telemetry import log_fault

IDLE_SECONDS = 0.5
GATHERING_SECONDS = 0.02
"""Lets the reply to a move leave before its notices take the interpreter, and a burst share one commit."""
LONGEST_WAIT_AFTER_FAULT = 3 * MINUTE
MOST_SENDERS = 256
MOST_SENDERS_FOR_ONE_OWNER = 4


class Courier:
    """Nothing leaves the outbox until it is done with, so what a crash cuts short is done again.

    Only `round` writes to the outbox. While it cannot, as on a full disk, nothing is started or repeated.
    """

    def __init__(self, ctx: Context, outbox: Outbox) -> None:
        self._ctx = ctx
        self._outbox = outbox
        self._most_senders = min(MOST_SENDERS, most_descriptors() // 8)  # Each takes two.
        self._busy_lanes: set[str] = set()
        self._senders = Counter[str]()
        """By owner. Experts' jobs open no connection, and are not counted."""
        self._unwritten = deque[Callable[[], None]]()

    def round(self) -> None:
        """Starts all that is due, and then waits a little for more."""
        self._outbox.stirred.clear()
        self._write()
        self._fan_out()
        self._write()
        self._start_jobs()
        if self._outbox.stirred.wait(IDLE_SECONDS):
            sleep(GATHERING_SECONDS)

    def wind_up(self, seconds: float) -> None:
        """After the last round, waits for deliveries on their way, so that a restart repeats none."""
        give_up = monotonic() + seconds
        with suppress(Unavailable):
            self._write()
            while self._senders.total() and monotonic() < give_up:
                sleep(GATHERING_SECONDS)
                self._write()

    def _write(self) -> None:
        while self._unwritten:
            self._unwritten[0]()
            self._unwritten.popleft()

    def _fan_out(self) -> None:
        now = self._ctx.now()
        done, jobs = [], []
        for change in self._outbox.due_changes(now):
            try:
                jobs += jobs_for(self._ctx, change.old, change.new)
                done.append(change)
            except Exception as error:
                log_fault(error, item=change.new.key.partition)
                since = change.failing_since or now
                self._unwritten.append(
                    partial(self._outbox.put_off_change, change, since, now + back_off(now - since))
                )
        if done:
            self._unwritten.append(partial(self._outbox.exchange, done, jobs))
            self._outbox.stirred.set()  # There may be another page.

    def _start_jobs(self) -> None:
        for queued in self._outbox.due_jobs(self._ctx.now()):
            if queued.lane in self._busy_lanes:
                continue
            owner = None if _thinks(queued.body) else queued.lane.partition(" ")[0]
            if owner is None or self._has_room_for(owner):
                Thread(target=self._do, args=[queued, owner], daemon=True).start()
                self._busy_lanes.add(queued.lane)
                if owner:
                    self._senders[owner] += 1

    def _has_room_for(self, owner: str) -> bool:
        """Half of the senders are kept for owners who have none, so endpoints that hang cannot take all."""
        own, everyones = self._senders[owner], self._senders.total()
        return own < MOST_SENDERS_FOR_ONE_OWNER and everyones < self._most_senders // (2 if own else 1)

    def _do(self, queued: Queued, owner: str | None) -> None:
        age = LONGEST_WAIT_AFTER_FAULT
        try:
            job = read_job(queued.body)
            age = job.age(self._ctx.now())
            retry_in = attempt(self._ctx, job).retry_in
        except Exception as error:
            log_fault(error, lane=queued.lane)
            retry_in = min(back_off(age), LONGEST_WAIT_AFTER_FAULT)
        again_at = None if retry_in is None else self._ctx.now() + retry_in
        self._unwritten.append(partial(self._end, queued, owner, again_at))
        self._outbox.stirred.set()

    def _end(self, queued: Queued, owner: str | None, again_at: int | None) -> None:
        if again_at is None:
            self._outbox.finish(queued)
        else:
            self._outbox.put_off(queued, again_at)
        self._busy_lanes.remove(queued.lane)
        if owner:
            self._senders -= Counter([owner])


@lru_cache(maxsize=1024)
def _thinks(body: str) -> bool:
    """Remembered, since a job that is waiting for a sender is looked at in every round."""
    try:
        return read_job(body).THINKS
    except Exception:  # It is logged when it is tried.
        return False
