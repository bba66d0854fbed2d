"""What clocks and other clients do reaches the chat once, through the feed."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from paizhuo.times import DAY, HOUR
from paizhuo_api.chat.delivery import feed
from paizhuo_api.chat.delivery.announcements import announce
from paizhuo_api.chat.delivery.feed import read_feed
from paizhuo_api.chat.delivery.listeners import BENEFIT_OF_THE_DOUBT
from paizhuo_api.service.accounts.players import player_key
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.tables.table_items import table_from
from paizhuo_api.store.interface import Delete, Unavailable
from tests.benchmarks.metering import MeteredStore
from tests.chat.talking import PEOPLE, room_text, to_room, to_user, user_text
from tests.notify.kit import APP_SUBSCRIPTIONS, against_bots
from tests.support.accounts import as_user, everything_in, new_app
from tests.support.client import play_hint, seated
from tests.support.races import race


def page(chat, after=0):
    return chat.app.get(f"/v1/apps/me/messages?after={after}")


def message(number):
    return {"id": str(number), "to": {"room": "lounge"}, "text": "Hello"}


def append(ctx, app_id, number, table="a"):
    batch = feed.Batch(
        app_id=app_id, batch_digest=f"{table}{number}", table_version=number, messages=[message(number)]
    )
    feed.append(ctx, SimpleNamespace(id=table, created_at=0), batch)


def read_all(chat, cursor=0):
    messages = []
    while True:
        found = page(chat, cursor)
        messages, cursor = messages + found["messages"], found["cursor"]
        if not found["more"]:
            return messages, cursor


def play_by_api(chat, user="mei", moves=1):
    """The path of a table that never sees a typed word."""
    path = against_bots(as_user(chat.app, user))
    for _ in range(moves):
        play_hint(as_user(chat.app, user), path)
    return path


def wait(chat, clock, seconds):
    clock.advance(seconds)
    sweep(chat.ctx, lambda: True)
    return chat.stream()


def test_a_move_from_another_client_is_announced_once(chat, store):
    table_id = chat.start()
    assert chat.stream() == []
    user, _ = chat.asked(table_id)
    play_hint(as_user(chat.app, user), f"/v1/tables/{table_id}")
    changes = list(store.changes)
    messages = chat.stream()
    assert f"{user.title()} plays" in room_text(messages)
    assert "Your hand" in user_text(messages, chat.asked(table_id)[0])

    store.changes = changes
    assert chat.stream() == messages
    assert page(chat) == {"messages": messages, "cursor": 1, "more": False}
    assert page(chat, 1) == {"messages": [], "cursor": 1, "more": False}


def test_a_reminder_and_then_a_timeout_are_announced(chat, clock):
    user, _ = chat.asked(chat.start())
    reminded = wait(chat, clock, 18 * HOUR)
    assert f"Still waiting for {user.title()}." in room_text(reminded)
    assert to_room(reminded)[0]["mentions"] == [{"id": user, "name": user.title()}]
    assert "6 hours left" in user_text(reminded, user)
    timed_out = wait(chat, clock, 6 * HOUR)
    assert f"{user.title()} plays" in room_text(timed_out)
    assert "time ran out" in user_text(timed_out, user)
    assert page(chat)["messages"] == reminded + timed_out


def test_a_timeout_that_a_chat_message_finds_is_still_announced(chat, clock):
    table_id = chat.start()
    user, _ = chat.asked(table_id)
    clock.advance(DAY)
    assert "plays" not in room_text(chat.say(user, "forced off"))
    assert f"{user.title()} plays" in room_text(chat.stream())


def test_a_secret_decision_is_chased_in_private_alone(chat, clock):
    chat.start("lanzhou")
    chat.whisper("mei", "pass")
    reminded = wait(chat, clock, 18 * HOUR)
    assert [each["to"] for each in reminded] == [{"user": user} for user in PEOPLE[1:]]
    assert not any("room" in each for each in reminded)


def test_a_player_put_on_autoplay_is_told_how_to_come_back(chat, clock):
    user, _ = chat.asked(chat.start())
    told = [user_text(wait(chat, clock, DAY), user) for _ in range(5)]
    assert ["autoplay off" in text for text in told] == [False] * 4 + [True]


def test_the_room_hears_of_a_lobby_that_fills_or_lapses(chat, api, clock):
    code = chat.table(chat.say("mei", "开桌 五十K")["table"]).code
    api.sign_up("Wen").post("/v1/tables/join", {"code": code})
    assert "Wen 入座" in room_text(chat.stream())
    assert "牌桌已解散" in room_text(wait(chat, clock, 7 * DAY))


def test_a_table_with_no_room_is_told_to_its_users(chat):
    page(chat)
    mei = as_user(chat.app, "mei")
    mei.patch("/v1/me", {"lang": "zh"})
    mei.post("/v1/tables", {"game": "wushik", "bots": 3})
    messages = chat.stream()
    assert messages == to_user(messages, "mei")
    assert "第 1 局开始" in user_text(messages, "mei")


def test_a_table_with_no_apps_user_costs_no_store_call(ctx, api, store):
    seated(api, 1, bots=3)
    ((_, item),) = store.changes
    assert announce(replace(ctx, store=None), None, table_from(item), 1) == []


def metered_stream(chat):
    """What the stream's work on the latest changes used."""
    store, (changes, chat.ctx.store.changes) = MeteredStore(chat.ctx.store), (chat.ctx.store.changes, [])
    for old, new in changes:
        announce(replace(chat.ctx, store=store), old and table_from(old), table_from(new), new.version)
    return store.used


