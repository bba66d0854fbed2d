"""Wushik's and mahjong's house rules, typed as players type them."""

import pytest

from tests.chat.talking import room_text, user_text
from tests.games.wushik.notation import cards
from tests.table.tables import arrange

HANDS = ["S34567 S9 BJJ RJJ", "H45678 H2", "D345", "C345"]


def staged(chat):
    """Whoever sits in seat 0 leads."""
    table = chat.table(chat.start("五十K 带王 顺子 下家接风"))
    arrange(table, {"hands": list(map(cards, HANDS)), "leader": 0})
    chat.overwrite(table)
    return table.id, next(user for user in ("mei", "bo", "lan", "tao") if chat.seat_of(table, user) == 0)


def test_the_options_are_typed_and_told(chat):
    assert "带王，可出顺子，下家接风" in room_text(chat.say("mei", "开桌 五十K 带王 顺子 下家接风"))
    assert "小鸡满天飞" in room_text(chat.say("bo", "开桌 麻将 小鸡满天飞", room="den"), "den")
    assert "jokers, straights" in room_text(
        chat.say("lan", "new wushik with jokers and straights", "inn"), "inn"
    )


def test_a_no_before_two_options_is_not_guessed_at(chat):
    assert chat.say("mei", "开桌 五十K 不带王和顺子")["table"] is None


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("顺子 3-7", "顺子"),
        ("34567顺子", "顺子"),
        ("王炸！", "天王炸"),
        ("出四王", "天王炸"),
        ("出 对大王", "大王 大王"),
    ],
)
def test_a_play_is_taken_in_a_room(chat, text, told):
    _, leader = staged(chat)
    assert told in room_text(chat.say(leader, text, lang="zh"))


def test_one_joker_is_never_played_for_four(chat):
    table_id, leader = staged(chat)
    assert "你是指哪一种" in user_text(chat.whisper(leader, "出 王", lang="zh"), leader)
    offered = user_text(chat.whisper(leader, "要不要来个王炸呢", lang="zh"), leader)
    assert offered.endswith("\n出 小王 小王 大王 大王")
    assert len(chat.table(table_id).state.hands[0]) == 10
