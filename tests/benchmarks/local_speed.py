"""A move on the local server, saved to disk, beside an empty handler that makes the same commit.

AGAINST may name a checkout of another version, whose server and floor then take turns with these.
"""

import http.client
import os
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from paizhuo.games import GAME_IDS
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.moves import moves_of
from tests.support.client import Client, over_http
from tests.support.processes import serving
from tests.support.template import ROOT

MOVES = 500
MOST_ABOVE_FLOOR_MS = 2
MOST_MS = 5.4


@contextmanager
def server_and_floor(checkout):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(str(checkout / each) for each in ("core", "functions"))}
    with TemporaryDirectory() as folder, serving(Path(folder) / "data", env=env) as server:
        command = [sys.executable, checkout / "tests/benchmarks/floors/server_floor.py", f"{folder}/floor"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as floor:
            try:
                yield server.url, floor.stdout.readline().strip()
            finally:
                floor.kill()


def round_trip_ms(connection, player, path, body):
    started = perf_counter()
    connection.request("POST", f"{path}/actions", body, player.headers)
    response = connection.getresponse()
    response.read()
    assert response.status == 200
    return (perf_counter() - started) * 1000


def round_trips(game, urls):
    """For each move, the server's time and the floor's."""
    server, floor = (http.client.HTTPConnection(each.removeprefix("http://")) for each in urls)
    with closing(server), closing(floor):
        for move in moves_of(Client(over_http(urls[0])), game):
            yield round_trip_ms(server, *move), round_trip_ms(floor, *move)


def local_move(game, versions):
    trips = [round_trips(game, urls) for urls in versions]
    rounds = [list(map(next, trips)) for _ in range(MOVES)]
    medians = [map(median, zip(*pairs, strict=True)) for pairs in zip(*rounds, strict=True)]
    (ours, least), *others = medians
    yield Figure(
        f"{game}: a move on the local server, median",
        f"{ours:.2f} ms (+{ours - least:.2f})",
        f"within {MOST_ABOVE_FLOOR_MS} ms of the floor, and under {MOST_MS} ms",
        ours - least <= MOST_ABOVE_FLOOR_MS and ours < MOST_MS,
        f"floor {least:.2f} ms",
    )
    for theirs, their_least in others:
        yield Figure(
            f"{game}: the same in the other version",
            f"{theirs:.2f} ms (+{theirs - their_least:.2f})",
            "this version no further above its floor",
            ours - least <= theirs - their_least,
            f"floor {their_least:.2f} ms",
        )


def measure():
    checkouts = [Path(each).resolve() for each in (ROOT, os.environ.get("AGAINST")) if each]
    with ExitStack() as running:
        versions = [running.enter_context(server_and_floor(each)) for each in checkouts]
        for game in GAME_IDS:
            yield from local_move(game, versions)


if __name__ == "__main__":
    report(measure())