def test_a_move_at_an_app_that_never_listens_writes_nothing_more(chat):
    path = play_by_api(chat, moves=0)
    chat.stream()
    play_hint(as_user(chat.app, "mei"), path)
    used = metered_stream(chat)
    assert (used["write_units"], used["get_many"], used["get"]) == (0, 1, 0)


def test_two_tables_of_an_app_that_listens_write_to_no_item_in_common(chat, store, monkeypatch):
    page(chat)
    written, write = [], store.write
    for user in "mei", "bo":
        play_by_api(chat, user, moves=2)
    monkeypatch.setattr(store, "write", lambda writes: written.extend(writes) or write(writes))
    chat.stream()
    assert len({each.item.key for each in written if not each.over}) == len(written) == 12


def test_a_subscriber_to_messages_is_told_and_can_read_the_same_in_the_feed(chat):
    hook = {"type": "webhook", "url": "https://paizhuo.example.com/hook", "topic": "messages"}
    chat.app.post(APP_SUBSCRIPTIONS, hook)
    play_by_api(chat)
    told = chat.stream()
    assert len(told) == 2 and read_all(chat)[0] == told


@pytest.mark.parametrize("stream_is_late", [False, True])
def test_a_first_read_tells_once_of_each_table_for_which_nothing_was_kept(chat, stream_is_late):
    paths = {str(user): play_by_api(chat, str(user)) for user in range(15)}
    as_user(chat.app, "0").post(f"{paths['0']}/leave")
    chat.start()
    assert stream_is_late or chat.stream() == []
    first = page(chat)
    assert first["more"]
    for user in "1", "14":
        play_hint(as_user(chat.app, user), paths[user])
    chat.stream()
    rest, cursor = read_all(chat, first["cursor"])
    messages = first["messages"] + rest
    assert [user_text(messages, user).count("Deal 1 begins") for user in paths][1:] == [1] * 14
    assert to_room(messages) == [] and not any(to_user(messages, user) for user in PEOPLE)
    for user, path in list(paths.items())[1:]:
        events = as_user(chat.app, user).get(f"{path}/events")["events"]
        plays = [event for event in events if event["type"] == "played"]
        assert user_text(messages, user).count(" plays ") == len(plays) > 0

    play_hint(as_user(chat.app, "2"), paths["2"])
    assert chat.stream() == page(chat, cursor)["messages"] != []


def test_a_feed_from_before_readers_were_noted_goes_on_until_it_is_clearly_unread(chat, clock):
    chat.ctx.store.write([feed.Head(app_id=chat.app.id, last=7).put()])
    play_by_api(chat)
    assert len(chat.stream()) == 2
    clock.advance(BENEFIT_OF_THE_DOUBT)
    play_by_api(chat, "bo")
    assert metered_stream(chat)["write_units"] == 0
    messages, cursor = read_all(chat, 7)
    assert "Your hand" in user_text(messages, "bo") and cursor > 7


