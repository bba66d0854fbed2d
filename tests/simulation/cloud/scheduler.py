"""Many activities in one thread, on a clock that jumps to whatever is next. So a run can be repeated."""

import heapq
from itertools import count

from greenlet import getcurrent, greenlet


class Scheduler:
    def __init__(self, now):
        self.now = now
        self._agenda = []
        self._order = count()
        self._main = getcurrent()

    def after(self, seconds, callback):
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), callback))

    def start(self, activity, *arguments):
        self.after(0, lambda: greenlet(activity, self._main).switch(*arguments))

    def sleep(self, seconds):
        self.after(seconds, getcurrent().switch)
        self.suspend()

    def suspend(self):
        self._main.switch()

    def run(self):
        while self._agenda:
            self.now, _, callback = heapq.heappop(self._agenda)
            callback()


class Bell:
    """Wakes the activities that are waiting for it."""

    def __init__(self, scheduler):
        self._scheduler = scheduler
        self._waiting = {}

    def wait(self, longest):
        ticket = object()
        self._waiting[ticket] = getcurrent()
        self._scheduler.after(longest, lambda: self._wake(ticket))
        self._scheduler.suspend()

    def ring(self, delay=0):
        for ticket in self._waiting:
            self._scheduler.after(delay, lambda ticket=ticket: self._wake(ticket))

    def _wake(self, ticket):
        if (activity := self._waiting.pop(ticket, None)) is not None:
            activity.switch()


class Trigger:
    """Starts an activity when it is pulled. If that is under way, it runs once more afterwards."""

    def __init__(self, scheduler, activity):
        self._scheduler, self._activity = scheduler, activity
        self._pulled = self._running = False

    def pull(self):
        self._pulled = True
        if not self._running:
            self._running = True
            self._scheduler.start(self._run)

    def _run(self):
        while self._pulled:
            self._pulled = False
            self._activity()
        self._running = False
