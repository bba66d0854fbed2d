"""Asking for experts in chat, and hearing from them."""

from dataclasses import replace

import pytest

from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.service.tables.thinking import answer_for_experts, occasion_of
from tests.chat.talking import room_text, user_text
from tests.support.experts import quick_experts


@pytest.fixture(autouse=True)
def _quick_experts():
    with quick_experts():
        yield


def let_them_think(chat, table_id):
    while occasion := occasion_of(chat.table(table_id)):
        answer_for_experts(chat.ctx, table_id, occasion)
    return chat.stream()


@pytest.mark.parametrize(
    ("opening", "filling", "level"),
    [
        ("开桌 升级 高手", "补位", "expert"),
        ("开桌升级高手", "补位 普通", "normal"),
        ("开桌 高手 五十K 限时10分钟", "补位", "expert"),
        ("開桌 蘭州麻將 專家機器人", "補位", "expert"),
        ("new shengji expert", "bots", "expert"),
        ("new wushik 1000 against expert bots clock=10m", "bots", "expert"),
        ("/new friends bots=Expert", "/bots", "expert"),
        ("new wushik expert", "bots normal", "normal"),
        ("new wushik", "bots", "normal"),
        *(
            ("new wushik", filling, "expert")
            for filling in (
                "bots expert",
                "expert bots",
                "add experts",
                "高手补位",
                "补位高手",
                "加高手机器人",
            )
        ),
    ],
)
def test_the_level_is_said_when_a_table_is_opened_or_filled(chat, opening, filling, level):
    table_id = chat.say("mei", opening)["table"]
    chat.say("mei", filling)
    table = chat.table(table_id)
    assert table.status == "playing" and {seat.level for seat in table.seats[1:]} == {level}


@pytest.mark.parametrize(
    "talk", ["高手", "高手啊", "expert", "bots are hard", "hard", "add normal", "你是高手"]
)
def test_talk_of_experts_is_chatter(talk):
    assert read_command(talk, in_private=False) is None


def test_a_player_hears_who_is_thinking_and_then_all_their_moves_at_once(chat):
    table_id = chat.start("wushik expert", ["mei"], room=None)
    let_them_think(chat, table_id)
    reply = chat.whisper(*chat.asked(table_id))
    assert user_text(reply, "mei").endswith("Expert 2 is thinking…")
    [message] = let_them_think(chat, table_id)
    assert all(said in message["text"] for said in ("Expert 2", "Expert 3", "Expert 4", "Your hand"))


def test_with_experts_off_a_room_is_told_so(chat):
    playing = chat.start("wushik expert", ["mei"])
    if not chat.table(playing).thinking:
        chat.say(*chat.asked(playing))
    chat.ctx = replace(chat.ctx, settings=chat.ctx.settings.model_copy(update={"expert_tables_a_day": 0}))
    assert "normal bots play on" in room_text(let_them_think(chat, playing))
    assert "没有开放高手机器人" in room_text(chat.say("bo", "开桌 升级 高手"))
    lobby = chat.say("bo", "new shengji")["table"]
    assert "Experts are turned off" in room_text(chat.say("bo", "bots expert"))
    assert chat.table(lobby).status == "waiting"
