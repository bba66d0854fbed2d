"""Whole matches of each game over HTTP, whose records `paizhuo verify` accepts."""

import json
import secrets
from random import Random

import pytest

from tests.support.client import play_out, seated
from tests.support.processes import paizhuo


@pytest.fixture(autouse=True)
def seeded_shuffles(monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", Random(7).randbytes)


@pytest.fixture
def store(sqlite_store):
    """moto would take minutes over these thousands of moves. test_play.py plays a whole game on it."""
    return sqlite_store


def verified_deals(player, path):
    deals, more = [], True
    while more:
        page = player.request("GET", f"{path}/record?after={len(deals)}").body
        checked = paizhuo("verify", "-", stdin=page)
        assert checked.returncode == 0, checked.stderr
        deals, more = deals + json.loads(page)["deals"], json.loads(page)["more"]
    return deals


def actions_in(deals):
    return {move["action"]["type"] for deal in deals for move in deal["moves"]}


def test_a_1000_point_room_of_wushik(api):
    path, players = seated(api, 4, options={"room": "1000", "base": 3}, orders={"forced": True})
    table = play_out(path, players)
    assert sorted(table["result"]["scores"]) == [-60, -60, 60, 60]
    assert len(verified_deals(players[0], path)) == table["deal"] > 1


@pytest.mark.parametrize("decks", [1, 2, 3, 4])
def test_a_match_of_shengji(api, decks):
    path, players = seated(api, 4, "shengji", options={"decks": decks, "start_level": "J"})
    table = play_out(path, players)
    deals = verified_deals(players[0], path)
    assert table["result"]["winners"] == deals[-1]["result"]["match_winners"] in ([0, 2], [1, 3])
    assert "A" in deals[-1]["result"]["levels"]


def test_a_five_player_match_in_which_levels_are_spilled(api):
    options = {"friends": True, "players": 5, "start_level": "4", "goal": "8"}
    for _ in range(6):  # Not every match has levels to spill.
        path, players = seated(api, 5, "shengji", options=options, orders={"forced": True})
        table = play_out(path, players)
        deals = verified_deals(players[4], path)
        if "spill" in actions_in(deals):
            break
    assert {"call", "spill"} <= actions_in(deals)
    assert table["result"]["winners"] == deals[-1]["result"]["match_winners"] != []


def test_a_match_of_mahjong_that_one_player_leaves_midway(api):
    path, players = seated(api, 4, "lanzhou")
    play_out(path, players, until=lambda table: table["deal"] == 2 and table["state"]["wall"] < 60)
    cursor = players[0].get(path)["cursor"]
    players.pop().post(f"{path}/leave")
    fine = next(
        each for each in players[0].get(f"{path}/events?after={cursor}")["events"] if each["type"] == "fined"
    )
    table = play_out(path, players)
    deals = verified_deals(players[0], path)
    assert len(deals) == 4 and {"leave", "win"} <= actions_in(deals)
    assert sum(table["result"]["scores"]) == -fine["amount"] < 0
