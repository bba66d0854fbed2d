"""Talk goes with its table or its author, and a message goes at the operator's word."""

import pytest

from paizhuo.times import DAY
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.talk.reading import said_by
from paizhuo_api.service.talk.removal import remove_message
from tests.support.accounts import as_user, everything_in, new_app
from tests.support.client import seated
from tests.talk.kit import RECORDING, finish, say, texts, unread


def talk_in(sqlite_store):
    return [
        item
        for item in everything_in(sqlite_store)
        if item.key.partition.startswith("talk#") or item.key.sort.startswith(("said#", "talker#"))
    ]


@pytest.mark.parametrize("deals", [1, 2])
def test_it_lasts_as_long_as_its_table_and_no_longer(api, ctx, clock, sqlite_store, deals):
    path, (mei, bo) = seated(
        api, 2, "shengji", bots=2, options={"deals": deals}, clock={"turn_seconds": 7 * DAY}
    )
    for number in range(40):
        say(mei, path, str(number))
    bo.post(f"{path}/talk/voice", RECORDING)
    clock.advance(DAY)
    finish(path, [mei, bo])

    def wait(seconds):
        clock.advance(seconds)
        sqlite_store.delete_expired(clock.now)
        sweep(ctx, lambda: True)

    wait(ctx.settings.retention_days * DAY - 1)
    assert len(texts(bo, path)) == 41
    wait(1)
    assert talk_in(sqlite_store) == []


def test_a_deleted_player_leaves_no_word_or_name_even_where_they_had_left(api, sqlite_store):
    path, (mei, bo, lan) = seated(api, 3)
    for number in range(40):
        say(bo, path, f"secret {number}")
    bo.post(f"{path}/talk/voice", RECORDING)
    say(mei, path, "stays")
    mei.patch(f"{path}/talk", {"mute": lan.id})
    for player in bo, lan:
        player.post(f"{path}/leave")
        player.delete("/v1/me")
    page = mei.get(f"{path}/talk")
    assert (texts(mei, path), page["unread"], page["muted"], page["removals"]) == (["stays"], 0, [], 41)
    kept = repr(talk_in(sqlite_store))
    assert not any(trace in kept for trace in (bo.id, lan.id, "secret", "voice#"))


def test_it_goes_with_an_app(api, sqlite_store):
    path, (mei,) = seated(api, 1)
    app = new_app(api)
    user = as_user(app, "bo")
    assert user.refusal("GET", f"{path}/talk") == (404, "unknown_table")
    user.post("/v1/tables/join", {"code": mei.get(path)["code"]})
    user.post(f"{path}/talk/voice", RECORDING)
    app.delete(f"/v1/apps/{app.id}")
    assert [item.key.sort for item in talk_in(sqlite_store)] == ["talk"]


def test_a_removed_message_is_gone_and_a_repeat_does_not_bring_it_back(api, ctx, sqlite_store):
    path, (mei, bo) = seated(api, 2)
    note = (f"{path}/talk/voice", RECORDING, {"Idempotency-Key": "one"})
    bo.post(*note), say(bo, path, "sorry")
    for _ in range(2):
        remove_message(ctx, path.split("/")[-1], 1)
    assert bo.refusal("POST", *note) == (404, "unknown_message")
    assert (texts(bo, path), unread(mei), mei.get(f"{path}/talk")["removals"]) == (["sorry"], 1, 1)
    assert [each.words.text for each in said_by(ctx, bo.id, None).rows] == ["sorry"]
    assert "voice#" not in repr(talk_in(sqlite_store))
