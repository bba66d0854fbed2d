"""Challenges on `paizhuo serve`, with the games' own experts."""

import os
import time
from contextlib import closing

import pytest

from paizhuo.game import Sight
from paizhuo.games import load_bot, load_game
from paizhuo_api import wiring
from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.service.context import Context
from tests.challenges.kit import Challenge, events
from tests.clubs.kit import Club
from tests.support.client import Client, over_http
from tests.support.fixtures import FakeClock
from tests.support.processes import serving

MOST_SECONDS = 600


def first(look):
    give_up = time.monotonic() + MOST_SECONDS
    while (found := look()) is None:
        assert time.monotonic() < give_up
        time.sleep(0.3)  # Polls are limited.
    return found


def play(player, code):
    """As the normal bot would."""
    table = player.post("/v1/challenges/join", {"code": code})
    path, game = f"/v1/tables/{table['id']}", load_game(table["game"])

    def awaited():
        seen = player.get(path)
        return seen if seen["decision"] or seen["status"] != "playing" else None

    while (table := first(awaited))["decision"]:
        sight = Sight(game.read_options(table["options"]), table["seat"], table["state"], table["decision"])
        player.post(
            f"{path}/actions", {"decision": table["decision"]["id"], "action": load_bot(game.id)(sight)}
        )
    return table


@pytest.mark.parametrize(("game", "options"), [("lanzhou", {}), ("wushik", {}), ("shengji", {"decks": 1})])
def test_the_same_moves_get_the_same_replies_and_score_from_another_process(tmp_path, game, options):
    made, seen = None, []
    for hash_seed in "1", "2":
        with serving(tmp_path / "data", env=os.environ | {"PYTHONHASHSEED": hash_seed}) as server:
            player = Client(over_http(server.url)).sign_up()
            made = made or player.post("/v1/challenges", {"game": game, "options": options})
            table = play(player, made["code"])
            seen.append((events(player, table), player.get(f"/v1/challenges/{made['id']}")["you"]["score"]))
    assert seen[0] == seen[1] and seen[0][1] is not None


def test_the_server_plays_par_closes_a_challenge_and_gives_its_points(tmp_path, settings):
    """It is opened and entered beforehand, so that no entrant has to race the close."""
    (data := tmp_path / "data").mkdir()
    with closing(open_sqlite(data)) as store:
        ctx = Context(store, settings, FakeClock(int(time.time())))
        wiring.install(ctx)
        club = Club(ctx, Client())
        mei, [bo] = club.admin, club.joined("Bo")
        challenge = Challenge(ctx, mei, club=club.id, open_seconds=5)
        challenge.score(mei, 10)
        challenge.enter(bo)
        wiring.install(None)
    with serving(data) as server:
        mei.send = over_http(server.url)
        assert first(lambda: club.figures("challenge_points") or None) == {"Mei": (2,)}
        first(lambda: mei.get(challenge.path)["par"])
        assert challenge.rows(mei, "name", "rank") == [("Mei", 1), ("Bo", 2)]
