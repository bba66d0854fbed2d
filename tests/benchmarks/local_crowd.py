"""A crowd on the local server, with its memory capped. Linux only.

`python -m tests.benchmarks.local_crowd TABLES SECONDS` tries a smaller one.
"""

import asyncio
import os
import resource
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from aiohttp import ClientError, ClientSession, ClientTimeout, TCPConnector, web

from paizhuo_api.local.descriptors import raise_limit_on_descriptors
from tests.benchmarks.figures import Figure, report
from tests.support.processes import footprint, serving

TABLES, SECONDS, MEGABYTES = 75, 120, 512
THINKING_SECONDS = 1, 4
TURN_SECONDS, REMINDED_WITH = 12, 3
LEFT_TO_THE_CLOCK = 0.02
MOST_LATE = 1
"""Seconds, for a reminder or a timeout to reach its player."""
GAMES = (
    {"game": "wushik", "options": {"room": "1000"}},
    {"game": "shengji"},
    {"game": "lanzhou", "options": {"deals": 200}},
)
OPERATOR_KEY = "lets-one-address-sign-everyone-up"


class Tally:
    def __init__(self):
        self.seconds = defaultdict(list)
        self.errors, self.counts, self.notice_ids = Counter(), Counter(), Counter()
        self.sent_at = {}
        """When each table's latest move was."""
        self.is_over = False