def test_workers_that_write_at_once_leave_no_gap(chat):
    race(chat.ctx, [lambda ctx, n=n: append(ctx, chat.app.id, n % 5) for n in range(8)])
    assert page(chat) == {"messages": list(map(message, range(5))), "cursor": 5, "more": False}


def test_readers_that_read_at_once_are_given_the_same_numbers(chat):
    page(chat)
    for number in range(3):
        append(chat.ctx, chat.app.id, number)
    pages = race(chat.ctx, [lambda ctx: feed.read_feed(ctx, chat.app.id, 0)] * 4)
    assert [(each["messages"], each["cursor"]) for each in pages] == [(list(map(message, range(3))), 3)] * 4


@pytest.mark.parametrize("writes_made", [1, 2])
def test_a_read_that_is_cut_short_loses_and_doubles_nothing(chat, store, monkeypatch, writes_made):
    def write_for_a_while(writes):
        if store.writes >= last:
            raise Unavailable
        write(writes)

    page(chat)
    append(chat.ctx, chat.app.id, 0)
    write, last = store.write, store.writes + writes_made
    with monkeypatch.context() as patch:
        patch.setattr(store, "write", write_for_a_while)
        assert chat.app.refusal("GET", "/v1/apps/me/messages")[0] == 503
    append(chat.ctx, chat.app.id, 1)
    assert read_all(chat) == ([message(0), message(1)], 2)


@pytest.mark.parametrize("faulty", [0, 1])
def test_a_batch_that_a_query_just_missed_is_not_overtaken(chat, store, monkeypatch, faulty):
    """The first query passes batch 1 before it is written; or it ends, and the second passes it."""

    def query(partition, prefix, **page):
        items = whole(partition, prefix, **page)
        return [items[index] for index in seen.pop(0)] if prefix == "unread#" and seen else items

    page(chat)
    for number in range(3):
        append(chat.ctx, chat.app.id, number)
    whole, seen = store.query, [[0], [0, 2]] if faulty else [[0, 2]]
    monkeypatch.setattr(store, "query", query, raising=False)
    assert read_all(chat) == (list(map(message, range(3))), 3)


def test_the_feed_is_paged_and_its_cursor_outlives_its_messages(chat, clock, sqlite_store):
    total = feed.BATCHES_A_PAGE + 1
    for number in range(total):
        append(chat.ctx, chat.app.id, number)
    first = page(chat)
    assert (len(first["messages"]), first["more"]) == (total - 1, True)
    assert page(chat, first["cursor"]) == {"messages": [message(total - 1)], "cursor": total, "more": False}
    assert page(chat) == first

    clock.advance(2 * DAY)
    assert page(chat)["messages"] == []
    sqlite_store.delete_expired(clock.now)
    append(chat.ctx, chat.app.id, 99)
    assert page(chat) == page(chat, total) == {"messages": [message(99)], "cursor": total + 1, "more": False}


def test_a_feed_is_its_apps_alone_and_goes_with_it(chat, api, sqlite_store):
    page(chat)
    play_by_api(chat)
    chat.stream()
    assert new_app(api).get("/v1/apps/me/messages")["messages"] == []
    play_by_api(chat)
    chat.app.delete("/v1/apps/me")
    chat.stream()
    assert not any(
        item.key.partition.startswith(f"app#{chat.app.id}") for item in everything_in(sqlite_store)
    )


def test_a_change_that_is_read_again_after_a_users_deletion_is_not_kept_twice(chat):
    table = chat.table(chat.start(room=None))
    table.chat.replies = 0  # So no reply has told of it.
    read_feed(chat.ctx, chat.app.id, 0)
    assert len(announce(chat.ctx, None, table, 1)) == 4
    told = read_feed(chat.ctx, chat.app.id, 0)
    chat.ctx.store.write([Delete(player_key(next(iter(table.players))))])
    assert len(announce(chat.ctx, None, table, 1)) == 3
    assert read_feed(chat.ctx, chat.app.id, 0) == told
