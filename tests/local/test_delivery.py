"""The local server's stand-ins for the stream and the queue."""

import errno
import socket
import sys
import threading
from contextlib import closing
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from botocore.exceptions import ReadTimeoutError
from standardwebhooks import Webhook

from paizhuo_api import wiring
from paizhuo_api.local import chores, courier
from paizhuo_api.local.chores import repeat
from paizhuo_api.local.watched import WatchedDynamoDb, WatchedSqlite
from paizhuo_api.notify.channels import posting
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Conflict, Item, Put, Unavailable
from tests.notify import fixtures
from tests.notify.kit import (
    SUBSCRIPTIONS,
    Browser,
    against_bots,
    listed,
    take_changes,
    take_deliveries,
    webhook,
)
from tests.support.client import Client, over_http, play_hint
from tests.support.processes import serving, until
from tests.support.template import TABLE_NAME

store, settings, endpoint = fixtures.store, fixtures.settings, fixtures.endpoint


@pytest.fixture
def start_courier(ctx, endpoint, monkeypatch):
    monkeypatch.setattr(courier, "IDLE_SECONDS", 0.005)
    monkeypatch.setattr(chores, "SECONDS_AFTER_FAULT", 0.005)
    stop, others = threading.Event(), set(threading.enumerate())
    yield lambda ctx: repeat(courier.Courier(ctx, ctx.store.outbox).round, 0.005, stop)
    stop.set()
    endpoint.closing.set()
    until(lambda: set(threading.enumerate()) <= others)  # Before the store is closed under them.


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


@pytest.mark.parametrize(("descriptors", "hanging"), [(256, 4 * 4 + 3), (10_000, 7 * 4)])
def test_endpoints_that_hang_take_few_senders_and_leave_some(
    api, ctx, endpoint, start_courier, monkeypatch, descriptors, hanging
):
    monkeypatch.setattr(courier, "most_descriptors", lambda: descriptors)
    slow, quick = [api.sign_up() for _ in range(7)], api.sign_up()
    for player in slow:
        for number in range(20):
            webhook(player, f"{endpoint.url}/hang?{number}")
        against_bots(player)
    webhook(quick, f"{endpoint.url}/quick")
    start_courier(ctx)
    assert all(endpoint.next().path.startswith("/hang") for _ in range(hanging))
    against_bots(quick)
    assert endpoint.next().path == "/quick"
    assert listed(quick)[0]["status"] == "active"