class Player:
    """Fetches only when signalled, and moves only once notified, so whatever is lost or late shows."""

    def __init__(self, session, tally, number):
        self.session, self.tally, self.rng = session, tally, Random(number)
        self.token, self.table, self.etag = OPERATOR_KEY, None, ""
        self.notices = defaultdict(asyncio.Future)
        """When each came, by its type and its decision or deal."""
        self.moved_on = asyncio.Future()
        """When the decision in hand was found to have gone."""
        self.has_just_missed = False

    async def call(self, kind, method, path, body=None):
        """None for a table that has not changed, or a decision that another's move has closed."""
        headers = {
            "Authorization": f"Bearer {self.token}",
            "If-None-Match": self.etag if kind == "look" else "",
        }
        began = time.time()
        try:
            async with self.session.request(method, path, json=body, headers=headers) as reply:
                answer = None if reply.status == 304 else await reply.json()
        except (ClientError, TimeoutError) as error:
            self.tally.errors[f"{kind}: {type(error).__name__}"] += 1
            return None
        self.tally.seconds[kind].append(time.time() - began)
        if kind == "look":
            self.etag = reply.headers.get("ETag", "")
        if reply.status == 409 and kind in ("hint", "move") and await self.was_overtaken():
            return None
        if reply.status >= 400:
            self.tally.errors[f"{kind}: {answer['code']}"] += 1
            return None
        return answer

    async def was_overtaken(self):
        done, _ = await asyncio.wait([self.moved_on], timeout=MOST_LATE)
        return bool(done)

    async def arrive(self, hook):
        self.token = (await self.call("setup", "POST", "/v1/players", {"name": "Mei"}))["token"]
        await self.call("setup", "POST", "/v1/me/subscriptions", {"type": "webhook", "url": hook})
        self.socket = await self.session.ws_connect((await self.call("setup", "POST", "/v1/me/live"))["url"])

    async def listen(self, turns):
        async for message in self.socket:
            table_id = message.json()["table"]
            if sent_at := self.tally.sent_at.pop((table_id, self), None):
                self.tally.seconds["signal"].append(time.time() - sent_at)
            if table := await self.call("look", "GET", f"/v1/tables/{table_id}"):
                self.see(table, turns)
        self.tally.errors["a socket closed"] += 1

    def see(self, table, turns):
        was, self.table = self.table and self.table["decision"], table
        decision = table["decision"]
        if (was and was["id"]) != (decision and decision["id"]):
            self.moved_on.set_result(time.time())
            self.moved_on = asyncio.Future()
            if decision and not decision["deadline"]:
                self.tally.errors["a table fell asleep"] += 1
            elif decision and not self.tally.is_over:
                turns.add(asyncio.create_task(self.take_turn(decision, self.moved_on)))

    async def take_turn(self, decision, moved_on):
        deadline, counts = datetime.fromisoformat(decision["deadline"]).timestamp(), self.tally.counts
        notice, seen_at = self.notices["turn", decision["id"]], time.time()
        await asyncio.wait([notice, moved_on], timeout=TURN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not notice.done():  # It is rightly dropped if another's move closes the decision at once.
            counts["lost" if time.time() - seen_at > THINKING_SECONDS[0] else "overtaken"] += 1
            return
        counts["turns"] += 1
        self.has_just_missed = not self.has_just_missed and self.rng.random() < LEFT_TO_THE_CLOCK
        if self.has_just_missed:
            await self.sit_out(decision, deadline, moved_on)
            return
        await asyncio.wait([moved_on], timeout=self.rng.uniform(*THINKING_SECONDS))
        path = f"/v1/tables/{self.table['id']}"
        move = not moved_on.done() and await self.call("hint", "GET", f"{path}/hint")
        if move and move["decision"] == decision["id"]:
            self.tally.sent_at[self.table["id"], self] = time.time()
            if await self.call("move", "POST", f"{path}/actions", move):
                counts["moves"] += 1

    async def sit_out(self, decision, deadline, moved_on):
        await asyncio.wait([moved_on], timeout=3 * TURN_SECONDS)
        ended_at = moved_on.result() if moved_on.done() else time.time()
        if ended_at >= deadline:
            self.tally.seconds["timeout"].append(ended_at - deadline)
            if (reminder := self.notices["reminder", decision["id"]]).done():
                self.tally.seconds["reminder"].append(reminder.result() - (deadline - REMINDED_WITH))
            else:
                self.tally.counts["lost"] += 1

    def receive(self, notice):
        self.tally.notice_ids[notice["id"]] += 1
        came = self.notices[notice["type"], notice.get("decision") or notice.get("deal")]
        if not came.done():
            came.set_result(time.time())


async def sit_down(four, number, tables):
    await asyncio.sleep(number / tables * THINKING_SECONDS[1])
    asked = GAMES[number % len(GAMES)] | {"clock": {"turn_seconds": TURN_SECONDS}}
    table = await four[0].call("setup", "POST", "/v1/tables", asked)
    for player in four[1:]:
        await player.call("setup", "POST", "/v1/tables/join", {"code": table["code"]})


async def play(server, tables, seconds):
    async def hook(request):
        players[int(request.path[1:])].receive(await request.json())
        return web.Response(status=204)

    tally, turns, receiver = Tally(), set(), web.ServerRunner(web.Server(hook))
    await receiver.setup()
    await web.TCPSite(receiver, "127.0.0.1", 0, backlog=1024).start()
    async with ClientSession(
        server.url, connector=TCPConnector(limit=0), timeout=ClientTimeout(30)
    ) as session:
        players = [Player(session, tally, number) for number in range(4 * tables)]
        listeners = []
        for number, player in enumerate(players):
            await player.arrive(f"http://127.0.0.1:{receiver.addresses[0][1]}/{number}")
            listeners.append(asyncio.create_task(player.listen(turns)))
        await asyncio.gather(*(sit_down(players[4 * n : 4 * n + 4], n, tables) for n in range(tables)))
        moves, cpu = -tally.counts["moves"], -cpu_seconds(server.process)
        await asyncio.sleep(seconds)
        moves, cpu = moves + tally.counts["moves"], cpu + cpu_seconds(server.process)
        tally.is_over = True
        ended_deals = {player: range(1, player.table["deal"]) for player in players}
        await asyncio.gather(*turns)
        await asyncio.sleep(MOST_LATE)
        for player, deals in ended_deals.items():
            tally.counts["lost"] += sum(not player.notices["deal_ended", deal].done() for deal in deals)
        for listener in listeners:
            listener.cancel()
            with suppress(asyncio.CancelledError):
                await listener
    await receiver.cleanup()
    return tally, moves, cpu


def cap_memory():
    """The kernel counts each thread's whole stack against this cap, used or not, so stacks are made small."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_STACK, (2**20,) * 2)


def spread(seconds):
    ms = sorted(each * 1000 for each in seconds)
    if not ms:
        return "none"
    nearly_worst = ms[len(ms) * 99 // 100]
    return (
        f"median {median(ms):.0f} ms, 99th percentile {nearly_worst:.0f}, worst {ms[-1]:.0f}, of {len(ms):,}"
    )


def measure(tables=TABLES, seconds=SECONDS):
    raise_limit_on_descriptors()
    flags = "--rate-limits", "--allow-private-webhooks"
    options = {"env": os.environ | {"PAIZHUO_OPERATOR_KEY": OPERATOR_KEY}, "preexec_fn": cap_memory}
    with TemporaryDirectory() as folder, serving(Path(folder) / "data", *flags, **options) as server:
        with ThreadPoolExecutor() as pool:
            log = pool.submit(server.process.stdout.read)
            try:
                tally, moves, cpu = asyncio.run(play(server, tables, seconds))
                megabytes = footprint(server.process).megabytes
            finally:
                server.process.terminate()
        tally.errors += Counter({"a fault in the server's log": log.result().count('"fault"')})
    counts, doubled = tally.counts, tally.notice_ids.total() - len(tally.notice_ids)
    yield Figure(
        f"{4 * tables} players at {tables} tables for {seconds} s",
        f"{moves / seconds:.1f} moves a second, and the server takes {cpu / seconds:.0%} of a core",
    )
    yield Figure("errors", str(dict(tally.errors) or 0), "none", not tally.errors)
    yield Figure(
        "notices lost, doubled",
        f"{counts['lost']}, {doubled}, of {len(tally.notice_ids):,}",
        "none",
        counts["turns"] > 0 and counts["lost"] == doubled == 0,
    )
    for kind in "reminder", "timeout":
        late = tally.seconds[kind]
        yield Figure(
            f"a {kind} is late by", spread(late), f"under {MOST_LATE} s", max(late, default=inf) < MOST_LATE
        )
    for kind, name in (
        ("move", "a move"),
        ("look", "a table"),
        ("hint", "a hint"),
        ("signal", "a move to its signal"),
    ):
        yield Figure(name, spread(tally.seconds[kind]))
    yield Figure("the server's memory", f"{megabytes:.0f} MB", f"under {MEGABYTES} MB", megabytes < MEGABYTES)


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
