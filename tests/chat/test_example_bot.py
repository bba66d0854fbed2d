"""The bot in the docs, against the local server."""

import os
import re
import subprocess
import sys
from pathlib import Path
from threading import Timer

from tests.support.accounts import as_user, new_app
from tests.support.client import Client, over_http, play_hint
from tests.support.processes import serving

BOT = Path(__file__).parents[2] / "docs" / "examples" / "bot.py"


def test_the_bot_has_thirty_lines():
    assert len([line for line in BOT.read_text().splitlines() if line]) <= 30


def test_the_bot_relays_replies_and_the_feed(tmp_path):
    with serving(tmp_path / "data") as server:
        app = new_app(Client(over_http(server.url)))
        env = os.environ | {"PAIZHUO_URL": server.url, "PAIZHUO_KEY": app.headers["Authorization"].split()[1]}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen([sys.executable, "-X", "utf8", BOT], env=env, **pipes) as bot:
            watchdog = Timer(60, bot.kill)
            watchdog.start()
            try:
                heard = converse(bot, app)
            finally:
                watchdog.cancel()
                bot.kill()
    assert heard.count("Deal 1 begins") == 1
    assert re.search(r"\{'user': 'mei'\}\n#\d{4} .*\n(Done for you.*\n(· .*\n)+)?Your hand", heard)


def converse(bot, app):
    heard = []

    def hear(pattern):
        for line in bot.stdout:
            heard.append(line)
            if re.search(pattern, line):
                return
        raise AssertionError(f"The bot never said {pattern!r}.")

    print(
        "lounge mei new wushik",
        "",
        "lounge bo good morning",
        "lounge mei bots",
        sep="\n",
        file=bot.stdin,
        flush=True,
    )
    hear("Your hand")
    mei = as_user(app, "mei")
    (table,) = mei.get("/v1/me/tables")["tables"]
    play_hint(mei, f"/v1/tables/{table['id']}")
    hear("^mei (plays|passes)")
    return "".join(heard)
