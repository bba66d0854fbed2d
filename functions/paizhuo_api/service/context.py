"""What every use case is given."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from paizhuo.games import ask_bot
from paizhuo.table.experts import Think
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
    think: Think = ask_bot
    """It may take seconds, so only the experts' worker calls it."""

    def now(self) -> int:
        return int(self.clock())
