"""Work that the sweep does a piece at a time, shared evenly between players however much each has."""

from collections import deque

from paizhuo_api.store.interface import Key


class Backlog:
    def __init__(self) -> None:
        self._queues: dict[str, deque[Key]] = {}
        """Whoever is first goes next."""
        self._keys: set[Key] = set()

    def __bool__(self) -> bool:
        return bool(self._keys)

    def __contains__(self, key: Key) -> bool:
        return key in self._keys

    def add(self, key: Key, whose: str | None) -> None:
        """With nobody named, there is nothing more to do."""
        if whose is not None and key not in self._keys:
            self._queues.setdefault(whose, deque()).append(key)
            self._keys.add(key)

    def take(self) -> Key:
        whose = next(iter(self._queues))
        queue = self._queues.pop(whose)
        key = queue.popleft()
        self._keys.remove(key)
        if queue:
            self._queues[whose] = queue
        return key
