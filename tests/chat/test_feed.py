"""What clocks and other clients do reaches the chat once, through the feed."""

from dataclasses import replace

from paizhuo.times import DAY, HOUR
from paizhuo_api.chat.delivery import feed
from paizhuo_api.chat.delivery.announcements import announce
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.tables.table_items import table_from
from tests.chat.talking import PEOPLE, room_text, to_room, to_user, user_text
from tests.support.accounts import as_user, everything_in, new_app
from tests.support.client import play_hint, seated
from tests.support.races import race


def page(chat, after=0):
    return chat.app.get(f"/v1/apps/me/messages?after={after}")


def message(number):
    return {"id": str(number), "to": {"room": "lounge"}, "text": "Hello"}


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
    mei = as_user(chat.app, "mei")
    mei.patch("/v1/me", {"lang": "zh"})
    mei.post("/v1/tables", {"game": "wushik", "bots": 3})
    messages = chat.stream()
    assert messages == to_user(messages, "mei")
    assert "第 1 局开始" in user_text(messages, "mei")


def test_a_table_with_no_apps_user_costs_no_store_call(ctx, api, store):
    seated(api, 1, bots=3)
    ((_, item),) = store.changes
    assert announce(replace(ctx, store=None), None, table_from(item)) == []


def test_workers_that_write_at_once_leave_no_gap(chat):
    race(chat.ctx, [lambda ctx, n=n: feed.append(ctx, chat.app.id, [message(n % 5)]) for n in range(8)])
    found = page(chat)
    assert (sorted(each["id"] for each in found["messages"]), found["cursor"]) == (list("01234"), 5)


def test_a_batch_that_a_query_just_missed_is_not_skipped(chat, store, monkeypatch):
    for number in range(3):
        feed.append(chat.ctx, chat.app.id, [message(number)])
    whole = store.query
    monkeypatch.setattr(store, "query", lambda *given, **named: whole(*given, **named)[::2], raising=False)
    assert page(chat) == {"messages": [message(0)], "cursor": 1, "more": True}


def test_the_feed_is_paged_and_its_cursor_outlives_its_messages(chat, clock, sqlite_store):
    total = feed.BATCHES_A_PAGE + 1
    for number in range(total):
        feed.append(chat.ctx, chat.app.id, [message(number)])
    first = page(chat)
    assert (len(first["messages"]), first["more"]) == (total - 1, True)
    assert page(chat, first["cursor"]) == {"messages": [message(total - 1)], "cursor": total, "more": False}

    clock.advance(2 * DAY)
    assert page(chat)["messages"] == []
    sqlite_store.delete_expired(clock.now)
    feed.append(chat.ctx, chat.app.id, [message("new")])
    assert (
        page(chat) == page(chat, total) == {"messages": [message("new")], "cursor": total + 1, "more": False}
    )


def test_a_feed_is_its_apps_alone_and_goes_with_it(chat, api, sqlite_store):
    feed.append(chat.ctx, chat.app.id, [message(1)])
    assert new_app(api).get("/v1/apps/me/messages")["messages"] == []
    chat.app.delete("/v1/apps/me")
    feed.append(chat.ctx, chat.app.id, [message(2)])
    assert not any(b"Hello" in item.body for item in everything_in(sqlite_store))
