"""The last trick and the last deal."""

import pytest

from paizhuo.table.events import events_of
from tests.chat.talking import room_text, to_room, user_text


def count(table, kind):
    return sum(event["type"] == kind for event in events_of(table.deal, None, 0))


def test_the_last_trick_is_the_last_whole_one(chat):
    table_id = chat.start("shengji")
    assert "first round is not over" in room_text(chat.say("mei", "last trick"))
    chat.play_until(table_id, lambda table: count(table, "cards_played") == 9)
    trick, _, since = room_text(chat.say("watcher", "last trick")).partition("Since then:")
    assert (trick.count(" plays "), trick.count("takes the trick"), since.count(" plays ")) == (4, 1, 1)
    for text in "上一轮", "上轮", "看上一轮", "上一轮出的什么？", "上一墩", "/上一轮":
        assert room_text(chat.say("bo", text)).count(" 出 ") == 5, text
    assert not to_room(whispered := chat.whisper("bo", "previous trick"))
    assert trick in user_text(whispered, "bo")


def test_in_mahjong_it_is_the_last_four_discards(chat):
    chat.play_until(chat.start("lanzhou"), lambda table: count(table, "discarded") == 8)
    told = room_text(chat.say("mei", "上一轮"))
    assert "上一巡" in told
    assert (told.count(" 打 "), "摸到" in told) == (4, False)


def test_both_reach_back_from_a_new_deal(chat):
    table_id = chat.start("shengji")
    assert "No deal has been scored yet" in room_text(chat.say("mei", "last deal"))
    chat.play_until(table_id, lambda table: table.deal.number == 2)
    assert "第 1 局：\n" in room_text(chat.say("mei", "上一局怎么算的？"))
    assert room_text(chat.say("mei", "last trick")).count(" plays ") == 4


def test_the_last_deal_outlasts_its_table(chat):
    table_id = chat.start(people=["mei"])
    scored = room_text(chat.say("mei", "autoplay")).split("\n")
    result = next(line for line in scored if "win the deal" in line)
    assert result in room_text(chat.say("watcher", "last deal"))
    chat.say("mei", "rematch")
    for reply in chat.say("mei", "/score"), chat.whisper("mei", "last game"):
        assert reply["table"] == table_id
        assert result in reply["messages"][0]["text"]


@pytest.mark.parametrize("text", ["上一局", "上一轮", "score", "last round"])
def test_a_room_without_tables_is_talking_of_something_else(chat, text):
    assert chat.say("mei", text)["messages"] == []
    assert chat.whisper("mei", text)["messages"]


def test_a_lobby_has_no_last_trick(chat):
    chat.say("mei", "new shengji")
    assert "Play has not started yet" in room_text(chat.say("mei", "last trick"))
