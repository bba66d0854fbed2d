"""Deleting a player, an app or a club."""

from paizhuo_api.service.accounts import deletion
from tests.clubs.kit import ODDS_WIN, Club, feed, finish
from tests.support.accounts import everything_in, kinds_in, new_app, token_for


def mentions(sqlite_store, text):
    items = (item for item in everything_in(sqlite_store) if item.key.sort != "table")
    return [item.key for item in items if text in " ".join(item.key) or text.encode() in item.body]


def test_a_deleted_player_leaves_no_trace_and_the_others_standings_stay(club, sqlite_store):
    four = club.four()
    club.play(four)
    club.play(four, ODDS_WIN, "shengji")
    club.play(four[1:2], bots=3)
    before = club.figures("rating", "tables", "wins", "score")
    four[1].delete("/v1/me")
    assert club.figures("rating", "tables", "wins", "score") == {n: r for n, r in before.items() if n != "Bo"}
    assert club.admin.get(club.path)["members"] == 3
    (result,) = club.admin.get(f"{club.path}/results?game=shengji")["results"]
    assert [seat["name"] for seat in result["seats"]] == ["Mei", None, "Lan", "Tao"]
    assert result["seats"][1]["won"] and not result["seats"][1]["bot"]
    assert mentions(sqlite_store, four[1].id) == []


def test_a_player_who_is_deleted_before_the_count_is_not_brought_back_by_it(club, ctx, sqlite_store):
    four = club.four()
    finish(ctx, club.open(four)["id"])
    ended = ctx.store.changes[-1]
    four[1].delete("/v1/me")
    ctx.store.changes.append(ended)
    feed(ctx)
    assert club.figures("rating") == {"Mei": (1541,), "Lan": (1541,), "Tao": (1459,)}
    assert mentions(sqlite_store, four[1].id) == []


def test_a_user_who_comes_back_under_the_same_id_starts_afresh(club, api):
    app = new_app(api)
    club.play([club.take_in(token_for(app, "7"))], bots=3)
    token_for(app, "7").delete("/v1/me")
    club.take_in(token_for(app, "7"))
    assert club.rows() == []
    assert club.admin.get(f"{club.path}/results")["results"][0]["seats"][0]["player"] is None


def test_an_app_takes_its_users_out_of_others_clubs_and_their_own_clubs_with_them(
    club, ctx, api, sqlite_store
):
    app = new_app(api)
    users = [club.take_in(token_for(app, name)) for name in "abc"]
    own = Club(ctx, api, users[0])
    own.play([users[0], own.take_in(users[1])], bots=2)
    club.play([club.admin, *users])
    app.delete("/v1/apps/me")
    assert club.figures("rating", "wins") == {"Mei": (1541, 1)}
    assert not any(mentions(sqlite_store, each) for each in (own.id, app.id, *(user.id for user in users)))


def test_closing_a_club_is_finished_by_asking_again(club, sqlite_store, monkeypatch):
    four = club.four()
    club.play(four)
    monkeypatch.setattr(deletion, "MOST_STEPS", 1)
    assert club.admin.refusal("DELETE", club.path) == (429, "deletion_unfinished")
    assert four[1].refusal("GET", club.path) == (404, "unknown_club")
    club.admin.delete(club.path)
    assert [key.sort[:8] for key in mentions(sqlite_store, club.id)] == ["request#"]  # It expires.


def test_a_club_goes_with_its_last_member(club, sqlite_store):
    club.play([club.admin], bots=3)
    club.admin.post(f"{club.path}/leave")
    assert "club" not in kinds_in(sqlite_store)
