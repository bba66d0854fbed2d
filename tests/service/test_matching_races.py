from collections import Counter
from functools import partial

import pytest

from paizhuo.refusal import Refusal
from paizhuo.table.seating import NewTable
from paizhuo_api.chat.rooms import keep_in_room
from paizhuo_api.service.accounts.app_items import App
from paizhuo_api.service.accounts.apps import app_user
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player
from paizhuo_api.service.limits import seat_limits
from paizhuo_api.service.limits.allowances import WRONG_CODES
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.lobby import create_table, read_invite
from paizhuo_api.service.tables.matching import QuickMatch, quick_match
from paizhuo_api.service.tables.memberships import live_memberships
from paizhuo_api.service.tables.rematch import rematch
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.support.client import seated
from tests.support.races import caller_of, race
from tests.support.template import TABLE_NAME

WUSHIK = QuickMatch(game="wushik")


@pytest.fixture
def store(request, sqlite_store):
    """SQLite, unless the test asks for DynamoDB."""
    if getattr(request, "param", None) == "dynamodb":
        return DynamoDbStore(request.getfixturevalue("dynamodb"), TABLE_NAME)
    return sqlite_store


def callers(ctx, how_many):
    players = [Player(id=f"{number:016x}", name="Mei", created_at=0) for number in range(how_many)]
    ctx.store.write([player.put() for player in players])
    return [Caller(player.id, "token") for player in players]


def codes(outcomes):
    return Counter(outcome.code for outcome in outcomes if isinstance(outcome, Refusal))


@pytest.mark.parametrize("store", [pytest.param("dynamodb", marks=pytest.mark.slow), "sqlite"], indirect=True)
def test_forty_players_asking_at_once_fill_ten_tables(ctx):
    askers = callers(ctx, 40)
    views = race(ctx, [partial(quick_match, caller=each, asked=WUSHIK) for each in askers])
    assert not codes(views)
    tables = {table_id: load_table(ctx, table_id) for table_id in {view["id"] for view in views}}
    assert [table.status for table in tables.values()] == ["playing"] * 10
    for asker, view in zip(askers, views, strict=True):
        assert [each.table_id for each in live_memberships(ctx, asker.player_id)] == [view["id"]]
        assert tables[view["id"]].players[asker.player_id] == view["seat"]


def test_one_player_asking_four_times_at_once_takes_one_seat(ctx):
    [me] = callers(ctx, 1)
    views = race(ctx, [partial(quick_match, caller=me, asked=WUSHIK)] * 4)
    assert views == views[:1] * 4 and views[0]["seats"][1:] == [None] * 3


@pytest.mark.parametrize("store", ["dynamodb", "sqlite"], indirect=True)
def test_racing_askers_get_the_same_rematch(api, ctx):
    path, players = seated(api, 4, orders={"autoplay": True})
    table_id = path.split("/")[-1]
    views = race(
        ctx,
        [
            partial(rematch, caller=caller_of(ctx, each), table_id=table_id, carry_over=keep_in_room)
            for each in players
        ],
    )
    assert {view["id"] for view in views} == {load_table(ctx, table_id).next_table}
    assert [view["seat"] for view in views] == [0, 1, 2, 3]


def test_racing_passes_no_limit(configure, monkeypatch):
    monkeypatch.setattr(seat_limits, "MOST_LIVE_TABLES", 2)
    ctx = configure(rate_limits=True)
    [me] = callers(ctx, 1)
    opened = race(ctx, [partial(create_table, caller=me, asked=NewTable(game="wushik"))] * 5)
    assert codes(opened) == {"too_many_live_tables": 3}
    guesses = race(ctx, [partial(read_invite, caller=me, code="UUUUUUUU")] * (WRONG_CODES.own.most + 2))
    assert codes(guesses) == {"unknown_code": WRONG_CODES.own.most, "too_many_wrong_codes": 2}


def test_an_apps_first_requests_may_all_come_at_once(configure):
    ctx = configure(rate_limits=True)
    ctx.store.write([App(id="a", name="Bot", created_at=0).put()])
    players = race(ctx, [partial(app_user, app_id="a", user_id=number % 20) for number in range(40)])
    assert not codes(players) and len({player.id for player in players}) == 20
