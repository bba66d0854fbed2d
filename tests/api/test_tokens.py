import json

import pytest

from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.accounts.tokens import MOST_TOKENS
from paizhuo_api.service.notices.subscriptions import Subscription, change_subscriptions, load_subscriptions


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def test_a_second_token_is_the_same_player_and_is_listed_only_by_id(api):
    phone = api.sign_up()
    made = phone.post("/v1/me/tokens", {"name": "平板"})
    tablet = api.with_token(made["token"])
    assert tablet.get("/v1/me")["id"] == made["player"] == phone.id
    listed = tablet.get("/v1/me/tokens")["tokens"]
    assert [(each["name"], each["current"]) for each in listed] == [(None, False), ("平板", True)]
    assert listed[1].keys() == {"id", "name", "created_at", "current"} and listed[1]["id"] == made["id"]
    assert made["token"] not in json.dumps(listed)


def test_revoking_a_token_ends_it_and_its_push_subscriptions(api, ctx):
    phone = api.sign_up()
    made, owner = phone.post("/v1/me/tokens"), player_partition(phone.id)
    pushes = {
        each["id"]: Subscription(id=each["id"], type="fcm", address="x", token_id=each["id"], created_at=0)
        for each in phone.get("/v1/me/tokens")["tokens"]
    }
    change_subscriptions(ctx, owner, lambda held: held.update(pushes))
    assert phone.request("DELETE", f"/v1/me/tokens/{made['id']}").status == 204
    assert api.with_token(made["token"]).refusal("GET", "/v1/me") == (401, "invalid_token")
    [kept] = phone.get("/v1/me/tokens")["tokens"]
    assert list(load_subscriptions(ctx, owner).by_id) == [kept["id"]]
    phone.delete(f"/v1/me/tokens/{kept['id']}")
    assert phone.refusal("GET", "/v1/me") == (401, "invalid_token")


def test_nobody_revokes_anothers_token(api):
    made = api.sign_up().post("/v1/me/tokens")
    assert api.sign_up().refusal("DELETE", f"/v1/me/tokens/{made['id']}") == (404, "unknown_token")
    assert api.with_token(made["token"]).get("/v1/me")["id"] == made["player"]


def test_a_player_has_only_so_many_tokens(api):
    me = api.sign_up()
    made = [me.post("/v1/me/tokens") for _ in range(MOST_TOKENS - 1)]
    assert me.refusal("POST", "/v1/me/tokens") == (409, "too_many_tokens")
    me.delete(f"/v1/me/tokens/{made[0]['id']}")
    assert me.request("POST", "/v1/me/tokens").status == 201


def test_only_its_player_renames_a_token(api):
    me = api.sign_up()
    path = f"/v1/me/tokens/{me.post('/v1/me/tokens', {'name': 'Old'})['id']}"
    assert [me.request("PATCH", path, {"name": "平板"}).status for _ in range(2)] == [204, 204]
    assert me.refusal("PATCH", path, {"name": " "}) == (422, "invalid_name")
    assert api.sign_up().refusal("PATCH", path, {"name": "Mine"}) == (404, "unknown_token")
    assert [token["name"] for token in me.get("/v1/me/tokens")["tokens"]] == [None, "平板"]
