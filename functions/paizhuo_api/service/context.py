"""What every use case is given."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from paizhuo_api.settings import Settings
from paizhuo_api.sockets.interface import Sockets
from paizhuo_api.store.interface import Store


@dataclass(frozen=True)
class Context:
    store: Store
    settings: Settings
    clock: Callable[[], float] = time.time
    sleep: Callable[[float], None] = time.sleep
    sockets: Sockets | None = None

    def now(self) -> int:
        return int(self.clock())
