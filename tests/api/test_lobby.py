import pytest

from paizhuo.table.verify import verify
from paizhuo.times import DAY
from tests.support.client import next_to_act, play_hint, play_out, seated


@pytest.fixture
def host(api):
    return api.sign_up("Host")


@pytest.fixture
def lobby(host):
    return host.post("/v1/tables", {"game": "wushik"})


def names(table):
    return [seat and seat["name"] for seat in table["seats"]]


def test_health_and_games_are_open(api):
    assert api.get("/v1/health") == {"status": "ok"}
    wushik = next(game for game in api.get("/v1/games")["games"] if game["id"] == "wushik")
    assert wushik["options"]["properties"]["room"]["default"] == "single"


@pytest.mark.parametrize(
    "name", ["张三", "ليلى", "👩‍👩‍👧", " e\u0301 ", "ＡＢ", "<b>@everyone</b>", "牌" * 64]
)
def test_names_are_kept_as_typed(api, name):
    assert names(api.sign_up(name).post("/v1/tables", {"game": "wushik"}))[0] == name


def test_a_new_table_waits_with_its_options_resolved(lobby):
    assert (lobby["status"], lobby["host"], lobby["seat"], lobby["cursor"]) == ("waiting", 0, 0, 0)
    assert (lobby["decision"], lobby["state"], lobby["result"]) == (None, None, None)
    house = {"jokers": False, "straights": False, "lead_after_out": "partner"}
    assert lobby["options"] == {"room": "single", "base": 1, "min_pair_run": 2, **house}
    assert names(lobby) == ["Host", None, None, None]


def test_an_invite_shows_the_commitment_before_joining(api, lobby):
    invite = api.sign_up().get(f"/v1/invites/{lobby['code']}")
    assert invite == {key: lobby[key] for key in invite}
    assert {"game", "options", "seats", "commitment"} <= invite.keys()


def test_a_code_is_read_however_it_is_typed(api, lobby):
    code = lobby["code"].replace("0", "O").replace("1", "l")
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    guest = api.sign_up()
    for typed in code.lower(), f" {code[:4]}-{code[4:]}\n", wide:
        assert guest.post("/v1/tables/join", {"code": typed})["seat"] == 1
    assert guest.refusal("POST", "/v1/tables/join", {"code": "UUUUUUUU"}) == (404, "unknown_code")


def test_joining_again_with_a_free_seat_moves_you(api, host, lobby):
    guest, code = api.sign_up("Guest"), lobby["code"]
    guest.post("/v1/tables/join", {"code": code})
    assert guest.refusal("POST", "/v1/tables/join", {"code": code, "seat": 0}) == (409, "seat_taken")
    assert guest.refusal("POST", "/v1/tables/join", {"code": code, "seat": 4}) == (422, "no_such_seat")
    moved = host.post("/v1/tables/join", {"code": code, "seat": 3})
    assert (names(moved), moved["host"], moved["seat"]) == ([None, "Guest", None, "Host"], 3, 3)


def test_once_play_has_started_joining_again_is_harmless_and_others_are_turned_away(api):
    path, [me] = seated(api, 1, bots=3)
    table = me.get(path)
    join = {"code": table["code"]}
    assert me.post("/v1/tables/join", join | {"entropy": "too late"}) == table
    assert me.get(f"{path}/record")["entropy"] == [""] * 4
    assert me.refusal("POST", "/v1/tables/join", join | {"seat": 1}) == (409, "already_started")
    assert api.sign_up().refusal("POST", "/v1/tables/join", join) == (409, "table_full")


def test_entropy_given_on_joining_is_in_the_record(api, host):
    table = host.post("/v1/tables", {"game": "wushik", "bots": 2, "orders": {"autoplay": True}})
    host.post("/v1/tables/join", {"code": table["code"], "entropy": "雨"})
    api.sign_up().post("/v1/tables/join", {"code": table["code"], "entropy": "snow"})
    assert verify(host.get(f"/v1/tables/{table['id']}/record"))["entropy"] == ["雨", "snow", "", ""]


def test_only_the_host_fills_the_seats(api):
    path, [host, guest] = seated(api, 2)
    assert guest.refusal("POST", f"{path}/bots") == (403, "host_only")
    table = host.post(f"{path}/bots")
    assert (table["status"], [seat["bot"] for seat in table["seats"]]) == (
        "playing",
        [False, False, True, True],
    )
    assert host.post(f"{path}/bots") == table


