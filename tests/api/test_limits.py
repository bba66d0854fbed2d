from functools import partial

import pytest

from paizhuo.times import MINUTE
from paizhuo_api.api.handler import handler
from paizhuo_api.api.routes.catalogue import ROUTES
from paizhuo_api.api.routing import READ_LIMITS
from paizhuo_api.local.gateway import Invocation, http_event, reply_from
from paizhuo_api.service.accounts import apps
from paizhuo_api.service.limits import read_limits, seat_limits
from paizhuo_api.service.limits.allowances import NEW_TABLES, SIGN_UPS, WRONG_CODES
from paizhuo_api.service.limits.rates import Rate
from paizhuo_api.settings import Settings
from tests.support.accounts import as_user, everything_in, new_app, token_for
from tests.support.client import Client, seated

WUSHIK = {"game": "wushik"}
AGAINST_BOTS = {"game": "wushik", "bots": 3}
WRONG = "UUUUUUUU"


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def settings():
    return Settings(open_apps=True, operator_key="sesame")


def coming_from(address):
    def send(method, target, headers, body):
        return reply_from(handler(http_event(method, target, headers.items(), body, address), Invocation()))

    return Client(send)


def statuses(send, times):
    return {send().status for _ in range(times)}


def assert_refused_until_retry_after(send, clock, code):
    reply = send()
    assert reply.status == 429 and code.encode() in reply.body
    clock.advance(int(reply.headers["Retry-After"]) - 1)
    assert send().status == 429
    clock.advance(1)
    assert send().status != 429


def sign_up_from(address):
    return coming_from(address).request("POST", "/v1/players", {"name": "Mei"})


@pytest.mark.parametrize(
    ("address", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        ("2001:db8:0:1::1", "2001:DB8:0:1:ffff::2", "2001:db8:0:2::1"),
    ],
)
def test_sign_ups_are_limited_by_an_address_that_is_not_stored(ctx, store, clock, address, same, other):
    assert statuses(partial(sign_up_from, address), SIGN_UPS.own.most) == {201}
    assert sign_up_from(other).status == 201
    assert coming_from(same).refusal("POST", "/v1/apps", {"name": "A"}) == (429, "too_many_sign_ups")
    assert coming_from(same).with_token("sesame").sign_up().id
    assert_refused_until_retry_after(partial(sign_up_from, same), clock, "too_many_sign_ups")
    assert address[:8] not in str(everything_in(store))


def test_new_users_count_for_their_app(api, clock, monkeypatch):
    monkeypatch.setattr(apps, "SIGN_UPS", SIGN_UPS._replace(app=Rate(2, MINUTE)))
    app = new_app(api)
    assert [as_user(app, each).request("GET", "/v1/me").status for each in "1231"] == [200, 200, 429, 200]
    assert as_user(new_app(api), "3").get("/v1/me")["user"] == "3"
    third = partial(as_user(app, "3").request, "GET", "/v1/me")
    assert_refused_until_retry_after(third, clock, "too_many_sign_ups")


def test_every_way_to_a_new_seat_is_limited_but_no_repeat_or_refusal_counts(api, clock):
    me, key = api.sign_up(), {"Idempotency-Key": "k"}
    theirs = api.sign_up().post("/v1/tables", WUSHIK)
    ended = me.post("/v1/tables", WUSHIK | {"bots": 3, "orders": {"autoplay": True}})
    assert me.refusal("POST", "/v1/tables", WUSHIK | {"bots": 4}) == (422, "too_many_bots")
    mine = me.post("/v1/tables", WUSHIK, key)
    create = partial(me.request, "POST", "/v1/tables", WUSHIK)
    assert statuses(create, NEW_TABLES.own.most - 2) == {201}
    ways = {"match": WUSHIK, "join": {"code": theirs["code"]}, f"{ended['id']}/rematch": None}
    for way, body in ways.items():
        assert me.refusal("POST", f"/v1/tables/{way}", body) == (429, "too_many_new_tables")
    assert me.post("/v1/tables", WUSHIK, key) == me.post("/v1/tables/join", {"code": mine["code"]}) == mine
    assert_refused_until_retry_after(create, clock, "too_many_new_tables")


def test_new_tables_count_for_the_app_too(api, clock, monkeypatch):
    monkeypatch.setattr(seat_limits, "NEW_TABLES", NEW_TABLES._replace(app=Rate(2, MINUTE)))
    app = new_app(api)
    as_user(app, "1").post("/v1/tables", WUSHIK)
    token_for(app, "2").post("/v1/tables", WUSHIK)
    assert "this app" in as_user(app, "3").problem("POST", "/v1/tables", WUSHIK)["detail"]
    create = partial(as_user(app, "3").request, "POST", "/v1/tables", WUSHIK)
    assert_refused_until_retry_after(create, clock, "too_many_new_tables")


