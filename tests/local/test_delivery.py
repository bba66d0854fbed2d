"""The local server's stand-ins for the stream and the queue."""

import threading
import time
from contextlib import closing
from dataclasses import replace

import pytest
from standardwebhooks import Webhook

from paizhuo_api import wiring
from paizhuo_api.local import courier
from paizhuo_api.local.chores import repeat
from paizhuo_api.local.watched import WatchedDynamoDb, WatchedSqlite
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Conflict, Item, Put
from tests.notify import fixtures
from tests.notify.kit import SUBSCRIPTIONS, Browser, against_bots, listed, take_changes, webhook
from tests.support.client import Client, over_http, play_hint
from tests.support.processes import serving
from tests.support.template import TABLE_NAME

store, settings, endpoint = fixtures.store, fixtures.settings, fixtures.endpoint


@pytest.fixture
def start_courier(ctx, endpoint, monkeypatch):
    monkeypatch.setattr(courier, "IDLE_SECONDS", 0.005)
    stop, others = threading.Event(), set(threading.enumerate())
    yield lambda ctx: repeat(courier.Courier(ctx, ctx.store.outbox).round, 0.005, stop)
    stop.set()
    endpoint.closing.set()
    until(lambda: set(threading.enumerate()) <= others)  # Before the store is closed under them.


def until(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


def test_what_is_pending_at_a_kill_is_delivered_after_it(tmp_path, endpoint):
    browser, data = Browser(), tmp_path / "data"
    with serving(data, "--allow-private-webhooks") as server:
        player = Client(over_http(server.url)).sign_up()
        secret = webhook(player, f"{endpoint.url}/hang")["secret"]
        player.post(SUBSCRIPTIONS, browser.subscription(f"{endpoint.url}/push"))
        against_bots(player)
        sent = {each.path: each for each in (endpoint.next(), endpoint.next())}
        assert browser.read(sent["/push"].body)["id"] == sent["/hang"].headers["webhook-id"]
    with serving(data, "--allow-private-webhooks"):
        while (again := endpoint.next()).path != "/hang":
            pass
    assert Webhook(secret).verify(again.body, again.headers) == sent["/hang"].json


def test_a_change_outlives_the_process_that_made_it(api, ctx, tmp_path, endpoint, start_courier):
    player = api.sign_up()
    webhook(player, endpoint.url)
    against_bots(player)
    with closing(WatchedSqlite(tmp_path / "store")) as reopened:
        assert len(reopened.outbox.due_changes(ctx.now())) == 1
    start_courier(ctx)
    assert endpoint.next().json["type"] == "turn"


def test_a_write_that_fails_leaves_no_change(ctx):
    with pytest.raises(Conflict):
        ctx.store.write(
            [Put(Item(table_key(name), version, 1, b"")) for name, version in [("a", 1), ("b", 2)]]
        )
    assert take_changes(ctx) == []


def test_a_failed_delivery_is_tried_again_when_its_time_comes(api, ctx, clock, endpoint, start_courier):
    player = api.sign_up()
    webhook(player, endpoint.url)
    endpoint.status = 500
    against_bots(player)
    start_courier(ctx)
    first, outbox = endpoint.next(), ctx.store.outbox
    until(lambda: not outbox.due_jobs(clock.now))
    assert listed(player)[0]["status"] == "failing"
    endpoint.status = 200
    clock.advance(5)
    assert endpoint.next().body == first.body
    until(lambda: not outbox.due_jobs(clock.now * 2))


def test_a_hanging_endpoint_delays_no_move_and_no_other_notice(api, ctx, endpoint, start_courier):
    start_courier(ctx)
    slow, quick = api.sign_up(), api.sign_up()
    webhook(slow, f"{endpoint.url}/hang")
    webhook(quick, f"{endpoint.url}/quick")
    path = against_bots(slow)
    assert endpoint.next().path == "/hang"
    play_hint(slow, path)
    against_bots(quick)
    assert endpoint.next().path == "/quick"
    assert listed(slow)[0]["status"] == "active"  # Its deadline has not come yet.


def test_a_change_that_cannot_be_read_is_kept_and_holds_up_no_other(api, ctx, endpoint, start_courier):
    ctx.store.write([Put(Item(table_key("newer"), 1, 99, b"?"))])
    player = api.sign_up()
    webhook(player, endpoint.url)
    against_bots(player)
    start_courier(ctx)
    assert endpoint.next().json["type"] == "turn"
    assert [change.new.format for change in ctx.store.outbox.due_changes(ctx.now() + 5)] == [99]


def test_on_dynamodb_a_move_costs_no_more_calls_and_is_told(api, ctx, dynamodb, endpoint, start_courier):
    watched = replace(ctx, store=WatchedDynamoDb(dynamodb, TABLE_NAME))
    wiring.install(watched)
    player = api.sign_up()
    webhook(player, endpoint.url)
    path, calls = against_bots(player), []
    hint = player.get(f"{path}/hint")
    dynamodb.meta.events.register("before-call.*.*", lambda model, **_: calls.append(model.name))
    table = player.post(f"{path}/actions", hint)
    assert calls == ["GetItem", "GetItem", "PutItem"]
    start_courier(watched)
    assert endpoint.next().json["decision"] == table["decision"]["id"]  # The first turn is out of date.
