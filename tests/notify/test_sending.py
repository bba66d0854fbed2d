"""One attempt at a delivery, to a real endpoint on loopback."""

import json
from base64 import urlsafe_b64decode
from collections import Counter
from email.utils import formatdate

import pytest
from cryptography.hazmat.primitives.asymmetric.ec import ECDSA
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from standardwebhooks import Webhook

from paizhuo.times import DAY, HOUR
from paizhuo_api.notify.channels import posting, webpush
from paizhuo_api.notify.workers import attempt
from tests.notify.kit import (
    APP_SUBSCRIPTIONS,
    SUBSCRIPTIONS,
    Browser,
    against_bots,
    listed,
    listening,
    new_app,
    public_key_from,
    take_deliveries,
    user_of,
    webhook,
)
from tests.support.client import play_hint
from tests.support.template import template


@pytest.fixture
def player(api):
    return api.sign_up()


@pytest.fixture
def turn(ctx, player, endpoint):
    """The delivery of a turn, which stays open for two weeks, to the player's webhook."""
    webhook(player, endpoint.url)
    against_bots(player, clock={"turn_seconds": 14 * DAY})
    [delivery] = take_deliveries(ctx)
    return delivery


def state(player):
    return [(each["status"], each["failure"]) for each in listed(player)]


def send_all(ctx):
    return [attempt(ctx, delivery).fate for delivery in take_deliveries(ctx)]


def test_a_webhook_verifies_with_the_standard_package(ctx, player, endpoint):
    secret = webhook(player, f"{endpoint.url}/牌 桌?key=a%2Fb#ignored")["secret"]
    against_bots(player)
    assert send_all(ctx) == ["Delivered"]
    sent = endpoint.next()
    notice = Webhook(secret).verify(sent.body, sent.headers)
    assert (notice["type"], notice["id"]) == ("turn", sent.headers["webhook-id"])
    assert sent.path == "/%E7%89%8C%20%E6%A1%8C?key=a%2Fb"


def test_a_retry_keeps_its_id_and_is_signed_anew(ctx, clock, player, endpoint, turn):
    endpoint.status = 500
    assert attempt(ctx, turn) == ("Failed", 5)
    assert state(player) == [("failing", "http_500")]
    clock.advance(5)
    endpoint.status = 200
    assert attempt(ctx, turn) == ("Delivered", None)
    assert state(player) == [("active", None)]
    first, second = (each.headers for each in endpoint.all())
    assert first["webhook-id"] == second["webhook-id"]
    assert int(second["webhook-timestamp"]) == int(first["webhook-timestamp"]) + 5


def test_an_endpoint_that_fails_for_a_day_is_switched_off_until_registered_again(
    ctx, clock, player, endpoint, turn
):
    endpoint.status, waits = 503, []
    while (wait := attempt(ctx, turn).retry_in) is not None:
        assert state(player) == [("failing", "http_503")]
        waits.append(wait)
        clock.advance(wait)
    assert waits == sorted(waits) and waits[-1] == 4 * HOUR and DAY <= sum(waits) < DAY + 4 * HOUR
    dead_after = template()["Resources"]["Deliveries"]["Properties"]["RedrivePolicy"]["maxReceiveCount"]
    assert len(endpoint.all()) < dead_after
    assert state(player) == [("off", "http_503")]

    assert attempt(ctx, turn) == ("Dropped", None)
    against_bots(player)
    assert take_deliveries(ctx) == [] and endpoint.all() == []

    webhook(player, endpoint.url)
    endpoint.status = 200
    assert state(player) == [("active", None)] and attempt(ctx, turn).fate == "Delivered"


def test_a_short_outage_switches_nothing_off_however_often_it_is_met(ctx, player, endpoint, turn):
    endpoint.status = 500
    assert {attempt(ctx, turn).fate for _ in range(12)} == {"Failed"}
    assert state(player) == [("failing", "http_500")]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_everything_for_that_endpoint(ctx, clock, player, endpoint, turn, as_date):
    endpoint.status = 429
    endpoint.headers = {"Retry-After": formatdate(clock.now + 600, usegmt=True) if as_date else "600"}
    assert attempt(ctx, turn) == ("Failed", 600)
    clock.advance(100)
    against_bots(player)
    [another] = take_deliveries(ctx)
    assert attempt(ctx, another) == ("Waiting", 500)
    assert len(endpoint.all()) == 1