def test_leaving_a_lobby_frees_the_seat_and_passes_on_the_host(api):
    path, [host, guest] = seated(api, 2)
    host.post(f"{path}/leave")
    assert (names(guest.get(path)), guest.get(path)["host"]) == ([None, "Player 1", None, None], 1)
    assert host.refusal("GET", path) == (404, "unknown_table")
    assert host.get("/v1/me/tables")["tables"] == []
    assert guest.post(f"{path}/leave")["status"] == "abandoned"


def test_a_leave_that_was_meant_for_the_lobby_does_nothing_once_play_has_started(api):
    path, [host, early, late] = seated(api, 3, "lanzhou")
    early.post(f"{path}/leave?lobby_only=true")
    host.post(f"{path}/bots")
    before = late.get(path)
    assert late.refusal("POST", f"{path}/leave?lobby_only=true") == (409, "already_started")
    assert late.get(path) == before
    assert early.refusal("GET", path) == (404, "unknown_table")


def test_a_bot_takes_the_seat_and_the_turn_of_a_player_who_leaves(api):
    path, players = seated(api, 2, bots=2)
    leaver = next_to_act(path, players)
    [stayer] = [player for player in players if player is not leaver]
    seat = leaver.get(path)["seat"]
    assert "hand" not in leaver.post(f"{path}/leave")["state"]
    assert stayer.get(path)["seats"][seat] == {"player": None, "name": "Bot", "bot": True}
    assert {"type": "player_left", "seat": seat}.items() <= next(
        event for event in stayer.get(f"{path}/events")["events"] if event["type"] == "player_left"
    ).items()
    assert play_out(path, [stayer])["status"] == "finished"
    assert {"seat": seat, "action": {"type": "leave"}} in verify(stayer.get(f"{path}/record"))["deals"][0][
        "moves"
    ]
    assert stayer.refusal("POST", f"{path}/leave") == (409, "table_over")


def test_an_abandoned_deal_reveals_no_seed(api):
    path, [me] = seated(api, 1, bots=3, public=True)
    play_hint(me, path)
    assert me.post(f"{path}/leave")["status"] == "abandoned"
    assert me.get(f"{path}/record")["deals"] == []
    assert b"seed" not in me.request("GET", f"{path}/events").body


def test_an_idempotency_key_gives_one_table(api, host):
    key = {"Idempotency-Key": "一"}
    first = host.post("/v1/tables", {"game": "wushik"}, key)
    assert host.request("POST", "/v1/tables", {"game": "wushik", "bots": 0}, key).status == 201
    assert [table["id"] for table in host.get("/v1/me/tables")["tables"]] == [first["id"]]
    assert host.refusal("POST", "/v1/tables", {"game": "wushik", "bots": 1}, key) == (422, "key_reused")
    assert api.sign_up().post("/v1/tables", {"game": "wushik"}, key)["id"] != first["id"]


def test_a_lobby_that_never_fills_is_abandoned(api, host, lobby, clock):
    clock.advance(7 * DAY)
    assert api.sign_up().refusal("POST", "/v1/tables/join", {"code": lobby["code"]}) == (409, "table_over")
    assert [table["id"] for table in host.get("/v1/me/tables?status=abandoned")["tables"]] == [lobby["id"]]


def test_a_seats_orders_can_be_sent_as_a_new_tables(host, lobby):
    orders = host.get(f"/v1/tables/{lobby['id']}/orders") | {"forced": True}
    table = host.post("/v1/tables", {"game": "wushik", "orders": orders})
    assert host.get(f"/v1/tables/{table['id']}/orders") == orders


def test_a_preview_needs_no_token_and_holds_no_id(api):
    host = api.sign_up("Lan")
    table = host.post("/v1/tables", {"game": "wushik", "bots": 1, "seat": 1})
    assert api.refusal("GET", f"/v1/invites/{table['code']}")[0] == 401
    assert api.get(f"/v1/invites/{table['code'].lower()}/preview") == {
        **{
            field: table[field]
            for field in ("game", "options", "status", "clock", "host", "bot_level", "quick_play", "hints")
        },
        "house_rules": [],
        "seats": [None, {"name": "Lan", "bot": False}, None, {"name": "Bot", "bot": True}],
    }
