"""A table that cannot be read, or whose bot fails, holds up nothing else."""

from unittest.mock import Mock

import pytest

from paizhuo.games import GAME_IDS
from paizhuo.table import stand_ins
from paizhuo.table.verify import verify
from paizhuo.times import DAY
from paizhuo_api import telemetry
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.tables.departures import TRY_AGAIN_AFTER
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Put
from tests.support.client import play_out, seated

HARMS = {
    "cut in half": (lambda item: item._replace(body=item.body[: len(item.body) // 2]), "table_damaged"),
    "without its end": (lambda item: item._replace(body=item.body[:-6]), "table_damaged"),
    "emptied": (lambda item: item._replace(body=b""), "table_damaged"),
    "of a newer format": (lambda item: item._replace(format=item.format + 1), "newer_format"),
}


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def faults(monkeypatch):
    monkeypatch.setattr(telemetry.logger, "error", logged := Mock())
    return logged


def overwrite(store, item):
    store.write([Put(item._replace(version=store.get(item.key).version + 1))])


def harmed(store, table_id, harm):
    sound = store.get(table_key(table_id))
    overwrite(store, HARMS[harm][0](sound))
    return sound


@pytest.mark.parametrize("harm", HARMS)
def test_only_that_table_suffers_and_a_deleted_player_leaves_it_once_it_is_back(
    api, ctx, store, clock, faults, harm
):
    path, [me, friend] = seated(api, 2, bots=2)
    bad, good = me.get(path)["id"], me.post("/v1/tables", {"game": "wushik", "bots": 3})["id"]
    sound = harmed(store, bad, harm)
    assert me.refusal("GET", path) == (503, HARMS[harm][1])
    assert faults.called == (HARMS[harm][1] == "table_damaged")
    rows = {row["id"]: (row["game"], row["unavailable"]) for row in me.get("/v1/me/tables")["tables"]}
    assert rows == {bad: ("wushik", True), good: ("wushik", False)}
    me.patch("/v1/me", {"name": "Renamed"})
    assert me.get(f"/v1/tables/{good}")["seats"][0]["name"] == "Renamed"
    me.delete("/v1/me")
    clock.advance(TRY_AGAIN_AFTER)
    sweep(ctx, lambda: True)
    assert store.get(sound.key).body == HARMS[harm][0](sound).body
    overwrite(store, sound)
    clock.advance(TRY_AGAIN_AFTER)
    sweep(ctx, lambda: True)
    assert friend.get(path)["seats"][0] == {"player": None, "name": "Bot", "bot": True}
    assert [item.key for item in store.query(sound.key.partition, "", limit=9)] == [sound.key]
    assert store.query(f"player#{me.id}", "", limit=1) == []


def test_a_damaged_table_can_be_left_and_stops_neither_quick_match_nor_the_stream(api, ctx, store):
    me, stranger = api.sign_up(), api.sign_up()
    bad = me.post("/v1/tables/match", {"game": "wushik"})["id"]
    sound = harmed(store, bad, "cut in half")
    assert jobs_for(ctx, sound, store.get(sound.key)) == []
    assert stranger.post("/v1/tables/match", {"game": "wushik"})["id"] != bad
    assert stranger.refusal("POST", f"/v1/tables/{bad}/leave") == (404, "unknown_table")
    assert me.request("POST", f"/v1/tables/{bad}/leave").status == 204
    assert me.get("/v1/me/tables")["tables"] == []


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("bot", [lambda sight: {"type": "play", "cards": ["RJ"] * 9}, lambda sight: 1 / 0])
def test_a_failing_bot_is_logged_and_a_legal_move_is_played(api, clock, monkeypatch, faults, game, bot):
    monkeypatch.setattr(stand_ins, "load_bot", lambda *_: bot)
    path, [me] = seated(api, 1, game, bots=3, options={} if game == "wushik" else {"deals": 1})
    clock.advance(DAY)
    assert me.get(path)["missed"] == 1
    assert play_out(path, [me])["status"] == "finished"
    assert len(verify(me.get(f"{path}/record"))["deals"][0]["moves"]) / 2 < faults.call_count
