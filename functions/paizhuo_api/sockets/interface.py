"""What holds open sockets can do. Nothing here raises, since a client that hears nothing still polls."""

from collections.abc import Sequence
from typing import Protocol

from paizhuo.times import HOUR

SOCKET_LIFE = 2 * HOUR
"""API Gateway's limit."""


class Sockets(Protocol):
    def send(self, ids: Sequence[str], text: str) -> set[str]:
        """Returns those that are not open."""

    def gone(self, ids: Sequence[str]) -> set[str]:
        """Those that are not open."""

    def close(self, ids: Sequence[str]) -> None: ...
