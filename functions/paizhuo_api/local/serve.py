"""`paizhuo serve`: the whole service in one process."""

import os
import signal
import sqlite3
import sys
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from botocore.exceptions import BotoCoreError, ClientError

from paizhuo_api import wiring
from paizhuo_api.local.chores import doing_chores
from paizhuo_api.local.descriptors import raise_limit_on_descriptors
from paizhuo_api.local.failure import Failure
from paizhuo_api.local.folder import DEFAULT_FOLDER, Folder
from paizhuo_api.local.serve_settings import forwarding_for, host_for, settings_for
from paizhuo_api.local.server import Server
from paizhuo_api.local.stores import open_dynamodb, open_sqlite
from paizhuo_api.local.thinkers import Thinkers
from paizhuo_api.local.watched import Watched
from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.telemetry import logger

SWITCH_SECONDS = 0.001
"""A request waits this long for a busy thread, such as the sweep's, after each of its reads and writes."""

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
    forwarding = forwarding_for(arguments)
    settings = settings_for(arguments, os.environ, is_exposed=forwarding.is_exposed)
    if settings.public_url.startswith("https:"):
        os.environ.setdefault("PAIZHUO_PUSH_CONTACT", settings.public_url)
    path: Path | None = arguments.data or (None if arguments.dynamodb else DEFAULT_FOLDER)
    where, host = arguments.dynamodb or path, host_for(arguments)
    raise_limit_on_descriptors()
    sys.setswitchinterval(SWITCH_SECONDS)
    with ExitStack() as held:
        try:
            server = held.enter_context(Server(arguments.port, host, forwarding))
        except (OSError, OverflowError) as error:
            raise Failure(
                f"Cannot listen on port {arguments.port} of {host}: {error}. Choose another --port or --host."
            ) from None
        try:
            folder = held.enter_context(Folder(path)) if path else None
            store: Watched = (
                open_dynamodb(arguments.dynamodb, settings.table_name, path)
                if arguments.dynamodb
                else open_sqlite(path or DEFAULT_FOLDER)
            )
            if folder and forwarding.is_exposed:
                folder.close_to_others()
        except (OSError, sqlite3.Error, BotoCoreError, ClientError) as error:
            raise Failure(f"Cannot keep tables in {where}: {error}") from None
        if folder:
            own_url = "" if forwarding.is_exposed else server.url
            noted = settings.model_copy(update={"public_url": settings.public_url or own_url})
            folder.note(server.url, noted, arguments.dynamodb)
        thinkers = held.enter_context(closing(Thinkers()))
        ctx = Context(store, settings, sockets=server.sockets, think=thinkers.think)
        wiring.install(ctx)
        held.enter_context(doing_chores(ctx, store, folder))
        signal.signal(signal.SIGTERM, lambda *_: server.shutdown())
        welcome = _exposed(settings, arguments.behind_proxy) if forwarding.is_exposed else WELCOME
        print(welcome.format(url=server.url, where=where), flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _exposed(settings: Settings, is_behind_proxy: bool) -> str:
    return (
        "Paizhuo is serving on {url}, and keeps its tables in {where}.\n"
        f"It is exposed: rate limits are {'on' if settings.rate_limits else 'OFF'}, "
        f"sign-up is {'open' if settings.open_sign_up else 'closed'}, "
        f"and {'ANYONE' if settings.open_apps else 'only the operator'} can make apps."
        + ("" if is_behind_proxy else "\nNothing is encrypted. For HTTPS, see docs/home-server.md.")
    )
