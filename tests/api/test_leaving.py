"""What leaving a table does to a player's totals."""

import pytest

from tests.notify.kit import new_app, user_of
from tests.support.client import play_out, seated


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def totals(player):
    return player.get("/v1/me")["totals"]


def test_leaving_a_table_of_bots_counts_as_a_loss(api):
    path, [me] = seated(api, 1, bots=3)
    me.post(f"{path}/leave")
    assert totals(me) == {"wushik": {"tables": 1, "wins": 0, "score": 0}}


def test_everyone_who_abandons_mahjong_keeps_what_they_had_lost(api):
    path, players = seated(api, 2, "lanzhou", bots=2)
    scores = [player.post(f"{path}/leave") for player in players][-1]["state"]["totals"]
    assert min(scores[:2]) < 0
    assert [totals(each)["lanzhou"] for each in players] == [
        {"tables": 1, "wins": 0, "score": min(score, 0)} for score in scores[:2]
    ]


def test_leaving_a_lobby_counts_nothing(api):
    path, [me] = seated(api, 1)
    me.post(f"{path}/leave")
    assert totals(me) == {}


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_user_id_that_is_used_again_inherits_nothing(api, leaves_first):
    user, (path, [host]) = user_of(new_app(api), "seven"), seated(api, 1, bots=2)
    user.post("/v1/tables/join", {"code": host.get(path)["code"]})
    if leaves_first:
        user.post(f"{path}/leave")
    user.delete("/v1/me")
    assert totals(user) == {}
    play_out(path, [host])
    assert (totals(user), totals(host)["wushik"]["tables"]) == ({}, 1)
