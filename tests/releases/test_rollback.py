"""An upgrade to the release in later.py, and a rollback from it."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from paizhuo.refusal import Refusal
from paizhuo.table.verify import verify
from paizhuo_api import wiring
from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.settings import Settings
from tests.support.client import Client, play_hint, play_out
from tests.support.fixtures import FakeClock
from tests.support.template import ROOT


@contextmanager
def serving(data):
    with closing(open_sqlite(data)) as store:
        wiring.install(Context(store, Settings(rate_limits=False), FakeClock()))
        yield Client()
        wiring.install(None)


def under_the_later_release(data, function, **arguments):
    command = [sys.executable, "-m", "tests.releases.later", data, function.__name__, json.dumps(arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def opened(me, game="wushik", bots=3, **more):
    return "/v1/tables/" + me.post("/v1/tables", {"game": game, "bots": bots, **more})["id"]


def use_the_new_things(api, headers, old):
    me = Client(headers=headers)
    assert me.refusal("POST", "/v1/tables", {"game": "wushik", "options": {"base": 500}})[0] == 422
    assert play_hint(me, old["goes on"])["options"]["first_leader"] is None
    play_out(old["ends"], [me])
    me.patch(f"{old['gains an order']}/orders", {"meek": True})
    play_out(old["reaches a new deal"], [me], until=lambda table: table["deal"] == 2)
    me.patch(f"{old['reaches a new deal']}/orders", {"autoplay_deal": 2})
    records = [verify(me.get(f"{old[name]}/record")) for name in ("ends", "reaches a new deal")]
    new = {
        "uses the option": opened(me, bots=0, options={"first_leader": 2}),
        "a plain lobby": opened(me, bots=0),
        "another game": opened(me, "shengji"),
    }
    return new, records


def deals_reached(api, headers, paths):
    return [Client(headers=headers).get(path)["deal"] for path in paths]


@pytest.mark.slow
def test_older_tables_play_on_and_after_a_rollback_only_those_that_use_the_new_things_wait(tmp_path):
    with serving(tmp_path) as api:
        me = api.sign_up()
        old = {name: opened(me, options={"base": 500}) for name in ("goes on", "ends", "gains an order")}
        old["reaches a new deal"] = opened(me, options={"room": "1000"})
    new, (ended, mixed) = under_the_later_release(tmp_path, use_the_new_things, headers=me.headers, old=old)
    assert [deal["revision"] for deal in (*ended["deals"], *mixed["deals"])] == [1, 1, 2]

    paths = old | new
    waiting = [paths[name] for name in ("gains an order", "reaches a new deal", "uses the option")]
    with serving(tmp_path):
        store = wiring.context().store
        keys = [table_key(path.rpartition("/")[2]) for path in waiting]
        kept = sorted(store.get_many(keys))
        for path in waiting:
            assert me.refusal("POST", f"{path}/leave") == (503, "newer_format")
        rows = me.get("/v1/me/tables")["tables"] + me.get("/v1/me/tables?status=ended")["tables"]
        unavailable = {f"/v1/tables/{row['id']}": row["unavailable"] for row in rows}
        assert unavailable == {path: path in waiting for path in paths.values()}
        play_out(old["goes on"], [me])
        play_hint(me, new["another game"])
        me.post(f"{new['a plain lobby']}/bots")
        for name in "goes on", "ends":
            verify(me.get(f"{old[name]}/record"))
        assert sorted(store.get_many(keys)) == kept
    with pytest.raises(Refusal, match="other_revision"):
        verify(mixed | {"options": {"room": "1000"}})

    deals = under_the_later_release(tmp_path, deals_reached, headers=me.headers, paths=waiting)
    assert deals[0] == 1 and deals[1] >= 2 and deals[2] == 0
