"""The machine's clock runs a month ahead for a while, and is then put right."""

from dataclasses import replace

import pytest

from paizhuo.times import DAY, MINUTE, timestamp
from paizhuo_api import wiring
from paizhuo_api.chat.platforms.mailboxes import Mailbox
from paizhuo_api.local.clock_watch import ClockWatch
from paizhuo_api.local.folder import Folder
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.live.connections import MOST_OPENINGS
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.settings import Settings
from tests.notify import fixtures
from tests.notify.kit import SUBSCRIPTIONS, against_bots, take_changes, take_deliveries, webhook
from tests.support.sockets import MemorySockets, ticket_for

store, endpoint = fixtures.store, fixtures.endpoint

MONTH = 30 * DAY


@pytest.fixture
def settings():
    return Settings(allow_private_webhooks=True)


def test_allowances_are_as_new_and_still_run_out(api, clock):
    clock.advance(MONTH)
    player = api.sign_up()
    path = against_bots(player)
    player.get(path)
    clock.advance(-MONTH)
    assert player.get(path) and against_bots(player)
    statuses = [api.request("POST", "/v1/players", {"name": "Mei"}).status for _ in range(21)]
    assert statuses == [201] * 20 + [429]


def test_a_clock_that_is_only_a_little_behind_gives_no_new_allowance(api, clock):
    for _ in range(20):
        api.sign_up()
    clock.advance(-5)
    assert api.refusal("POST", "/v1/players", {"name": "Mei"}) == (429, "too_many_sign_ups")


def test_sockets_open_but_not_with_a_ticket_from_then(api, ctx, clock):
    wiring.install(replace(ctx, sockets=(sockets := MemorySockets())))
    player = api.sign_up()
    clock.advance(MONTH)
    for number in range(MOST_OPENINGS):
        assert sockets.open(ticket := ticket_for(player), str(number)) == (200, None)
    clock.advance(-MONTH)
    assert sockets.open(ticket_for(player), "new") == (200, None)
    assert sockets.open(ticket, "again") == (401, "invalid_ticket")


def test_an_endpoint_rests_no_longer_and_a_job_is_not_tried_for_a_month(api, ctx, clock, endpoint):
    player = api.sign_up()
    test = f"{SUBSCRIPTIONS}/{webhook(player, endpoint.url)['id']}/test"
    clock.advance(MONTH)
    against_bots(player)
    [early], endpoint.status, endpoint.headers = take_deliveries(ctx), 503, {"Retry-After": "60"}
    assert attempt(ctx, early) == ("Failed", 60)
    player.post(test)
    clock.advance(-MONTH)
    endpoint.headers = {}
    assert attempt(ctx, early) == ("Failed", None)
    assert player.post(test)


def test_a_mailbox_is_not_held(clock):
    box = Mailbox(partition="room#1", platform="telegram", held_until=clock.now + MONTH + MINUTE)
    assert box.is_held(clock.now + MONTH) and not box.is_held(clock.now)


@pytest.mark.parametrize("restarted", [False, True])
def test_turns_dailies_and_deliveries_come_back_to_the_present(api, ctx, store, clock, tmp_path, restarted):
    player = api.sign_up()
    webhook(player, "http://127.0.0.1:1")
    daily = f"/v1/clubs/{player.post('/v1/clubs', {'name': 'Friday'})['id']}/daily"
    untouched = against_bots(player, clock={"turn_seconds": 40 * MINUTE})
    as_it_was = player.get(untouched)
    take_changes(ctx)
    with Folder(tmp_path) as folder:
        folder.last_time = clock.now
        watch = ClockWatch(ctx, store, folder)
        clock.advance(MONTH)
        watch.look()
        path = against_bots(player, clock={"turn_seconds": MINUTE})
        player.post(daily, {"game": "wushik", "hour": 8, "time_zone": "UTC"})
        store.outbox.exchange([], take_deliveries(ctx))
        [queued] = store.outbox.due_jobs(clock.now)
        store.outbox.put_off(queued, clock.now + 5)
        clock.advance(-MONTH)
        (ClockWatch(ctx, store, folder) if restarted else watch).look()
    assert player.get(path)["decision"]["deadline"] == timestamp(clock.now + MINUTE)
    assert player.get(untouched) == as_it_was
    assert "2027-01-01T08:00:00Z" in str(player.get(daily))
    assert store.outbox.due_jobs(clock.now) == [queued]
    clock.advance(MINUTE)
    assert sweep(ctx, lambda: True) == 1
