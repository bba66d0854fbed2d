import re

import pytest

from paizhuo_api.service.operating.survey import reports
from tests.chat.talking import to_user, user_text
from tests.support.accounts import as_user


@pytest.fixture(autouse=True)
def table(chat):
    return chat.start(people=("mei", "bo", "lan"))


def answer(chat, text, room=None):
    """All of it must be for the sender alone."""
    reply = chat.say("mei", text, room)
    assert reply["messages"] == to_user(reply, "mei")
    return user_text(reply, "mei")


def blocked(chat):
    return [each["name"] for each in as_user(chat.app, "mei").get("/v1/me/blocks")["blocks"]]


@pytest.mark.parametrize(
    ("block", "show", "unblock", "told"),
    [
        ("block bo", "blocks", "unblock Bo", "Bo is blocked"),
        ("拉黑Bo", "黑名单", "移出黑名单 Bo", "已拉黑 Bo"),
        ("拉黑 @Bo", "黑名单", "取消拉黑 Bo", "已拉黑 Bo"),
    ],
)
def test_a_player_is_blocked_listed_and_unblocked(chat, block, show, unblock, told):
    assert told in answer(chat, block) and blocked(chat) == ["Bo"]
    assert "Bo" in answer(chat, show)
    assert "Bo" in answer(chat, unblock) and blocked(chat) == []


def test_in_a_room_it_takes_a_slash_and_the_room_hears_nothing(chat):
    for chatter in "拉黑你", "block Bo", "举报 Bo", "report message Bo", "my data":
        assert answer(chat, chatter, "lounge") == ""
    assert "Bo is blocked" in answer(chat, "/block Bo", "lounge")


@pytest.mark.parametrize("text", ["block", "block L", "block Nobody"])
def test_anything_but_a_whole_name_is_asked_about(chat, text):
    [question] = chat.whisper("mei", text)["messages"]
    assert "Whom do you mean?" in question["text"] and blocked(chat) == []
    [lan] = (each["text"] for each in question["buttons"] if each["label"] == "Lan")
    assert "Lan is blocked" in answer(chat, lan)


def test_a_name_and_a_message_are_reported_with_the_reason(chat, ctx, clock):
    chat.whisper("bo", "say first")
    chat.whisper("bo", "say 难听的话")
    assert "已向管理员举报名字 Bo" in answer(chat, "举报 Bo 名字 不雅")
    clock.advance(1)
    assert "“难听的话” from Bo has been reported" in answer(chat, "report message Bo rude")
    kept = [(each.name, each.message and each.message.text, each.note) for each in reports(ctx)]
    assert kept == [("Bo", None, "名字 不雅"), ("Bo", "难听的话", "rude")]


def test_a_players_data_is_a_link_away(chat, configure, api):
    chat.ctx = configure(public_url="https://paizhuo.example")
    code = re.search(r"#/link/(\w+)\n", answer(chat, "我的数据"))[1]
    token = api.post("/v1/links/open", {"code": code, "device": "0" * 32})["token"]
    assert api.with_token(token).get("/v1/me/data")["records"][0]["data"]["user"] == "mei"
