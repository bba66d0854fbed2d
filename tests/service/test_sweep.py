import json
from collections import Counter
from itertools import count
from threading import Barrier

import pytest

from paizhuo.table import stand_ins
from paizhuo.table.verify import verify
from paizhuo.times import DAY, MINUTE
from paizhuo_api.local.gateway import Invocation
from paizhuo_api.service.tables.sweep import MOST_CONFLICTS, PUT_OFF, sweep
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import ALL_SHARDS, Conflict, Item, Key, Put, shard_of
from paizhuo_api.timers.handler import handler
from tests.stack.cloudformation import deployed, of_type
from tests.support.client import next_to_act, play_hint, seated

QUICK = {"turn_seconds": MINUTE}


def always():
    return True


def item_at(store, path):
    """Read without a request, which would settle the table itself."""
    return store.get(table_key(path.split("/")[-1]))


def misses_at(store, path):
    return sum(seat.misses for seat in table_from(item_at(store, path)).seats)


@pytest.mark.parametrize("game", ["wushik", "shengji", "lanzhou"])
def test_a_table_of_four_silent_players_sleeps_and_at_last_is_abandoned(api, ctx, store, clock, game):
    path, _ = seated(api, 4, game)
    while not (table := table_from(item_at(store, path))).asleep:
        clock.advance(DAY)
        sweep(ctx, always)
    assert table.deal.number == 1
    assert sorted(seat.orders.autoplay for seat in table.seats) == [False, True, True, True]
    clock.advance(30 * DAY - 1)
    sweep(ctx, always)
    assert table_from(item_at(store, path)).cursor == table.cursor
    clock.advance(1)
    sweep(ctx, always)
    assert table_from(item_at(store, path)).status == "abandoned"
    assert list(store.due(clock.now)) == []


def test_a_late_or_repeated_sweep_times_out_one_decision(api, ctx, store, clock):
    path, players = seated(api, 4, clock=QUICK)
    clock.advance(30 * DAY)
    assert [sweep(ctx, always), sweep(ctx, always)] == [1, 0]
    assert misses_at(store, path) == 1
    assert next_to_act(path, players).get(path)["decision"]["deadline"] == "2027-01-31T00:01:00Z"


def test_a_sweep_that_is_cut_short_leaves_the_rest_for_the_next(api, ctx, store, clock):
    paths = []
    for _ in range(3):
        paths.append(seated(api, 1, bots=3, clock=QUICK)[0])
        clock.advance(1)
    clock.advance(MINUTE)
    visits = count()
    sweep(ctx, lambda: next(visits) < 2)
    assert [misses_at(store, path) for path in paths] == [1, 1, 0]
    sweep(ctx, always)
    assert [misses_at(store, path) for path in paths] == [1, 1, 1]


def test_a_table_woken_early_is_set_to_its_real_time(api, ctx, store, clock):
    path, [me] = seated(api, 1, bots=3, clock=QUICK)
    clock.advance(40)
    play_hint(me, path)
    clock.advance(5)
    table = me.get(path)
    assert sweep(ctx, always) == 1
    assert item_at(store, path).wake_at == clock.now + 40
    assert me.get(path) == table


def test_the_sweep_carries_on_with_what_a_request_had_no_time_for(api, ctx, store, monkeypatch):
    monkeypatch.setattr(stand_ins, "MOST_STEPS", 20)
    path, _ = seated(api, 1, bots=3, orders={"autoplay": True})
    assert table_from(item_at(store, path)).status == "playing"
    assert sweep(ctx, always) > 1
    assert table_from(item_at(store, path)).status == "finished"


def test_a_table_that_raises_is_put_off_and_holds_up_no_other(api, ctx, store, clock):
    broken, _ = seated(api, 1, bots=3, clock=QUICK)
    clock.advance(1)
    sound, _ = seated(api, 1, bots=3, clock=QUICK)
    item = item_at(store, broken)
    store.write([Put(item._replace(version=item.version + 1, body=b"torn"))])
    clock.advance(MINUTE)
    sweep(ctx, always)
    assert misses_at(store, sound) == 1
    assert (item_at(store, broken).body, item_at(store, broken).wake_at) == (b"torn", clock.now + PUT_OFF)