@pytest.mark.parametrize(
    ("given", "wait"), [("soon", 5), ("-9", 5), ("9" * 40, 4 * HOUR), ("1 Jan 99999 00:00:00 GMT", 5)]
)
def test_a_senseless_retry_after_does_no_harm(ctx, endpoint, turn, given, wait):
    endpoint.status, endpoint.headers = 503, {"Retry-After": given}
    assert attempt(ctx, turn) == ("Failed", wait)


@pytest.mark.parametrize(
    ("kind", "status", "left"), [("webhook", 410, 0), ("webhook", 404, 1), ("push", 410, 0), ("push", 404, 0)]
)
def test_an_endpoint_that_is_gone_ends_its_subscription(ctx, player, endpoint, kind, status, left):
    hook = {"type": "webhook", "url": endpoint.url}
    player.post(SUBSCRIPTIONS, hook if kind == "webhook" else Browser().subscription(endpoint.url))
    endpoint.status = status
    against_bots(player)
    send_all(ctx)
    assert len(listed(player)) == left


def test_a_redirect_is_not_followed(ctx, player, endpoint, turn):
    endpoint.status, endpoint.headers = 307, {"Location": f"{endpoint.url}/elsewhere"}
    assert attempt(ctx, turn).fate == "Failed"
    assert [each.path for each in endpoint.all()] == ["/"]


@pytest.mark.parametrize("path", ["/hang", "/drip"])
def test_a_slow_endpoint_is_cut_off_and_then_rested(ctx, player, endpoint, monkeypatch, path):
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.2)
    webhook(player, endpoint.url + path)
    against_bots(player)
    [delivery] = take_deliveries(ctx)
    assert [attempt(ctx, delivery) for _ in range(2)] == [("Failed", 30), ("Waiting", 30)]
    assert state(player) == [("failing", "timeout")]


@pytest.mark.parametrize("since", ["answered", "timed out", "left", "unsubscribed", "deleted"])
def test_a_turn_that_is_out_of_date_is_dropped(ctx, clock, player, endpoint, turn, since):
    path = f"/v1/tables/{turn.notice['table']}"
    {
        "answered": lambda: play_hint(player, path),
        "timed out": lambda: clock.advance(14 * DAY),
        "left": lambda: player.post(f"{path}/leave"),
        "unsubscribed": lambda: player.delete(f"{SUBSCRIPTIONS}/{turn.subscription_id}"),
        "deleted": lambda: player.delete("/v1/me"),
    }[since]()
    assert attempt(ctx, turn) == ("Dropped", None)
    assert endpoint.all() == []


def test_a_test_is_tried_once_and_its_outcome_is_listed(ctx, player, endpoint):
    path = f"{SUBSCRIPTIONS}/{webhook(player, endpoint.url)['id']}/test"
    for status, outcome in [(500, "http_500"), (200, "delivered")]:
        endpoint.status = status
        test_id = player.post(path)["id"]
        [delivery] = take_deliveries(ctx)
        assert attempt(ctx, delivery).retry_in is None
        assert endpoint.next().json == {
            "id": test_id,
            "type": "test",
            "table": None,
            "game": None,
            "cursor": 0,
        }
        assert listed(player)[0]["test_outcome"] == outcome
    assert state(player) == [("active", None)]