@pytest.mark.parametrize("failing", ["dial", "resolve"])
def test_a_shortage_of_descriptors_is_not_held_against_a_subscription(
    api, ctx, clock, endpoint, start_courier, monkeypatch, failing
):
    def no_descriptor(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    def no_lookup(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    player, outbox = api.sign_up(), ctx.store.outbox
    webhook(player, endpoint.url)
    against_bots(player)
    with monkeypatch.context() as patch:
        patch.setattr(posting, failing, no_descriptor if failing == "dial" else no_lookup)
        if failing == "resolve":
            patch.setattr(posting, "socket", SimpleNamespace(socket=no_descriptor, gaierror=socket.gaierror))
        start_courier(ctx)
        until(lambda: outbox.due_jobs(clock.now + 5) and not outbox.due_jobs(clock.now))
    assert listed(player)[0]["status"] == "active"
    clock.advance(5)
    assert endpoint.next().json["type"] == "turn"


@pytest.mark.parametrize(("write", "status"), [("exchange", 204), ("finish", 204), ("put_off", 500)])
def test_while_the_outbox_cannot_be_written_nothing_is_done_twice(
    api, ctx, clock, endpoint, start_courier, monkeypatch, write, status
):
    def full_for_a_while(*arguments):
        if next(tries) < 10:
            raise Unavailable("SQLITE_FULL")
        really_write(*arguments)

    player, outbox, tries, fanned_out = api.sign_up(), ctx.store.outbox, count(), []
    really_write = getattr(outbox, write)
    webhook(player, endpoint.url)
    against_bots(player)
    endpoint.status = status
    monkeypatch.setattr(courier, "jobs_for", lambda *change: fanned_out.append(1) or jobs_for(*change))
    monkeypatch.setattr(outbox, write, full_for_a_while)
    start_courier(ctx)
    assert endpoint.next().json["type"] == "turn"
    until(lambda: not outbox.due_jobs(clock.now))
    assert (endpoint.all(), fanned_out) == ([], [1])


def test_a_delivery_is_not_repeated_because_its_success_cannot_be_stored(
    api, ctx, clock, endpoint, monkeypatch
):
    def full(_):
        raise Unavailable("SQLITE_FULL")

    player = api.sign_up()
    webhook(player, endpoint.url)
    against_bots(player)
    [delivery], endpoint.status = take_deliveries(ctx), 500
    assert attempt(ctx, delivery).fate == "Failed"
    endpoint.status = 204
    monkeypatch.setattr(ctx.store, "write", full)
    assert attempt(ctx, delivery) == ("Delivered", None)


class TestLostReplies:
    @pytest.fixture
    def store(self, dynamodb, tmp_path):
        with closing(WatchedDynamoDb(dynamodb, TABLE_NAME, tmp_path / "outbox")) as store:
            yield store

    @staticmethod
    def put(version, body=b"mine"):
        return [Put(Item(table_key("t"), version, 1, body))]

    @staticmethod
    def fail_once(dynamodb, event, failure):
        def fail(**_):
            dynamodb.meta.events.unregister(f"{event}.dynamodb.PutItem", fail)
            return failure()

        dynamodb.meta.events.register_first(f"{event}.dynamodb.PutItem", fail)

    @staticmethod
    def time_out():
        raise ReadTimeoutError(endpoint_url="")

    @pytest.mark.parametrize("how", ["given up on", "sent again by botocore"])
    def test_a_move_whose_reply_was_lost_is_told_once(self, api, ctx, dynamodb, endpoint, how):
        player = api.sign_up()
        webhook(player, endpoint.url)
        path = against_bots(player)
        take_changes(ctx)
        loss = ("after-call", self.time_out) if how == "given up on" else ("needs-retry", lambda: 0)
        self.fail_once(dynamodb, *loss)
        table = play_hint(player, path)
        ctx.store.settle_doubts()
        assert [each.payload["decision"] for each in take_deliveries(ctx)] == [table["decision"]["id"]]

    def test_it_is_told_in_order_though_another_write_follows_at_once(self, ctx, store, dynamodb):
        self.fail_once(dynamodb, "after-call", self.time_out)
        with pytest.raises(Unavailable):
            store.write(self.put(1))
        store.write(self.put(2))
        store.settle_doubts()
        assert [change.new.version for change in take_changes(ctx)] == [1, 2]

    def test_a_write_that_did_not_land_is_never_told(self, ctx, store, dynamodb):
        self.fail_once(dynamodb, "before-call", self.time_out)
        with pytest.raises(Unavailable):
            store.write(self.put(1, b"lost"))
        store.settle_doubts()
        store.write(self.put(1))
        with pytest.raises(Conflict):
            store.write(self.put(1))
        store.settle_doubts()
        assert [change.new.body for change in take_changes(ctx)] == [b"mine"]
        assert store.outbox.in_doubt() == []

    def test_it_is_told_by_the_next_server_after_a_crash(self, ctx, store, dynamodb, tmp_path):
        self.fail_once(dynamodb, "after-call", sys.exit)
        with pytest.raises(SystemExit):
            store.write(self.put(1))
        with closing(WatchedDynamoDb(dynamodb, TABLE_NAME, tmp_path / "outbox")) as later:
            later.settle_doubts()
            assert len(later.outbox.due_changes(ctx.now())) == 1
