"""What a request costs the store, and what happens when the store fails it."""

import logging

import pytest
from botocore.exceptions import ReadTimeoutError

from paizhuo.table import seating
from paizhuo.times import DAY
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Put
from paizhuo_api.telemetry import logger
from tests.support.client import next_to_act, play_hint, seated


@pytest.fixture
def calls(dynamodb):
    made = []
    dynamodb.meta.events.register("before-call.dynamodb", lambda model, **_: made.append(model.name))
    return made


@pytest.fixture
def lose_next_write_reply(dynamodb):
    armed = []

    def lose(model, **_):
        if armed and model.name in ("PutItem", "TransactWriteItems"):
            raise armed.pop()

    dynamodb.meta.events.register("after-call.dynamodb", lose)
    yield lambda: armed.append(ReadTimeoutError(endpoint_url=""))
    assert not armed


def stored(store, path):
    return store.get(table_key(path.split("/")[-1]))


@pytest.mark.parametrize(("people", "bots"), [(4, 0), (1, 3)])
@pytest.mark.parametrize("game", ["wushik", "shengji", "lanzhou"])
def test_an_ordinary_move_is_two_reads_and_one_write(api, store, calls, clock, configure, game, people, bots):
    path, players = seated(api, people, game, bots)
    configure(rate_limits=True)
    wake_at = stored(store, path).wake_at
    for _ in range(3):
        clock.advance(60)
        player = next_to_act(path, players)
        answer = player.get(f"{path}/hint")
        calls.clear()
        player.post(f"{path}/actions", answer)
        assert calls == ["GetItem", "GetItem", "PutItem"]
    assert stored(store, path).wake_at == wake_at, "a move wrote to the index"


def test_looking_and_repeating_write_nothing(api, calls):
    path, [me] = seated(api, 1, bots=3)
    answer = me.get(f"{path}/hint")
    me.post(f"{path}/actions", answer)
    calls.clear()
    me.post(f"{path}/actions", answer)
    me.get(path)
    assert calls == ["GetItem"] * 4


def test_a_move_whose_write_lost_its_reply_is_not_played_again(api, store, lose_next_write_reply):
    path, [me] = seated(api, 1, bots=3)
    version = stored(store, path).version
    lose_next_write_reply()
    played = play_hint(me, path)
    assert played["decision"]["id"] == "2" and played["events"][0]["seat"] == 0
    assert stored(store, path).version == version + 1


def test_opening_joining_and_leaving_know_their_own_lost_writes(api, lose_next_write_reply):
    host, guest = api.sign_up(), api.sign_up()
    lose_next_write_reply()
    table = host.post("/v1/tables", {"game": "wushik"})
    assert len(host.get("/v1/me/tables")["tables"]) == 1
    lose_next_write_reply()
    assert guest.post("/v1/tables/join", {"code": table["code"]})["seat"] == 1
    lose_next_write_reply()
    assert guest.post(f"/v1/tables/{table['id']}/leave")["seats"][1:] == [None] * 3


def test_a_store_that_is_down_gives_503(api, dynamodb):
    path, [me] = seated(api, 1, bots=3)
    answer = me.get(f"{path}/hint")

    def time_out(**_):
        raise ReadTimeoutError(endpoint_url="")

    dynamodb.meta.events.register("before-call.dynamodb.PutItem", time_out)
    reply = me.request("POST", f"{path}/actions", answer)
    assert (reply.status, reply.headers["Retry-After"]) == (503, "2")
    dynamodb.meta.events.unregister("before-call.dynamodb.PutItem", time_out)
    assert me.post(f"{path}/actions", answer)["decision"]["id"] == "2"


def test_an_item_of_a_newer_format_gives_503_and_is_left_alone(api, ctx, store, clock):
    path, [me] = seated(api, 1, bots=3)
    answer, item = me.get(f"{path}/hint"), stored(store, path)
    newer = item._replace(version=item.version + 1, format=item.format + 1)
    store.write([Put(newer)])
    assert me.refusal("POST", f"{path}/actions", answer) == (503, "newer_format")
    clock.advance(2 * DAY)
    sweep(ctx, lambda: True)
    assert stored(store, path) == newer


def test_a_fault_is_logged_without_what_it_said(api, monkeypatch):
    path, [me] = seated(api, 1, bots=3)
    hand, lines = str(me.get(path)["state"]["hand"]), []

    def fail(*_, **__):
        raise KeyError(hand)

    listener = logging.Handler()
    listener.emit = lambda record: lines.append(logger.registered_formatter.format(record))
    monkeypatch.setattr(logging.getLogger(logger.service), "handlers", [listener])
    monkeypatch.setattr(seating, "leave", fail)
    reply = me.request("POST", f"{path}/leave")
    said = reply.body.decode() + "".join(lines)
    assert reply.status == 500 and "KeyError" in said and "leave_table" in said
    assert hand not in said and me.headers["Authorization"].split()[1] not in said


def test_orders_that_end_the_table_may_be_repeated(api, lose_next_write_reply):
    path, [me] = seated(api, 1, bots=3)
    lose_next_write_reply()
    assert me.patch(f"{path}/orders", {"autoplay": True}) == me.patch(f"{path}/orders", {"autoplay": True})
    assert me.refusal("PATCH", f"{path}/orders", {"autoplay": False}) == (409, "table_over")