def test_a_push_decrypts_with_the_subscribers_key_and_is_signed_with_ours(api, ctx, clock, player, endpoint):
    browser, key = Browser(), api.get("/v1/push-key")["key"]
    player.patch("/v1/me", {"lang": "zh"})
    player.post(SUBSCRIPTIONS, browser.subscription(f"{endpoint.url}/push/1"))
    against_bots(player, "shengji", clock={"turn_seconds": 600})
    [delivery] = take_deliveries(ctx)
    attempt(ctx, delivery)
    sent = endpoint.next()
    assert browser.read(sent.body) == delivery.payload | {"title": "升级", "body": "轮到你了。"}
    assert [sent.headers[name] for name in ("content-encoding", "ttl", "urgency")] == [
        "aes128gcm",
        "600",
        "high",
    ]
    assert len(sent.headers["topic"]) == 32

    token, sent_key = sent.headers["authorization"].removeprefix("vapid t=").split(",k=")
    _, claims, signature, point = (urlsafe_b64decode(part + "==") for part in [*token.split("."), key])
    pair = encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
    public_key_from(point).verify(pair, token.rpartition(".")[0].encode(), ECDSA(SHA256()))
    assert sent_key == key
    assert json.loads(claims) == {
        "aud": endpoint.url,
        "exp": clock.now - clock.now % (6 * HOUR) + 12 * HOUR,
        "sub": "mailto:paizhuo@example.com",
    }


def test_every_instance_sends_a_push_service_the_same_token_for_hours(ctx, clock, player, endpoint):
    def token_for(origin):
        webpush._token.cache_clear()  # As in another instance.
        made = player.post(SUBSCRIPTIONS, Browser().subscription(f"{origin.url}/{clock.now}"))
        player.post(f"{SUBSCRIPTIONS}/{made['id']}/test")
        attempt(ctx, *take_deliveries(ctx))
        player.delete(f"{SUBSCRIPTIONS}/{made['id']}")
        token = origin.next().headers["authorization"]
        assert HOUR < json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))["exp"] - clock.now < DAY
        clock.advance(HOUR)
        return token

    clock.advance(-clock.now % DAY)
    with listening() as another:
        elsewhere, *tokens = [token_for(each) for each in [another] + [endpoint] * 12]
    assert list(Counter(tokens).values()) == [5, 6, 1]
    assert elsewhere not in tokens


def test_the_ends_of_deals_and_tables_and_tests_are_worded_too(ctx, player, endpoint):
    browser = Browser()
    made = player.post(SUBSCRIPTIONS, browser.subscription(endpoint.url))
    path = against_bots(player, orders={"autoplay": True})
    while player.get(path)["status"] == "playing":
        pass
    player.post(f"{SUBSCRIPTIONS}/{made['id']}/test")
    send_all(ctx)
    bodies = [browser.read(each.body)["body"] for each in endpoint.all()]
    assert bodies[0] == "Deal 1 is over."
    assert bodies[-2:] == ["The match is over. See who won.", "Notices will arrive here."]


def test_an_app_takes_its_own_users_notices_at_one_webhook(api, ctx, player, endpoint):
    app, other_app = new_app(api), new_app(api)
    secret = app.post(APP_SUBSCRIPTIONS, {"type": "webhook", "url": endpoint.url})["secret"]
    made = user_of(app, "mei").post("/v1/tables", {"game": "lanzhou"})
    for guest in (user_of(app, "10086"), user_of(other_app, "lin"), player):
        guest.post("/v1/tables/join", {"code": made["code"]})
    send_all(ctx)
    notices = [Webhook(secret).verify(each.body, each.headers) for each in endpoint.all()]
    assert [(each["type"], each["user"]) for each in notices] == [("turn", "mei"), ("turn", "10086")]


def test_an_app_takes_the_messages_of_its_feed_at_a_webhook(api, ctx, endpoint):
    app = new_app(api)
    secret = app.post(APP_SUBSCRIPTIONS, {"type": "webhook", "url": endpoint.url, "topic": "messages"})[
        "secret"
    ]
    said = {"message_id": "1", "room": "hall", "user": {"id": "mei", "name": "Mei"}, "text": "new lanzhou"}
    path = "/v1/tables/" + app.post("/v1/chat/messages", said)["table"]
    user_of(app, "mei").post(f"{path}/bots")
    send_all(ctx)
    sent = [Webhook(secret).verify(each.body, each.headers) for each in endpoint.all()]
    assert sent and sent == app.get("/v1/apps/me/messages")["messages"]
