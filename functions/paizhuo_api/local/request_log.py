"""An exposed server's log of requests, on standard error.

Of all that a client sends, only its address gets in. A path can hold a code and a query a ticket, so a line
names the route as it is declared.
"""

import json
import re
import sys
import time
from contextlib import suppress
from functools import cache

from aiohttp.hdrs import METH_ALL

from paizhuo.times import timestamp
from paizhuo_api.service.live.tickets import LOCAL_PATH


def log_request(client: str, method: str, path: str, status: int, seconds: float) -> None:
    declared, pattern = _declared()
    found = pattern.fullmatch(path)
    route = declared[found.lastindex - 1] if found and found.lastindex else "?"
    line = {
        "time": timestamp(int(time.time())),
        "client": client,
        "route": f"{method if method in METH_ALL else '?'} {route}",
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    with suppress(OSError):  # A full disk must not fail a request that has been served.
        print(json.dumps(line), file=sys.stderr, flush=True)


@cache
def _declared() -> tuple[list[str], re.Pattern[str]]:
    """Every path, and a pattern with a group for each. /v1/tables/join comes before /v1/tables/{id}."""
    from paizhuo_api.api.routes.catalogue import ROUTES

    paths = sorted({LOCAL_PATH, *(route.path for route in ROUTES)}, key=lambda path: (path.count("{"), path))
    groups = ("[^/]+".join(map(re.escape, re.split(r"\{\w+\}", path))) for path in paths)
    return paths, re.compile("|".join(f"({group})" for group in groups))