@pytest.mark.parametrize("room", ["single", "1000"])
def test_an_ended_table_expires_with_its_deals_and_not_before(api, ctx, dynamodb, clock, room):
    def lasting():
        """What is left once the sweep and DynamoDB's TTL have both done their work."""
        sweep(ctx, always)
        rows = dynamodb.scan(TableName="paizhuo")["Items"]
        kept = [row for row in rows if "expires_at" not in row or int(row["expires_at"]["N"]) > clock.now]
        return [row["sk"]["S"] for row in kept if table_id in str(row)]

    path, [me] = seated(api, 1, bots=3, options={"room": room}, orders={"autoplay": True})
    table_id = path.split("/")[-1]
    sweep(ctx, always)
    clock.advance(90 * DAY - 1)
    deals = me.get(path)["deal"]
    assert len([sort for sort in lasting() if sort.startswith(("deal#", "table"))]) == deals
    assert verify(me.get(f"{path}/record"))["deals"]
    clock.advance(1)
    assert me.refusal("GET", path) == (404, "unknown_table")
    assert me.get("/v1/me/tables?status=finished")["tables"] == []
    assert lasting() == []


def test_a_table_that_keeps_conflicting_is_left_for_the_next_sweep(api, ctx, store, clock, monkeypatch):
    def conflict(writes):
        raise Conflict

    seated(api, 1, bots=3, clock=QUICK)
    clock.advance(MINUTE)
    monkeypatch.setattr(store, "write", conflict)
    assert sweep(ctx, always) == MOST_CONFLICTS


def on_autoplay(player):
    table = {"game": "lanzhou", "bots": 3, "options": {"deals": 200}, "orders": {"autoplay": True}}
    return f"/v1/tables/{player.post('/v1/tables', table)['id']}"


@pytest.fixture
def slow_writes(sqlite_store, ctx, clock, monkeypatch):
    """Gives a function that sweeps for so many seconds, in which each write takes one."""
    monkeypatch.setattr(stand_ins, "MOST_STEPS", 2)
    write = sqlite_store.write

    def sweep_for(seconds):
        monkeypatch.setattr(sqlite_store, "write", lambda writes: (write(writes), clock.advance(1)))
        stop_at = clock.now + seconds
        sweep(ctx, lambda: clock.now < stop_at)

    return sweep_for


class TestSharing:
    @pytest.fixture
    def store(self, sqlite_store):
        return sqlite_store

    @pytest.mark.parametrize("overdue", [0, 6])
    def test_one_players_tables_on_autoplay_delay_nobodys_clock(
        self, api, store, clock, slow_writes, overdue
    ):
        busy = api.sign_up()
        for _ in range(5):
            on_autoplay(busy)
        path, _ = seated(api, 4, clock={"turn_seconds": 8})
        began = clock.now
        clock.advance(overdue)
        slow_writes(10 - overdue)
        assert misses_at(store, path) == 1
        [timer] = [seat.timer for seat in table_from(item_at(store, path)).seats if seat.timer]
        assert timer.started_at == began + 8
        assert item_at(store, path).version == 6  # Four to sit down, the reminder and the miss.

    def test_players_take_turns_however_many_tables_they_have(self, api, store, slow_writes):
        greedy, modest = api.sign_up(), api.sign_up()
        paths = [*(on_autoplay(greedy) for _ in range(5)), on_autoplay(modest)]
        slow_writes(20)
        assert [item_at(store, path).version - 1 for path in paths] == [2, 2, 2, 2, 2, 10]

    def test_a_visit_that_hangs_holds_up_no_other(self, api, store, clock, monkeypatch):
        paths = [seated(api, 1, bots=3, clock=QUICK)[0] for _ in range(3)]
        clock.advance(MINUTE)
        all_there, get = Barrier(3, timeout=30), store.get
        with monkeypatch.context() as patch:
            patch.setattr(store, "get", lambda key: (all_there.wait(), get(key))[1])
            assert handler({}, Invocation()) == {"visits": 3}
        assert [misses_at(store, path) for path in paths] == [1, 1, 1]


@pytest.mark.parametrize("sweepers", [1, 2, 4])
def test_the_stacks_sweepers_share_the_shards_between_them(ctx, store, sweepers):
    keys = [Key(f"table#{number}", "table") for number in range(32)]
    assert {shard_of(key) for key in keys} == set(ALL_SHARDS)
    store.write([Put(Item(key, 1, 1, b"torn", wake_at=1)) for key in keys])
    rules = of_type(deployed(Sweepers=str(sweepers)), "Events::Rule").values()
    events = [json.loads(rule["Targets"][0]["Input"]) for rule in rules if rule.get("State") != "DISABLED"]
    visits = {event["sweeper"]: handler(event, Invocation())["visits"] for event in events}
    assert visits == Counter(shard_of(key) % sweepers for key in keys) and len(events) == sweepers
