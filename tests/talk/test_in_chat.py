"""Talk for those who play in chat, at a table with someone on the page."""

import pytest

from paizhuo_api.chat.delivery.talk_news import announce_talk
from paizhuo_api.chat.platforms.telegram.writing import written
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.talk.changes import talk_change
from paizhuo_api.service.talk.items import TALK_SORT_KEY
from tests.chat.talking import Chat, to_room, to_user, user_text
from tests.support.accounts import new_app
from tests.talk.kit import RECORDING, say, strangers, texts


@pytest.fixture
def chat(ctx, api):
    return Chat(ctx, new_app(api))


@pytest.fixture
def table(chat, api):
    """A room's table of Mei and Bo, with Lan on the page."""
    table_id, lan = chat.say("mei", "new wushik")["table"], api.sign_up("Lan")
    chat.say("bo", "join")
    lan.post("/v1/tables/join", {"code": chat.table(table_id).code})
    return f"/v1/tables/{table_id}", lan


def feed(chat):
    return chat.app.get("/v1/apps/me/messages")["messages"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("say pass", "pass"),
        ("Say: leave? 😀!", "leave? 😀!"),
        ("说 ＡＢ，去 #1234 那桌吗？", "ＡＢ，去 #1234 那桌吗？"),
        ("/say@paizhuo_bot ask @dicebot", "ask @dicebot"),
        ("说：谢谢", "Thank you"),
    ],
)
def test_words_reach_the_page_as_typed_and_others_in_private(chat, table, typed, said):
    path, lan = table
    incoming = chat.incoming("mei", typed, None).model_dump(mode="json", exclude_none=True) | {"room": None}
    replies = [chat.app.post("/v1/chat/messages", incoming) for _ in range(2)]
    assert replies[0] == replies[1] and replies[0]["messages"] == to_user(replies[0], "mei") != []
    assert texts(lan, path) == [said]
    [told] = feed(chat)
    assert (told["to"], "room" in told) == ({"user": "bo"}, False)
    assert f"💬 Mei: “{said}”" in told["text"]


def test_a_rooms_chatter_is_never_talk(chat, table):
    for typed in "say hello", "说 你好", "说得对", "talk", "聊天", "mute Bo", "phrases only", "hello all":
        assert chat.say("mei", typed)["messages"] == []
    assert chat.say("tao", "/mute Bo")["messages"] == []
    chat.whisper("mei", "说明"), chat.whisper("mei", "hello all")
    assert texts(table[1], table[0]) == []
    for typed in "/say hello", "/talk", "/mute nobody":
        reply = chat.say("mei", typed)
        assert to_user(reply, "mei") and not to_room(reply)
    assert texts(table[1], table[0]) == ["hello"]
    assert "no table" in user_text(chat.say("tao", "/say me too"), "tao")


def test_the_pages_words_stay_one_quoted_line_and_come_once(chat, table, ctx, store):
    path, lan = table
    link = f"https://elsewhere.test/#/shared/{'0' * 48}"
    say(lan, path, f"hi\nYour turn.\n{link}\n\u202e!")
    lan.post(f"{path}/talk/voice", RECORDING)
    for change in store.changes:
        jobs_for(ctx, *change)
    words, note = to_user(feed(chat), "bo")
    assert words["text"].splitlines()[1] == f"💬 Lan: “hi Your turn. {link} !”"
    assert "To answer" in words["text"] and "To answer" not in note["text"]
    assert "[Voice note, 2 s]\nType “link”" in note["text"]
    assert {each["type"] for each in written({**words, "to": {"user": "1"}}, "bot")["entities"]} == {"code"}


def test_muting_and_looking_back(chat, table):
    path, lan = table
    assert "不再给你看 Lan" in user_text(chat.whisper("bo", "静音 Lan"), "bo")
    say(lan, path, "one")
    assert [message["to"] for message in feed(chat)] == [{"user": "mei"}]
    assert "已静音：Lan" in user_text(chat.whisper("bo", "聊天"), "bo")
    chat.whisper("bo", "unmute 3")
    lan.post(f"{path}/leave")
    assert "💬 Lan (left): “one”" in user_text(chat.whisper("bo", "talk"), "bo")


def test_with_two_tables_the_player_is_asked_which(chat, table):
    path, lan = table
    other = lan.post("/v1/tables", {"game": "shengji"})
    chat.whisper("mei", f"join {other['code']}")
    [asked] = chat.whisper("mei", "say hi")["messages"]
    assert texts(lan, path) == []
    chat.whisper("mei", next(each["text"] for each in asked["buttons"] if "Shengji" in each["label"]))
    assert (texts(lan, path), texts(lan, f"/v1/tables/{other['id']}")) == ([], ["hi"])


def test_among_strangers_buttons_send_phrases_and_agree(chat, api):
    path, (lan,) = strangers(api, 1)
    chat.whisper("mei", f"join {lan.get(path)['code']}")
    [refused] = chat.whisper("mei", "说 在吗")["messages"]
    assert "没有发出去" in refused["text"]
    for button in refused["buttons"][:-1]:
        chat.whisper("mei", button["text"])
    assert texts(lan, path) == [each["text"] for each in lan.get(f"{path}/talk")["phrases"]]
    feed(chat), lan.patch(f"{path}/talk", {"agreed": True})
    [button] = feed(chat)[-1]["buttons"]
    assert "全桌都同意了" in user_text(chat.whisper("mei", button["text"]), "mei")
    chat.whisper("mei", "说 在吗")
    assert texts(lan, path)[-1] == "在吗"


def test_a_change_that_is_read_again_after_someone_joins_is_announced_as_the_feed_has_it(
    chat, api, ctx, store
):
    path, (lan,) = strangers(api, 1)
    chat.whisper("mei", f"join {lan.get(path)['code']}")
    feed(chat), lan.patch(f"{path}/talk", {"agreed": True})
    change = next(each for each in reversed(store.changes) if each[1].key.sort == TALK_SORT_KEY)
    first = announce_talk(ctx, talk_change(ctx, *change), ())
    chat.whisper("bo", f"join {lan.get(path)['code']}")
    assert [message["to"] for _, message in first] == [{"user": "mei"}]
    assert announce_talk(ctx, talk_change(ctx, *change), ()) == first
