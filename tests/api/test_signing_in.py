"""Recovery codes, and the links with which a player adds a device."""

import re

import pytest

from paizhuo.times import MINUTE
from paizhuo_api.service.accounts.tokens import MOST_TOKENS
from tests.support.accounts import everything_in, kinds_in, new_app, token_for

CODE, RECOVER, LINKS = "/v1/me/recovery-code", "/v1/recovery", "/v1/me/links"
WRONG = 404, "unknown_recovery_code"


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def me(api):
    return api.sign_up("梅")


def held(code, device="a"):
    return {"code": code, "device": device * 32}


def test_a_code_brings_a_player_back_however_it_is_typed_and_is_not_stored(api, me, store):
    assert me.get(CODE) == {"created_at": None}
    made = me.post(CODE)
    code = made["code"]
    assert re.fullmatch(r"(\w{4}-){4}\w{4}", code) and me.get(CODE) == {"created_at": made["created_at"]}
    assert code.replace("-", "") not in str(everything_in(store)).replace("-", "")
    me.delete(f"/v1/me/tokens/{me.get('/v1/me/tokens')['tokens'][0]['id']}")
    back = api.post(RECOVER, held(code))
    assert api.post(RECOVER, held(code.lower().replace("-", " ").replace("0", "Ｏ"))) == back
    assert api.with_token(back["token"]).get("/v1/me")["id"] == me.id == back["id"]
    assert api.post(RECOVER, held(code, "b"))["token"] != back["token"]
    assert len(api.with_token(back["token"]).get("/v1/me/tokens")["tokens"]) == 2


def test_a_new_code_ends_the_old_but_a_repeat_does_not(api, me):
    old, new, again = (me.post(CODE, None, {"Idempotency-Key": key})["code"] for key in "122")
    assert new == again != api.sign_up().post(CODE, None, {"Idempotency-Key": "2"})["code"]
    assert api.refusal("POST", RECOVER, held(old)) == WRONG and api.post(RECOVER, held(new))["id"] == me.id
    for _ in range(2):
        me.delete(CODE)
    assert api.refusal("POST", RECOVER, held(new)) == WRONG


def test_lost_devices_make_way_for_a_recovery_but_not_for_a_link(api, me):
    code = me.post(CODE)["code"]
    for _ in range(MOST_TOKENS - 1):
        me.post("/v1/me/tokens")
    assert me.refusal("POST", LINKS) == (409, "too_many_tokens")
    assert api.with_token(api.post(RECOVER, held(code))["token"]).get("/v1/me")["id"] == me.id
    assert me.refusal("GET", "/v1/me") == (401, "invalid_token")


def test_guessing_is_limited(api, me, configure):
    code = me.post(CODE)["code"]
    configure(rate_limits=True)
    assert {api.refusal("POST", RECOVER, held("0" * 20)) for _ in range(10)} == {WRONG}
    assert api.refusal("POST", RECOVER, held(code)) == (429, "too_many_wrong_recovery_codes")


def test_a_code_goes_with_its_player(api, me, store):
    code = me.post(CODE)["code"]
    me.delete("/v1/me")
    assert kinds_in(store) == set() and api.refusal("POST", RECOVER, held(code)) == WRONG


def test_an_apps_user_has_links_but_no_way_around_their_app(api):
    user = token_for(new_app(api), "1")
    assert user.refusal("POST", CODE) == (403, "app_user")
    assert api.post("/v1/links/open", held(user.post(LINKS)["code"]))["token"].startswith("pzu_")


def test_a_link_adds_one_device_within_ten_minutes(api, me, clock, configure):
    configure(public_url="https://paizhuo.example")
    link, late = me.post(LINKS), me.post(LINKS)
    assert link["url"] == f"https://paizhuo.example/#/link/{link['code']}"
    assert api.post("/v1/links/read", held(link["code"])) == {"id": me.id, "name": "梅"}
    opened = api.post("/v1/links/open", held(link["code"]))
    assert api.with_token(opened["token"]).get("/v1/me")["id"] == me.id
    assert api.refusal("POST", "/v1/links/open", held(link["code"], "b")) == (404, "link_used")
    clock.advance(10 * MINUTE)
    assert api.refusal("POST", "/v1/links/open", held(late["code"])) == (404, "unknown_link")


def test_a_device_that_is_signed_out_cannot_return_by_a_link_that_it_made(api, me):
    stolen = me.post("/v1/me/tokens")
    link = api.with_token(stolen["token"]).post(LINKS)
    me.delete(f"/v1/me/tokens/{stolen['id']}")
    assert api.refusal("POST", "/v1/links/open", held(link["code"])) == (404, "unknown_link")
