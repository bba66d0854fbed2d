"""The package as pip installs it outside the checkout, with only the dependencies that it names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from paizhuo.games import GAME_IDS
from tests.openapi.matches import of_deals
from tests.support.client import Client, over_http, play_out, seated
from tests.support.processes import serving
from tests.support.sockets import listening_to
from tests.support.template import ROOT

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, **more):
    return subprocess.run(command, env=ENVIRONMENT, check=True, timeout=900, **more)


def built_wheel(folder):
    """By way of the sdist, so a file that either leaves out is missed."""
    run(Path(sys.executable).with_name("uv"), "build", "--python", sys.executable, "-o", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_the_installed_server_plays_every_game(source, tmp_path):
    programs = tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--quiet", source(tmp_path / "dist"), cwd=tmp_path)
    with serving(tmp_path / "data", command=programs / "paizhuo", env=ENVIRONMENT) as server:
        api = Client(over_http(server.url))
        for game in GAME_IDS:
            path, [player] = seated(api, 1, game, bots=3, options=of_deals(game, 1))
            assert play_out(path, [player])["status"] == "finished"
            run(programs / "paizhuo", "verify", "-", input=player.request("GET", f"{path}/record").body)
        with listening_to(player) as socket:
            assert player.post("/v1/tables", {"game": game})["id"] == socket.next()["table"]
        for target in "/", "/docs", "/v1/push-key":
            assert api.request("GET", target).status == 200
