import pytest

from paizhuo_api.chat.platforms import inbound
from tests.chat.platforms.group import BO, MEI, public, text_of


@pytest.fixture
def platform():
    return "telegram"


@pytest.mark.parametrize("text", ["/new@Paizhuo_Bot wushik", "@paizhuo_bot new wushik", "开桌五十K"])
def test_ways_to_address_the_bot(group, text):
    group.say(MEI, text)
    assert group.table.game_id == "wushik"


def test_what_is_not_someones_own_word_to_this_bot_is_ignored(group):
    assert group.say(MEI, "/help@another_bot") == []
    for field in "forward_origin", "sender_chat", "via_bot":
        assert group.say(MEI, "/help", **{field: {"id": 1}}) == []
    edit = {"update_id": 1, "edited_message": {"text": "/help"}}
    assert group.deliver(group.mock.signed(edit)) == []


def test_start_only_ever_shows_something(group):
    group.say(MEI, "new wushik")
    helped = text_of(group.whisper(MEI, "/help"))
    assert text_of(group.whisper(MEI, "/start")) == text_of(group.whisper(MEI, "/start leave")) == helped


def test_the_menu_answers_in_the_language_of_the_users_telegram(group):
    user = {"id": MEI.id, "is_bot": False, "first_name": "Mei", "language_code": "zh-hans"}
    assert "开了一桌" in text_of(group.say(MEI, "/new wushik", **{"from": user}))


def test_each_topic_of_a_forum_is_a_room(group):
    group.say(MEI, "new wushik", is_topic_message=True, message_thread_id=5)
    assert group.mock.calls[-1].body["message_thread_id"] == 5
    assert "No table here" in text_of(group.say(BO, "join", message_thread_id=5))
    assert "sits down" in text_of(group.say(BO, "join", is_topic_message=True, message_thread_id=5))


def test_nobody_can_lose_their_seat_by_anothers_button(group):
    for game in "wushik", "lanzhou":
        group.say(MEI, f"new {game}")
    [question] = public(group.say(MEI, "leave"))
    assert "Which table?" in question.text and question.buttons == {}


def test_a_fault_of_ours_does_not_hold_up_later_updates(group, monkeypatch, capsys):
    monkeypatch.setattr(inbound, "receive", None)
    assert group.say(MEI, "help") == []
    assert '"Faults"' in capsys.readouterr().out