def test_a_right_code_is_no_way_to_keep_guessing(api, clock):
    me, code = api.sign_up(), api.sign_up().post("/v1/tables", WUSHIK)["code"]
    for _ in range(WRONG_CODES.own.most // 2):
        assert me.get(f"/v1/invites/{code}")["game"] == "wushik"
        assert me.refusal("GET", f"/v1/invites/{WRONG}") == (404, "unknown_code")
        assert me.refusal("POST", "/v1/tables/join", {"code": WRONG}) == (404, "unknown_code")
    assert me.problem("GET", f"/v1/invites/{code}") == me.problem("GET", f"/v1/invites/{WRONG}")
    join = partial(me.request, "POST", "/v1/tables/join", {"code": code})
    assert_refused_until_retry_after(join, clock, "too_many_wrong_codes")


def test_wrong_codes_count_for_the_app_too(api, monkeypatch):
    monkeypatch.setattr(
        "paizhuo_api.service.limits.guesses.WRONG_CODES", WRONG_CODES._replace(app=Rate(2, MINUTE))
    )
    app = new_app(api)
    guesses = [as_user(app, each).request("GET", f"/v1/invites/{WRONG}").status for each in "123"]
    assert guesses == [404, 404, 429]


def test_a_player_has_only_so_many_live_tables(api, clock):
    me = api.sign_up()
    for _ in range(seat_limits.MOST_LIVE_TABLES):
        table = me.post("/v1/tables", WUSHIK)
        clock.advance(2 * MINUTE)
    assert me.refusal("POST", "/v1/tables/match", WUSHIK) == (429, "too_many_live_tables")
    me.post(f"/v1/tables/{table['id']}/leave")
    assert me.post("/v1/tables/match", WUSHIK)["status"] == "waiting"


def test_an_app_has_only_so_many_live_seats(api, monkeypatch):
    monkeypatch.setattr(seat_limits, "MOST_APP_SEATS", 6)
    app = new_app(api)
    tables = [as_user(app, each).post("/v1/tables", WUSHIK | {"bots": 3}) for each in "123456"]
    assert as_user(app, "7").refusal("POST", "/v1/tables", WUSHIK) == (429, "too_many_live_tables")
    as_user(app, "1").patch(f"/v1/tables/{tables[0]['id']}/orders", {"autoplay": True})
    assert [as_user(app, each).request("POST", "/v1/tables", WUSHIK).status for each in "78"] == [201, 429]


def test_every_limited_route_exists():
    assert READ_LIMITS.keys() <= {
        (route.method, route.path) for route in ROUTES if route.needs_token or route.needs_app
    }


def test_polls_share_one_limit_which_stops_neither_moves_nor_other_players(api, clock):
    path, [me] = seated(api, 1, bots=3)
    polls = [path, f"{path}/events", f"{path}/record", "/v1/me/tables"]
    for poll in polls:
        assert statuses(partial(me.request, "GET", poll), read_limits.POLLS.own.most // 4) == {200}
    assert {me.refusal("GET", poll) for poll in polls} == {(429, "too_many_polls")}
    assert me.post(f"{path}/actions", me.get(f"{path}/hint"))["seat"] == 0
    assert api.sign_up().get("/v1/me/tables")["tables"] == []
    assert_refused_until_retry_after(partial(me.request, "GET", path), clock, "too_many_polls")


def test_hints_and_referee_calls_are_limited_without_touching_the_store(api, store, monkeypatch):
    path, [me] = seated(api, 1, "wushik", bots=3)
    stored = everything_in(store)
    assert statuses(partial(me.request, "GET", f"{path}/hint"), read_limits.HINTS.own.most) == {200}
    assert statuses(partial(me.request, "POST", "/v1/referee"), read_limits.VERDICTS.own.most) == {422}
    assert everything_in(store) == stored
    monkeypatch.setattr(store, "get", None)
    assert me.refusal("GET", f"{path}/hint") == (429, "too_many_hints")
    assert me.refusal("POST", "/v1/referee") == (429, "too_many_referee_calls")


def test_an_apps_users_are_limited_each_and_together_but_not_by_a_false_key(api, monkeypatch):
    inbox = "GET", "/v1/me/tables"
    monkeypatch.setitem(
        READ_LIMITS, inbox, read_limits.POLLS._replace(own=Rate(2, MINUTE), app=Rate(4, MINUTE))
    )
    app = new_app(api)
    false = as_user(api.with_token(f"pza_{app.id}_guess"), "1")
    assert statuses(partial(false.request, *inbox), 5) == {401}
    assert [as_user(app, each).request(*inbox).status for each in "11122"] == [200, 200, 429, 200, 200]
    assert token_for(app, "3").refusal(*inbox) == (429, "too_many_polls")


@pytest.mark.parametrize(("part", "limit"), [("", read_limits.POLLS), ("/hint", read_limits.HINTS)])
def test_a_user_has_one_allowance_whatever_they_sign_in_with(api, part, limit):
    app = new_app(api)
    greedy, other = token_for(app, "1"), token_for(app, "2")
    own, others = (
        f"/v1/tables/{each.post('/v1/tables', AGAINST_BOTS)['id']}{part}" for each in (greedy, other)
    )
    assert statuses(partial(greedy.request, "GET", own), limit.own.most) == {200}
    minted = api.with_token(greedy.post("/v1/me/tokens")["token"])
    for way in minted, token_for(app, "1"), as_user(app, "1"), as_user(greedy, "1"):
        assert way.refusal("GET", own) == (429, limit.code)
    assert other.request("GET", others).status == 200


def test_an_apps_own_polls_have_one_allowance_for_all_its_keys(api):
    app, users = new_app(api), ("GET", "/v1/apps/me/users")
    assert statuses(partial(app.request, *users), read_limits.POLLS.own.most) == {200}
    assert api.with_token(app.post("/v1/apps/me/keys")["key"]).refusal(*users) == (429, "too_many_polls")
    assert as_user(app, "1").get("/v1/me/tables")["tables"] == []


def test_a_user_who_is_deleted_and_made_again_gets_no_fresh_allowance(api, store):
    app = new_app(api)
    user, guess = as_user(app, "1"), ("GET", f"/v1/invites/{WRONG}")
    user_id = user.get("/v1/me")["id"]
    assert statuses(partial(user.request, *guess), WRONG_CODES.own.most) == {404}
    user.delete("/v1/me")
    assert user_id not in str(everything_in(store))
    assert user.refusal(*guess) == (429, "too_many_wrong_codes")
    assert statuses(partial(user.request, "DELETE", "/v1/me"), SIGN_UPS.own.most) == {204, 429}
    assert as_user(app, "2").get("/v1/me")["user"] == "2"


def test_a_visitor_gets_no_fresh_allowance_from_each_address_of_their_network(api):
    def replay_from(host):
        return coming_from(f"2001:db8:7::{host:x}").request("GET", f"/v1/replays/{'0' * 48}").status

    assert set(map(replay_from, range(read_limits.REPLAYS.own.most))) == {404}
    assert replay_from(0xFFFF) == 429


def test_the_read_limits_memory_is_bounded(api, monkeypatch):
    monkeypatch.setattr(read_limits, "MOST_REMEMBERED", 3)
    for _ in range(5):
        api.sign_up().get("/v1/me/tables")
    assert len(read_limits._full_at) == len(read_limits._holders) == 3


def test_nothing_is_limited_with_limits_off(api, configure):
    configure(rate_limits=False)
    assert statuses(partial(sign_up_from, "192.0.2.1"), SIGN_UPS.own.most + 1) == {201}
    me = api.sign_up()
    assert statuses(partial(me.request, "POST", "/v1/tables", WUSHIK), seat_limits.MOST_LIVE_TABLES + 1) == {
        201
    }
    assert statuses(partial(me.request, "POST", "/v1/referee"), read_limits.VERDICTS.own.most + 1) == {422}


def test_previews_are_limited_by_address_and_use_up_nothing_of_a_player(api, clock):
    me, code = api.sign_up(), api.sign_up().post("/v1/tables", WUSHIK)["code"]
    wrong, right = (partial(api.request, "GET", f"/v1/invites/{each}/preview") for each in (WRONG, code))
    assert statuses(wrong, WRONG_CODES.own.most) == {404}
    assert me.get(f"/v1/invites/{code}")["game"] == "wushik"
    elsewhere = http_event("GET", f"/v1/invites/{code}/preview", [], b"", "198.51.100.7")
    assert reply_from(handler(elsewhere, Invocation())).status == 200
    assert_refused_until_retry_after(right, clock, "too_many_wrong_codes")

    clock.advance(MINUTE)
    assert statuses(right, read_limits.POLLS.own.most) == {200}
    assert_refused_until_retry_after(right, clock, "too_many_polls")
