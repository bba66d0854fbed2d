"""An app lists its own users, tables and results, and nobody else's."""

import pytest

from paizhuo.times import DAY
from tests.clubs.kit import EVENS_WIN, finish, pages
from tests.support.accounts import as_user, new_app, token_for


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def listed(app, what):
    return pages(app, f"/v1/apps/me/{what}", what)


def test_users_come_a_page_at_a_time_with_the_apps_own_ids(api, monkeypatch):
    monkeypatch.setattr("paizhuo_api.service.paging.A_PAGE", 2)
    app, other = new_app(api), new_app(api)
    users = {name: token_for(app, name) for name in ("a", "b", "c", "老王", "gone")}
    token_for(other, "theirs")
    users.pop("gone").delete("/v1/me")
    assert {each["user"]: each["player"] for each in listed(app, "users")} == {
        n: u.id for n, u in users.items()
    }
    assert users["a"].refusal("GET", "/v1/apps/me/users") == (403, "app_key_needed")


def test_a_table_is_listed_while_one_of_its_users_sits_there_and_then_among_results(api, ctx, clock):
    app, other = new_app(api), new_app(api)
    table = api.sign_up().post("/v1/tables", {"game": "wushik", "bots": 0})
    path, code = f"/v1/tables/{table['id']}", {"code": table["code"]}
    as_user(app, "1").post("/v1/tables/join", code)
    as_user(app, "1").post(f"{path}/leave")
    assert listed(app, "tables") == []
    for user in as_user(app, "1"), as_user(other, "x"), as_user(app, "2"):
        user.post("/v1/tables/join", code)
    assert [each["users"] for each in listed(app, "tables")] == [[None, "1", None, "2"]]
    assert [each["users"] for each in listed(other, "tables")] == [[None, None, "x", None]]
    finish(ctx, table["id"])
    assert listed(app, "tables") == []
    assert [(each["id"], each["result"]) for each in listed(app, "results")] == [(table["id"], EVENS_WIN)]
    as_user(other, "x").delete("/v1/me")
    assert listed(other, "results") == []
    clock.advance(91 * DAY)
    assert listed(app, "results") == []
