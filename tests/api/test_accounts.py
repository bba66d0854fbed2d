import subprocess
import sys

import pytest

from paizhuo.times import HOUR, timestamp
from paizhuo_api.service.tables.table_items import table_key
from tests.support.client import next_to_act, play_hint, seated

NIGHT = {"start": "07:00", "end": "15:00"}  # In Shanghai, from an hour before the test clock to 7 after.


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def test_a_new_player_has_defaults_and_the_language_they_signed_up_in(api):
    made = api.post("/v1/players", {"name": "梅"}, {"Accept-Language": "zh-CN"})
    assert api.with_token(made["token"]).get("/v1/me") == {
        "id": made["id"],
        "name": "梅",
        "lang": "zh",
        "time_zone": "UTC",
        "quiet_hours": None,
        "totals": {},
        "created_at": "2027-01-01T00:00:00Z",
        "app": None,
        "user": None,
        "bot": False,
    }


def test_a_change_keeps_whatever_it_does_not_name(api):
    me = api.sign_up()
    first = me.patch("/v1/me", {"lang": "zh", "quiet_hours": NIGHT})
    assert (first["name"], first["lang"], first["quiet_hours"]) == ("Mei", "zh", NIGHT)
    assert me.patch("/v1/me", {}) == first
    assert me.patch("/v1/me", {"quiet_hours": None}) == first | {"quiet_hours": None} == me.get("/v1/me")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("asia/SHANGHAI", "Asia/Shanghai"), (" America/New York ", "America/New_York"), ("utc", "UTC")],
)
def test_a_time_zone_is_read_however_it_is_typed(api, typed, meant):
    assert api.sign_up().patch("/v1/me", {"time_zone": typed})["time_zone"] == meant


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"time_zone": "Asia/Beijing"}, "unknown_time_zone", "Asia/Shanghai"),
        ({"time_zone": "UTC+8"}, "unknown_time_zone", "IANA"),
        ({"time_zone": "Asia"}, "unknown_time_zone", "IANA"),
        ({"time_zone": "localtime"}, "unknown_time_zone", "IANA"),
        ({"time_zone": None}, "invalid_field", "time_zone"),
        ({"name": None}, "invalid_field", "name"),
        ({"name": " "}, "invalid_name", "blank"),
        ({"lang": "fr"}, "invalid_field", "'zh'"),
        ({"quiet_hours": {"start": "20:00", "end": "09:00"}}, "invalid_quiet_hours", "12 hours"),
        ({"totals": {}}, "unknown_field", "totals"),
    ],
)
def test_a_bad_change_is_named_and_changes_nothing(api, change, code, cause):
    me = api.sign_up()
    before = me.get("/v1/me")
    problem = me.problem("PATCH", "/v1/me", {"lang": "zh"} | change)
    assert (problem["status"], problem["code"]) == (422, code) and cause in problem["detail"]
    assert me.get("/v1/me") == before


def test_a_new_name_reaches_live_tables_and_not_ended_ones(api):
    playing, [me] = seated(api, 1, bots=3)
    waiting = me.post("/v1/tables", {"game": "wushik"})
    ended = me.post("/v1/tables", {"game": "wushik", "bots": 3, "orders": {"autoplay": True}})
    me.patch("/v1/me", {"name": "兰"})
    paths = playing, f"/v1/tables/{waiting['id']}", f"/v1/tables/{ended['id']}"
    assert [me.get(path)["seats"][0]["name"] for path in paths] == ["兰", "兰", "Player 0"]
    assert me.get("/v1/me")["totals"]["wushik"]["tables"] == 1


def test_new_quiet_hours_hold_from_the_next_decision(api, clock):
    path, players = seated(api, 4, clock={"turn_seconds": HOUR})
    for player in players:
        player.patch("/v1/me", {"quiet_hours": NIGHT})
        player.patch("/v1/me", {"time_zone": "Asia/Shanghai"})
    leader = next_to_act(path, players)
    assert leader.get(path)["decision"]["deadline"] == timestamp(clock.now + HOUR)
    play_hint(leader, path)
    assert next_to_act(path, players).get(path)["decision"]["deadline"] == timestamp(clock.now + 8 * HOUR)


def test_closed_sign_up_needs_the_operators_key(api, configure):
    player = api.sign_up()
    configure(open_sign_up=False)
    assert api.with_token("").refusal("POST", "/v1/players", {"name": "A"}) == (403, "sign_up_closed")
    configure(operator_key="sesame")
    for other in api, player, api.with_token("sesam"), api.with_token("芝麻"):
        assert other.refusal("POST", "/v1/players", {"name": "A"}) == (403, "sign_up_closed")
    operator = api.with_token("sesame")
    assert operator.sign_up("Guest").get("/v1/me")["name"] == "Guest"
    assert operator.refusal("GET", "/v1/me") == (401, "invalid_token")


def test_a_fresh_process_can_rewrite_a_table_that_holds_quiet_hours(api, store):
    path, [me] = seated(api, 1)
    me.patch("/v1/me", {"quiet_hours": NIGHT})
    body = store.get(table_key(me.get(path)["id"])).body
    rewrite = (
        "import sys, paizhuo_api.service.tables.edits; from paizhuo.table import codec;"
        "sys.stdout.buffer.write(codec.encode_table(codec.decode_table(sys.stdin.buffer.read())))"
    )
    assert subprocess.check_output([sys.executable, "-c", rewrite], input=body) == body
