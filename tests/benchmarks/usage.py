"""What a move and each kind of read use, counted over whole matches of four people with a webhook each."""

import io
import secrets
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from paizhuo.games import GAME_IDS
from paizhuo.times import DAY, MINUTE
from paizhuo_api import wiring
from paizhuo_api.local.watched import WatchedSqlite
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.settings import Settings
from paizhuo_api.telemetry import logger
from tests.benchmarks.metering import MeteredStore
from tests.notify.kit import listening, take_changes, webhook
from tests.support.client import Client, next_to_act, through_handler
from tests.support.fixtures import FakeClock

MOVES_A_GAME = 1000
BETWEEN_MOVES = 30 * MINUTE
OTHER_TABLES = 2


class Meter:
    """`used[kind]` counts the store's units, and `requests`, `bytes_out`, `log_bytes`, `changes`,
    `deliveries` and `visits`. A move bears its share of opening, sweeping and removing its table."""

    def __init__(self, ctx, log):
        self.ctx, self.log, self.used, self.times = ctx, log, defaultdict(Counter), Counter()
        self.api = Client(self._send)

    def _send(self, *request):
        logged = self.log.tell()
        reply = through_handler(*request)
        self.ctx.store.used.update(requests=1, bytes_out=len(reply.body), log_bytes=self.log.tell() - logged)
        return reply

    @contextmanager
    def counting(self, kind, times=1):
        before = self.ctx.store.used.copy()
        yield
        self.used[kind] += self.ctx.store.used - before
        self.times[kind] += times

    def means(self):
        return {
            kind: Counter({name: total / self.times[kind] for name, total in used.items()})
            for kind, used in self.used.items()
        }

    def wait(self, seconds):
        self._deliver()
        self.ctx.clock.advance(seconds)
        self.ctx.store.used["visits"] += sweep(self.ctx, lambda: True)
        self._deliver()

    def _deliver(self):
        for change in take_changes(replace(self.ctx, store=self.ctx.store.store)):
            deliveries = jobs_for(self.ctx, change.old, change.new)
            assert all(attempt(self.ctx, each).retry_in is None for each in deliveries)
            self.ctx.store.used.update(changes=1, deliveries=len(deliveries))


def play_match(meter, game, endpoint, rng):
    host, *guests = players = [meter.api.sign_up(f"玩家 {seat}") for seat in range(4)]
    for player in players:
        webhook(player, endpoint.url)
        for _ in range(OTHER_TABLES):
            player.post("/v1/tables", {"game": game})
    with meter.counting("move", times=0):
        options = {"deals": 8} if game == "shengji" else {}
        made = host.post("/v1/tables", {"game": game, "options": options})
        for guest in guests:
            guest.post("/v1/tables/join", {"code": made["code"]})
    path, seen = f"/v1/tables/{made['id']}", Counter()
    while player := next_to_act(path, players):
        with meter.counting("inbox"):
            player.get("/v1/me/tables")
        with meter.counting("table"):
            etag = player.request("GET", path).headers["ETag"]
        with meter.counting("events"):
            seen[player.id] = player.get(f"{path}/events?after={seen[player.id]}")["cursor"]
        with meter.counting("poll"):
            assert player.request("GET", path, None, {"If-None-Match": etag}).status == 304
        move = player.get(f"{path}/hint")
        with meter.counting("move"):
            player.post(f"{path}/actions", move)
            meter.wait(rng.randrange(2 * BETWEEN_MOVES))
    with meter.counting("move", times=0):
        meter.wait(meter.ctx.settings.retention_days * DAY)


@contextmanager
def metered():
    settings, log = Settings(rate_limits=False, open_apps=True, allow_private_webhooks=True), io.StringIO()
    with TemporaryDirectory() as folder, closing(WatchedSqlite(Path(folder) / "store")) as store:
        shown = logger.registered_handler.setStream(log)
        wiring.install(ctx := Context(MeteredStore(store), settings, FakeClock()))
        try:
            yield Meter(ctx, log)
        finally:
            wiring.install(None)
            logger.registered_handler.setStream(shown)


def usage():
    """By kind of request, the mean use of one, over about as many moves of each game."""
    rng = Random(1)
    with metered() as meter, listening() as endpoint, patch.object(secrets, "token_bytes", rng.randbytes):
        for game in GAME_IDS:
            enough = meter.times["move"] + MOVES_A_GAME
            while meter.times["move"] < enough:
                play_match(meter, game, endpoint, rng)
    return meter.means()


def largest_answer():
    """The bytes of Swagger UI's script, which anyone may ask for uncompressed."""
    with metered() as meter:
        return len(meter.api.request("GET", "/docs/swagger-ui.js").body)
