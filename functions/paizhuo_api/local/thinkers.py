"""Experts think in processes of their own, since a thread would hold the interpreter against requests."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any

from paizhuo.game import Json, Sight
from paizhuo.games import ask_bot

MOST_CPU_SECONDS = 15
"""For one move. An expert that never answered would otherwise keep its process from every other table."""


class Thinkers:
    """A process for each core, started when it is first needed. Tables take turns, a move at a time."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._pool: ProcessPoolExecutor | None = None

    def think(self, game_id: str, level: str, sight: Sight[Any, Any, Any]) -> Json:
        with self._lock:
            # A fork would copy the locks that other threads hold.
            pool = self._pool = self._pool or ProcessPoolExecutor(None, get_context("spawn"), _settle_in)
        try:
            return pool.submit(_think, game_id, level, sight).result()
        except BrokenProcessPool as broken:
            with self._lock:
                self._pool = None if self._pool is pool else self._pool
            raise ChildProcessError("A thinker has died.") from broken

    def close(self) -> None:
        """The lock is kept, so that a job in hand waits for the next start and is not called a fault."""
        self._lock.acquire()
        if self._pool:
            self._pool.shutdown()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer.
    Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)


def _think(game_id: str, level: str, sight: Sight[Any, Any, Any]) -> Json:
    if not hasattr(signal, "setitimer"):  # Windows has none.
        return ask_bot(game_id, level, sight)
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
    try:
        return ask_bot(game_id, level, sight)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _give_up(*_: object) -> None:
    raise TimeoutError
