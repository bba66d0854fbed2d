"""How much a room hears, and that nobody is left guessing when it hears less."""

import pytest

from paizhuo.times import DAY
from paizhuo_api.chat.reading.mode_words import read_mode
from paizhuo_api.service.tables.sweep import sweep
from tests.chat.talking import room_text, to_room, to_user, user_text
from tests.support.accounts import as_user
from tests.support.client import play_hint

WORDS = {
    "everything": "full mode|mode all|全部播报|详细模式|取消安静模式|quiet mode off|播报 全部",
    "quiet": "quiet mode|Quiet mode on|mode quiet|room quiet|安静模式|开启安静模式|切换到简洁模式|安靜模式",
    "results": "results only|mode results|results only mode|只报结果|只播报结果|播报 结果|只看结果模式",
    None: "quiet|安静|results|只看结果|飞行模式|mode",
}


@pytest.mark.parametrize("mode", WORDS)
def test_a_mode_is_named_as_people_say_it(mode):
    assert {read_mode(text) for text in WORDS[mode].split("|")} == {mode}


def test_it_holds_at_once_at_a_table_in_play_and_in_the_feed(chat, clock):
    table_id = chat.start()

    def move_on_the_page():
        play_hint(as_user(chat.app, chat.asked(table_id)[0]), f"/v1/tables/{table_id}")
        return chat.stream()

    led = room_text(move_on_the_page()).split("\n")[1]
    assert "results only" in room_text(chat.say("watcher", "results only"))
    told, (due, _) = move_on_the_page(), chat.asked(table_id)
    assert not to_room(told)
    assert led in user_text(told, due)
    assert led in user_text(chat.say(due, "hand"), due)
    clock.advance(DAY - 60)
    sweep(chat.ctx, lambda: True)
    assert not to_room(reminded := chat.stream())
    assert to_user(reminded, due)
    chat.say("bo", "全部播报")
    assert to_room(move_on_the_page())


def test_a_quiet_room_hears_at_once_who_leaves_and_only_once(chat):
    chat.say("mei", "quiet mode")
    table_id = chat.start()
    leader, move = chat.asked(table_id)
    assert not to_room(chat.say(leader, move))
    assert f"{leader.title()} leaves" in room_text(chat.say(leader, "leave"))
    while not (told := room_text(chat.say(*chat.asked(table_id), lang="en"))):
        pass
    assert " takes " in told
    assert "leaves" not in told


def test_it_belongs_to_one_room(chat):
    chat.say("mei", "安静模式")
    chat.start()
    assert "quiet mode (" in room_text(chat.say("bo", "mode"))
    assert "full mode (" in room_text(chat.say("bo", "/mode", "den"), "den")
    assert "in the group" in user_text(chat.whisper("bo", "quiet mode"), "bo")
    assert chat.say("bo", "mode", "den")["messages"] == []
