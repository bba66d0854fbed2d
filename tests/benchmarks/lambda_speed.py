"""A warm move and cold starts, beside floor handlers. AWS is moto, in a process of its own."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from itertools import islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import boto3

from paizhuo.games import GAME_IDS
from paizhuo_api import wiring
from paizhuo_api.api.handler import handler
from paizhuo_api.local.gateway import Invocation, http_event
from paizhuo_api.service.ids import digest
from paizhuo_api.telemetry import logger
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.moves import moves_of
from tests.chat.platforms.group import MEI
from tests.chat.platforms.mocks.discord import MockDiscord
from tests.support.client import Client
from tests.support.processes import await_listening
from tests.support.template import TABLE_NAME, table_shape

FLOORS = Path(__file__).with_name("floors")
WARM_MOVES = 300
COLD_STARTS = 40
MOST_WARM, MOST_COLD = 1.35, 1.3
"""Times the floor."""
MOST_MEGABYTES = 128
MOST_OF_DISCORDS_WAIT = 1000
"""In milliseconds, of its 3,000. The rest is for starting the sandbox, and for the network."""


@contextmanager
def dynamodb_on_loopback():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    environment = {
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "PAIZHUO_TABLE_NAME": TABLE_NAME,
        "PAIZHUO_RATE_LIMITS": "false",  # They would stop the set-up and the hints. No limit is on a move.
    }
    command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with patch.dict(os.environ, environment), subprocess.Popen(command, **quiet) as moto:
        try:
            await_listening(port, moto)
            wiring.install(None)
            yield
        finally:
            wiring.install(None)
            moto.kill()


@contextmanager
def empty_table():
    """moto copies the whole table for each transaction, and so slows as it fills."""
    dynamodb = boto3.client("dynamodb")
    dynamodb.create_table(TableName=TABLE_NAME, **table_shape())
    yield
    dynamodb.delete_table(TableName=TABLE_NAME)


@contextmanager
def logging_unseen():
    """Log lines are still formatted and written, as they are on Lambda."""
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        shown = logger.registered_handler.setStream(nowhere)
        try:
            yield
        finally:
            logger.registered_handler.setStream(shown)


def move_events(game):
    for player, path, body in moves_of(Client(), game):
        token = player.headers["Authorization"].removeprefix("Bearer ")
        yield http_event(
            "POST", f"{path}/actions", (player.headers | {"token-digest": digest(token)}).items(), body
        )


def cpu_ms(function, event):
    started = time.process_time()
    status = function(event, Invocation())["statusCode"]
    spent = time.process_time() - started
    assert status == 200
    return spent * 1000


def warm_move(game):
    floor = import_module("tests.benchmarks.floors.lambda_floor").handler
    with empty_table(), logging_unseen():
        pairs = [
            (cpu_ms(handler, event), cpu_ms(floor, event)) for event in islice(move_events(game), WARM_MOVES)
        ]
    ours, least = map(mean, zip(*pairs[10:], strict=True))
    value = f"{ours:.2f} ms ({ours / least:.2f}×)"
    target, met = f"at most {MOST_WARM}×", ours <= MOST_WARM * least
    return Figure(f"{game}: a warm move, CPU", value, target, met, f"floor {least:.2f} ms")


def start_cold(module, event, bytecode):
    """Milliseconds from starting Python to the answer, and megabytes at the peak."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, FLOORS / "cold_start.py", module, json.dumps(event)]
    started = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        answer = next(line for line in process.stdout if not line.startswith("{"))
        spent = time.perf_counter() - started
    status, kilobytes = map(int, answer.split())
    assert status == 200
    return spent * 1000, kilobytes / 1024


def cold_starts(events, floor, bytecode):
    """The medians of our time and memory, and of the floor's."""
    with empty_table(), logging_unseen():
        runs = [
            (*start_cold(handler.__module__, event, bytecode), *start_cold(floor, event, bytecode))
            for event in islice(events, COLD_STARTS + 1)
        ]
    return map(median, zip(*runs[1:], strict=True))  # The first wrote the bytecode.


def cold_start(game, bytecode):
    ours, memory, least, least_memory = cold_starts(move_events(game), "lambda_floor", bytecode)
    return Figure(
        f"{game}: a cold start to the first move",
        f"{ours:.0f} ms ({ours / least:.2f}×), {memory:.0f} MB",
        f"at most {MOST_COLD}×, under {MOST_MEGABYTES} MB",
        ours <= MOST_COLD * least and memory < MOST_MEGABYTES,
        f"floor {least:.0f} ms, {least_memory:.0f} MB",
    )


def discord_events():
    ssm = boto3.client("ssm")  # moto is slower to start it than our own clients will wait.
    with MockDiscord(time.time, send=None) as discord:
        for name, value in discord.settings.items():
            ssm.put_parameter(Name=f"/chat/discord/{name}", Value=value, Type="SecureString")
        while True:
            headers, body = discord.typed(MEI, "new wushik", True)
            yield http_event("POST", "/v1/chat/discord", headers.items(), body)


def cold_discord(bytecode):
    with patch.dict(os.environ, PAIZHUO_CHAT_SECRETS_PATH="/chat"):
        ours, memory, least, least_memory = cold_starts(discord_events(), "discord_floor", bytecode)
    return Figure(
        "Discord: a cold start to the first response to /new",
        f"{ours:.0f} ms ({ours / least:.2f}×), {memory:.0f} MB",
        f"at most {MOST_COLD}×, under {MOST_OF_DISCORDS_WAIT} ms",
        ours <= MOST_COLD * least and ours < MOST_OF_DISCORDS_WAIT,
        f"floor {least:.0f} ms, {least_memory:.0f} MB",
    )


def measure():
    with dynamodb_on_loopback(), TemporaryDirectory() as bytecode:
        yield from map(warm_move, GAME_IDS)
        yield from (cold_start(game, bytecode) for game in GAME_IDS)
        yield cold_discord(bytecode)


if __name__ == "__main__":
    report(measure())
