from itertools import count

import pytest

from paizhuo.table.seating import NewTable, open_table
from paizhuo.table.timeouts import settle
from paizhuo.table.verify import verify
from paizhuo.times import DAY
from paizhuo_api.service.accounts import deletion
from paizhuo_api.service.accounts.players import load_player
from paizhuo_api.service.tables.edits import TableEdit
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from
from paizhuo_api.store.interface import Unavailable
from tests.support.accounts import as_user, everything_in, kinds_in, new_app, token_for
from tests.support.client import seated

UNFINISHED = 429, "deletion_unfinished"
PLAYS_ITSELF = {"game": "wushik", "bots": 3, "orders": {"autoplay": True}}


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def people_at_tables(store):
    tables = [table_from(item) for item in everything_in(store) if item.key.sort == TABLE_SORT_KEY]
    return {player_id for table in tables for player_id in table.players}


def test_bots_take_a_deleted_players_seats_and_their_name_leaves_old_tables(api, store):
    ended, [me, friend] = seated(api, 2, bots=2, orders={"autoplay": True})
    playing, waiting = (friend.post("/v1/tables", {"game": "wushik", "bots": bots}) for bots in (2, 0))
    for table in playing, waiting:
        me.post("/v1/tables/join", {"code": table["code"]})
    tablet = api.with_token(me.post("/v1/me/tokens")["token"])
    assert me.request("DELETE", "/v1/me").status == 204
    assert me.refusal("DELETE", "/v1/me") == tablet.refusal("GET", ended) == (401, "invalid_token")
    assert friend.get(ended)["seats"][0] == {"player": None, "name": None, "bot": False}
    assert friend.get(f"/v1/tables/{playing['id']}")["seats"][1]["bot"]
    assert friend.get(f"/v1/tables/{waiting['id']}")["seats"][1] is None
    assert verify(friend.get(f"{ended}/record"))["deals"]
    friend.patch(f"/v1/tables/{playing['id']}/orders", {"autoplay": True})
    assert friend.get("/v1/me")["totals"]["wushik"]["tables"] == 2
    assert me.id not in str(everything_in(store))


def test_tables_that_are_overdue_or_have_expired_are_no_obstacle(api, store, clock):
    me = api.sign_up()
    me.post("/v1/tables", PLAYS_ITSELF)
    me.post("/v1/tables", {"game": "wushik"})
    clock.advance(100 * DAY)
    me.delete("/v1/me")
    assert kinds_in(store) == {"table", "invite"}


def test_a_deletion_cut_short_at_any_write_is_finished_by_repeating_it(api, store, monkeypatch):
    write = store.write
    for kept in count():
        me = api.sign_up()
        me.post("/v1/tables", PLAYS_ITSELF)
        me.post("/v1/tables", {"game": "wushik", "bots": 3})
        tried = count()

        def failing(writes, tried=tried, kept=kept):
            if next(tried) >= kept:
                raise Unavailable
            write(writes)

        with monkeypatch.context() as patch:
            patch.setattr(store, "write", failing)
            if me.request("DELETE", "/v1/me").status == 204:
                break
        me.delete("/v1/me")
        assert kinds_in(store) == {"table", "invite"} and not people_at_tables(store)
    assert kept > 5


def test_a_thousand_ended_tables_take_three_requests(api, ctx, store):
    me = api.sign_up()
    host = load_player(ctx, me.id).person
    lobby = open_table(
        NewTable(game="wushik"), host, table_id="", code="", secret=b"", now=ctx.now() - 7 * DAY
    )
    settle(lobby, ctx.now())
    for number in range(1000):
        TableEdit(ctx, lobby.model_copy(update={"id": f"{number:016x}", "code": str(number)})).commit()
    live = me.post("/v1/tables", {"game": "wushik", "bots": 3, "public": True})
    assert me.refusal("DELETE", "/v1/me") == UNFINISHED
    assert me.get(f"/v1/tables/{live['id']}")["status"] == "abandoned"
    assert me.refusal("POST", "/v1/tables", {"game": "wushik"}) == (409, "being_deleted")
    assert [me.request("DELETE", "/v1/me").status for _ in range(2)] == [429, 204]
    assert kinds_in(store) == {"table", "invite"} and not people_at_tables(store)


def test_a_slow_deletion_stops_in_time_to_answer(api, store, clock, monkeypatch):
    me, write = api.sign_up(), store.write
    for _ in range(3):
        me.post("/v1/tables", {"game": "wushik"})
    monkeypatch.setattr(store, "write", lambda writes: (clock.advance(4), write(writes)))
    assert me.refusal("DELETE", "/v1/me") == UNFINISHED


def test_an_app_is_shut_at_once_even_if_deleting_it_takes_longer(api, store, monkeypatch):
    monkeypatch.setattr(deletion, "MOST_STEPS", 2)
    app = new_app(api)
    users = [token_for(app, each) for each in "123"]
    assert app.refusal("DELETE", "/v1/apps/me") == UNFINISHED
    for caller in *users, as_user(app, "4"):
        assert caller.refusal("GET", "/v1/me/tables") == (401, "invalid_token")
    app.delete("/v1/apps/me")
    assert everything_in(store) == []


def test_a_deleted_user_of_an_app_starts_afresh(api):
    app = new_app(api)
    user, device = as_user(app, "1"), token_for(app, "1")
    user.post("/v1/tables", PLAYS_ITSELF)
    user.delete("/v1/me")
    assert user.get("/v1/me")["totals"] == {}
    assert device.refusal("GET", "/v1/me") == (401, "invalid_token")
