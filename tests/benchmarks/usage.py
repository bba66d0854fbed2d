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
from paizhuo_api.api.routes import openapi, web
from paizhuo_api.local.watched import WatchedSqlite
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.settings import Settings
from paizhuo_api.telemetry import logger
from tests.benchmarks.metering import MeteredStore
from tests.notify.kit import listening, take_changes, webhook
from tests.support.client import Client, next_to_act, through_handler
from tests.support.fixtures import FakeClock
from tests.support.sockets import MemorySockets, ticket_for

MOVES_A_GAME = 1000
BETWEEN_MOVES = 30 * MINUTE
BETWEEN_LIVE_MOVES = 10
OTHER_TABLES = 2


class MeteredSockets(MemorySockets):
    """A signal to a socket that has gone is counted too."""

    def __init__(self, used):
        super().__init__()
        self.used = used

    def open_for(self, player):
        name = new_id()
        assert self.open(ticket_for(player), name) == (200, None)
        self.used["handshakes"] += 1
        return name

    def send(self, ids, text):
        self.used.update(signals=len(ids), signalled_changes=bool(ids))
        return super().send(ids, text)


class Meter:
    """`used[kind]` counts the store's units, and `requests`, `bytes_out`, `log_bytes`, `changes`,
    `deliveries`, `visits` and what sockets count. A move bears its share of opening, sweeping and removing
    its table."""

    def __init__(self, ctx, log):
        self.ctx, self.log, self.used, self.times = ctx, log, defaultdict(Counter), Counter()
        self.api, self.seen, self.sockets_of = Client(self._send), Counter(), {}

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


def polled_turn(meter, player, players, path, rng):
    with meter.counting("inbox"):
        player.get("/v1/me/tables")
    with meter.counting("table"):
        etag = player.request("GET", path).headers["ETag"]
    with meter.counting("events"):
        meter.seen[player.id] = player.get(f"{path}/events?after={meter.seen[player.id]}")["cursor"]
    with meter.counting("poll"):
        assert player.request("GET", path, None, {"If-None-Match": etag}).status == 304
    make_move(meter, "move", player, path, rng.randrange(2 * BETWEEN_MOVES))


def turn_with_a_socket(meter, player, players, path, rng):
    """The player comes for this one move, and the others are away."""
    with meter.counting("socket"):
        name = meter.ctx.sockets.open_for(player)
    make_move(meter, "move with a socket", player, path, rng.randrange(2 * BETWEEN_MOVES))
    meter.ctx.sockets.close([name])


def live_turn(meter, player, players, path, rng):
    """Everyone is there. A socket is opened when the match starts, and again when it has expired."""
    for each in players:
        if meter.sockets_of.get(each.id) not in meter.ctx.sockets.heard:
            with meter.counting("live move", times=0):
                meter.sockets_of[each.id] = meter.ctx.sockets.open_for(each)
    make_move(meter, "live move", player, path, BETWEEN_LIVE_MOVES)


TURNS = {"move": polled_turn, "move with a socket": turn_with_a_socket, "live move": live_turn}


def make_move(meter, kind, player, path, seconds_to_next):
    move = player.get(f"{path}/hint")
    with meter.counting(kind):
        player.post(f"{path}/actions", move)
        meter.wait(seconds_to_next)


def play_match(meter, kind, game, endpoint, rng):
    host, *guests = players = [meter.api.sign_up(f"玩家 {seat}") for seat in range(4)]
    for player in players:
        webhook(player, endpoint.url)
        for _ in range(OTHER_TABLES):
            player.post("/v1/tables", {"game": game})
    with meter.counting(kind, times=0):
        options = {"deals": 8} if game == "shengji" else {}
        made = host.post("/v1/tables", {"game": game, "options": options})
        for guest in guests:
            guest.post("/v1/tables/join", {"code": made["code"]})
        meter.wait(0)
    path = f"/v1/tables/{made['id']}"
    while player := next_to_act(path, players):
        TURNS[kind](meter, player, players, path, rng)
    with meter.counting(kind, times=0):
        meter.wait(meter.ctx.settings.retention_days * DAY)


@contextmanager
def metered():
    settings, log = Settings(rate_limits=False, open_apps=True, allow_private_webhooks=True), io.StringIO()
    with TemporaryDirectory() as folder, closing(WatchedSqlite(Path(folder) / "store")) as store:
        shown = logger.registered_handler.setStream(log)
        counted = MeteredStore(store)
        wiring.install(ctx := Context(counted, settings, FakeClock(), sockets=MeteredSockets(counted.used)))
        try:
            yield Meter(ctx, log)
        finally:
            wiring.install(None)
            logger.registered_handler.setStream(shown)


def usage_with(kind):
    rng = Random(1)
    with metered() as meter, listening() as endpoint, patch.object(secrets, "token_bytes", rng.randbytes):
        for game in GAME_IDS:
            enough = meter.times[kind] + MOVES_A_GAME
            while meter.times[kind] < enough:
                play_match(meter, kind, game, endpoint, rng)
    return meter.means()


def usage():
    """By kind of request, the mean use of one, over about as many moves of each game."""
    return {name: used for kind in TURNS for name, used in usage_with(kind).items()}


def open_answers():
    """The bytes of the largest answer that anyone may ask for, under each limit and under none."""
    with metered() as meter:

        def size(path, **headers):
            return len(meter.api.request("GET", path, None, headers).body)

        page = [f"/page/{web._version()}/{path}" for path in web._files() if "/" in path]
        return {
            openapi.SCRIPTS: size("/docs/swagger-ui.js"),
            openapi.UNCOMPRESSED: max(size("/openapi.json"), size("/docs/swagger-ui.css")),
            None: max(
                size("/v1/games"), size("/openapi.json", **{"Accept-Encoding": "gzip"}), *map(size, page)
            ),
        }
