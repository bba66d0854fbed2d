"""The link to a finished deal."""

import re
from dataclasses import replace

import pytest

from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.chat.reading.deal_numbers import deal_number
from tests.chat.talking import room_text, to_room, user_text

UNKNOWN = (404, "unknown_replay")


@pytest.fixture
def chat(chat):
    chat.ctx = replace(
        chat.ctx, settings=chat.ctx.settings.model_copy(update={"public_url": "https://pz.example"})
    )
    return chat


def route_in(text):
    return "/v1/replays/" + re.search(r"(?m)^https://pz\.example/#/shared/(\w+)$", text)[1]


def two_deals(chat):
    chat.start("shengji decks=1 deals=2", people=["mei"])
    chat.whisper("mei", "autoplay")


def test_a_player_gets_the_last_deal_or_any_other_and_the_room_can_open_it(chat, api):
    two_deals(chat)
    last = room_text(chat.say("mei", "复盘"))
    assert "第 2 局复盘" in last and "撤回复盘 2" in last
    assert api.get(route_in(last))["number"] == 2
    assert api.get(route_in(room_text(chat.say("mei", "replay 1"))))["number"] == 1
    assert not to_room(whispered := chat.whisper("mei", "replay"))
    assert route_in(user_text(whispered, "mei")) == route_in(last)
    assert "no finished deal of that number" in room_text(chat.say("mei", "replay 3"))


def test_an_onlooker_is_given_a_link_that_there_is_but_neither_makes_nor_withdraws_one(chat, api):
    two_deals(chat)
    assert "Only this table’s players" in room_text(chat.say("watcher", "replay"))
    route = route_in(room_text(chat.say("mei", "replay")))
    assert route_in(room_text(chat.say("watcher", "replay"))) == route
    assert "Only this table’s players" in room_text(chat.say("watcher", "withdraw replay"))
    api.get(route)


def test_a_link_is_withdrawn_and_a_repeated_message_neither_makes_nor_takes_another(chat, api):
    two_deals(chat)
    first = route_in(room_text(chat.say("mei", "复盘第一局", message_id="ask")))
    assert "第 1 局的复盘链接已撤回" in room_text(chat.say("mei", "撤回复盘", message_id="withdraw"))
    assert route_in(room_text(chat.say("mei", "复盘第一局", message_id="ask"))) == first
    assert api.refusal("GET", first) == UNKNOWN
    assert "no such link" in room_text(chat.say("mei", "replay off"))
    second = route_in(room_text(chat.say("mei", "replay 1")))
    chat.say("mei", "撤回复盘", message_id="withdraw")
    api.get(second)


def test_a_deal_in_play_has_no_link(chat):
    chat.start()
    for text in "replay", "replay 1":
        assert "once it is over" in room_text(chat.say("mei", text))


def test_a_room_without_tables_is_talking_of_something_else(chat):
    assert chat.say("mei", "复盘")["messages"] == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Replay deal 12", ("replay", 12)),
        ("replay the last deal", ("replay", None)),
        ("复盘上一局", ("replay", None)),
        ("第三局复盘", ("replay", 3)),
        ("復盤 第十局", ("replay", 10)),
        ("复盘二十一", ("replay", 21)),
        ("/replay off", ("unshare", None)),
        ("withdraw replay 2", ("unshare", 2)),
        ("撤回复盘 第2局", ("unshare", 2)),
        ("复盘会议几点开", None),
        ("replay that song", None),
    ],
)
def test_its_words(text, meant):
    command = read_command(text, in_private=False)
    assert (command and (command.name, deal_number(command.rest))) == meant
