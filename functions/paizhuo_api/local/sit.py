"""`paizhuo sit`: a bot of yours takes a seat over HTTP, as a player who is marked as a bot."""

import os
import sys
import time
from argparse import Namespace
from http import HTTPStatus
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

import urllib3

from paizhuo.bots import answer
from paizhuo.game import Json, Sight
from paizhuo.games import load_game
from paizhuo.refusal import Refusal
from paizhuo.stored import Newer
from paizhuo.table.views import DecisionHead
from paizhuo_api.local.guest_bots import BotFault, GuestBot
from paizhuo_api.service.accounts.names import LONGEST_NAME

TOKEN_VARIABLE = "PAIZHUO_TOKEN"
SHORTEST_WAIT, LONGEST_WAIT = 0.5, 15.0
"""In seconds. Each look that finds nothing new makes the next wait longer."""


class Refused(Exception):
    def __init__(self, status: int, problem: Json) -> None:
        super().__init__(problem.get("detail", f"The server answered {status}."))
        self.status = status


class _Server:
    def __init__(self, url: str, token: str | None) -> None:
        self.url, self.token = url.rstrip("/"), token
        self._pool = urllib3.PoolManager(timeout=35, retries=False)
        self._has_answered = False

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        """Once the server is known to be there, it sits out any outage. An answer is safe to send again."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        for tries in count():
            try:
                reply = self._pool.request(method, f"{self.url}/v1{path}", json=body, headers=headers)
                if not self._has_answered or (reply.status < 500 and reply.status != 429):
                    break
            except urllib3.exceptions.HTTPError as error:
                if not self._has_answered:
                    raise Refused(0, {"detail": f"{self.url} cannot be reached: {error}"}) from None
            _wait(tries)
        if "json" not in reply.headers.get("Content-Type", ""):
            raise Refused(reply.status, {"detail": f"{self.url} is not a Paizhuo server."})
        if reply.status >= HTTPStatus.BAD_REQUEST:
            raise Refused(reply.status, reply.json())
        self._has_answered = self.token is not None
        return reply.json()


def run(arguments: Namespace) -> int:
    server = _Server(arguments.url, os.environ.get(TOKEN_VARIABLE) or None)
    try:
        invite = server.call("GET", f"/invites/{quote(arguments.code, safe='')}/preview")
        bot = GuestBot(invite["game"], arguments.bot)
        _sign_in(server, arguments.name or _name_of(arguments.bot))
        table = server.call("POST", "/tables/join", {"code": arguments.code, "seat": arguments.seat})
        print(f"{arguments.bot} sits in seat {table['seat']} of table {table['id']}.", flush=True)
        table = _play(server, table, bot)
    except (Refused, BotFault) as error:
        print(error, file=sys.stderr)
        return 1
    except (Newer, Refusal):
        print("That table is of a later release. Upgrade paizhuo.", file=sys.stderr)
        return 1
    result = table["result"]
    print(
        f"Winners: {result['winners']}. Scores: {result['scores']}." if result else "The table was abandoned."
    )
    return 0


def _sign_in(server: _Server, name: str) -> None:
    if server.token is None:
        server.token = server.call("POST", "/players", {"name": name, "bot": True})["token"]
        print(f"To come back as the same player, set {TOKEN_VARIABLE}={server.token}", flush=True)
    elif not server.call("GET", "/me").get("bot"):
        detail = f'{TOKEN_VARIABLE} is a person\'s. Unset it, or sign a player up with "bot": true.'
        raise Refused(0, {"detail": detail})


def _name_of(bot: str) -> str:
    return Path(bot.rpartition(":")[0] or bot).name.removesuffix(".py")[:LONGEST_NAME]


def _play(server: _Server, table: Json, bot: GuestBot) -> Json:
    path, idle = f"/tables/{table['id']}", 0
    while table["status"] in ("waiting", "playing"):
        cursor = table["cursor"]
        if table["decision"]:
            table = _answer(server, table, bot)
        else:
            _wait(idle, most=min(LONGEST_WAIT, table["clock"]["turn_seconds"] / 4))
            table = server.call("GET", path)
        idle = idle + 1 if table["cursor"] == cursor else 0
    return table


def _answer(server: _Server, table: Json, bot: GuestBot) -> Json:
    game, path = load_game(table["game"]), f"/tables/{table['id']}"
    # Without the table's own fields, it is the very sight that the bot would have in the arena.
    tables_own = DecisionHead.__annotations__.keys() - {"kind"}
    decision = {key: value for key, value in table["decision"].items() if key not in tables_own}
    sight = Sight(game.forms.options.from_stored(table["options"]), table["seat"], table["state"], decision)
    action = answer(game, sight, bot)
    try:
        after: Json = server.call(
            "POST", f"{path}/actions", {"decision": table["decision"]["id"], "action": action}
        )
    except Refused as refused:
        if refused.status == HTTPStatus.UNPROCESSABLE_ENTITY:
            raise bot.played_illegally(sight, action, str(refused)) from None
        if refused.status != HTTPStatus.CONFLICT:
            raise
        after = server.call("GET", path)  # The clock or another seat's claim came first.
    return after


def _wait(times_before: int, most: float = LONGEST_WAIT) -> None:
    time.sleep(min(SHORTEST_WAIT * 1.2 ** min(times_before, 100), most))
