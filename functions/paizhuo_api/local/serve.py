"""`paizhuo serve`: the whole service in one process."""

import os
import signal
import sqlite3
import sys
from argparse import Namespace
from contextlib import closing, suppress
from threading import Event

from botocore.exceptions import BotoCoreError, ClientError
from pydantic import ValidationError

from paizhuo_api import wiring
from paizhuo_api.local.chores import start_chores
from paizhuo_api.local.server import Server
from paizhuo_api.local.stores import open_dynamodb, open_sqlite
from paizhuo_api.local.thinkers import Thinkers
from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.store.interface import Store
from paizhuo_api.telemetry import logger

WELCOME = """\
Paizhuo is serving on {url}, and keeps its tables in {where}. Ctrl-C stops it.

Play in a browser:  {url}/
Browse the API:     {url}/docs
Or sign up, and deal a game of Wushik against three bots:

  curl -s {url}/v1/players -d '{{"name": "Mei"}}'
  curl -s {url}/v1/tables -H 'Authorization: Bearer THE_TOKEN' -d '{{"game": "wushik", "bots": 3}}'

README.md goes on from there.
"""


def run(arguments: Namespace) -> int:
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    os.environ.setdefault("POWERTOOLS_METRICS_DISABLED", "true")
    logger.setLevel(os.environ.get("POWERTOOLS_LOG_LEVEL", "WARNING"))
    local = {
        "rate_limits": arguments.rate_limits,
        "allow_private_webhooks": arguments.allow_private_webhooks,
    }
    variables = {"PAIZHUO_OPEN_APPS": "true", **os.environ}
    if arguments.expert_tables is not None:
        variables["PAIZHUO_EXPERT_TABLES_A_DAY"] = str(arguments.expert_tables)
    try:
        settings = Settings.from_environment(variables).model_copy(update=local)
    except ValidationError as error:
        for fault in error.errors():
            print(f"The setting {fault['loc'][0]} is wrong. {fault['msg']}.", file=sys.stderr)
        return 2
    where = arguments.dynamodb or arguments.data
    try:
        server = Server(arguments.port)
    except (OSError, OverflowError) as error:
        print(
            f"Cannot listen on port {arguments.port}: {error}. Choose another with --port.", file=sys.stderr
        )
        return 1
    with server, closing(Thinkers()) as thinkers:
        try:
            store = _open_store(arguments, settings)
        except (OSError, ValueError, sqlite3.Error, BotoCoreError, ClientError) as error:
            print(f"Cannot keep tables in {where}: {error}", file=sys.stderr)
            return 1
        ctx = Context(store, settings, sockets=server.sockets, think=thinkers.think)
        wiring.install(ctx)
        stop = Event()
        start_chores(ctx, stop)
        print(WELCOME.format(url=server.url, where=where), flush=True)
        signal.signal(signal.SIGTERM, lambda *_: server.shutdown())
        with suppress(KeyboardInterrupt):
            server.serve_forever()
        stop.set()
    return 0


def _open_store(arguments: Namespace, settings: Settings) -> Store:
    return (
        open_dynamodb(arguments.dynamodb, settings.table_name)
        if arguments.dynamodb
        else open_sqlite(arguments.data)
    )
