"""From sending a move to the other player's signal, on a local server that holds many idle sockets."""

import asyncio
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from aiohttp import ClientSession, TCPConnector

from tests.benchmarks.figures import Figure, report
from tests.support.client import Client, next_to_act, over_http, seated
from tests.support.processes import footprint, serving

IDLE_SOCKETS = 500
MOVES = 200
MOST_MS = 100


def socket_of(session, player):
    return session.ws_connect(player.post("/v1/me/live")["url"])


async def deal_of_waits(session, api):
    """Milliseconds until all four have heard of each move. Every move of Wushik is public."""
    path, players = seated(api, 4)
    sockets = [await socket_of(session, player) for player in players]
    # Signals come in order, so after this table's none is left from the first one's start.
    for player, socket in zip(players, sockets, strict=True):
        last = player.post("/v1/tables", {"game": "wushik"})["id"]
        while (await socket.receive_json(timeout=30))["table"] != last:
            pass
    waits = []
    while (mover := next_to_act(path, players)) and mover.get(path)["deal"] == 1:
        move, started = mover.get(f"{path}/hint"), perf_counter()
        mover.post(f"{path}/actions", move)
        for socket in sockets:
            assert await socket.receive_json(timeout=30) == {"type": "changed", "table": path.split("/")[-1]}
        waits.append((perf_counter() - started) * 1000)
    await asyncio.gather(*(socket.close() for socket in sockets))
    return waits


async def figures(server):
    api = Client(over_http(server.url))
    async with ClientSession(connector=TCPConnector(limit=0)) as session:
        waits = await deal_of_waits(session, api)
        alone, before = median(waits), footprint(server.process)
        idle = []
        for _ in range(IDLE_SOCKETS):  # Each is being read, so that it answers pings.
            socket = await socket_of(session, api.sign_up())
            idle.append(asyncio.create_task(socket.receive()))
        after, waits = footprint(server.process), []
        while len(waits) < MOVES:
            waits += await deal_of_waits(session, api)
        assert not any(each.done() for each in idle), "An idle socket was dropped or signalled."
    return [
        Figure(
            f"a move to its signal, with {IDLE_SOCKETS} idle sockets, median",
            f"{median(waits):.0f} ms (95th percentile {quantiles(waits, n=20)[-1]:.0f} ms)",
            f"under {MOST_MS} ms",
            median(waits) < MOST_MS,
            f"with none {alone:.0f} ms",
        ),
        Figure(
            "what those sockets add to the server",
            f"{after.megabytes - before.megabytes:.1f} MB, {after.threads - before.threads} threads",
        ),
    ]


def measure():
    with TemporaryDirectory() as folder, serving(Path(folder) / "data") as server:
        yield from asyncio.run(figures(server))


if __name__ == "__main__":
    report(measure())
