"""Empties the outbox, with the code that the stream and queue Lambdas run."""

from threading import Lock, Thread
from time import sleep

from paizhuo.times import MINUTE
from paizhuo_api.local.outbox import Outbox, Queued
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.jobs import back_off, read_job
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.context import Context
from paizhuo_api.telemetry import log_fault

IDLE_SECONDS = 0.5
GATHERING_SECONDS = 0.02
"""Lets the reply to a move leave before its notices take the interpreter, and a burst share one commit."""
WAIT_AFTER_FAULT = 3 * MINUTE


class Courier:
    """Nothing leaves the outbox until it is done with, so what a crash cuts short is done again."""

    def __init__(self, ctx: Context, outbox: Outbox) -> None:
        self._ctx = ctx
        self._outbox = outbox
        self._lock = Lock()
        self._busy_lanes: set[str] = set()

    def round(self) -> None:
        """Starts all that is due, and then waits a little for more."""
        self._outbox.stirred.clear()
        self._fan_out()
        with self._lock:
            for queued in self._outbox.due_jobs(self._ctx.now()):
                if queued.lane not in self._busy_lanes:
                    Thread(target=self._send, args=[queued], daemon=True).start()
                    self._busy_lanes.add(queued.lane)
        if self._outbox.stirred.wait(IDLE_SECONDS):
            sleep(GATHERING_SECONDS)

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
                self._outbox.put_off_change(change, since, now + back_off(now - since))
        if done:
            self._outbox.exchange(done, jobs)
            self._outbox.stirred.set()  # There may be another page.

    def _send(self, queued: Queued) -> None:
        try:
            retry_in = attempt(self._ctx, read_job(queued.body)).retry_in
        except Exception as error:
            log_fault(error, lane=queued.lane)
            retry_in = WAIT_AFTER_FAULT
        with self._lock:
            self._busy_lanes.discard(queued.lane)
            if retry_in is None:
                self._outbox.finish(queued)
            else:
                self._outbox.put_off(queued, self._ctx.now() + retry_in)
        self._outbox.stirred.set()
