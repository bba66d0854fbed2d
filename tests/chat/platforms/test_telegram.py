import pytest

from paizhuo_api.chat.platforms import inbound
from paizhuo_api.chat.rooms import load_room
from tests.chat.platforms.group import BO, MEI, private, public, text_of
from tests.chat.platforms.mocks.telegram import SUPERGROUP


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


@pytest.mark.parametrize("heard", [(0, 1), (1, 0), (0,), (1,)])
def test_tables_and_settings_follow_a_group_that_becomes_a_supergroup(group, heard):
    group.start()
    group.say(MEI, "mode quiet")
    service_messages = group.mock.upgraded()
    assert [group.deliver(service_messages[each]) for each in heard] == [[]] * len(heard)
    assert load_room(group.ctx, group.app_id, str(SUPERGROUP)).mode == "quiet"
    assert "To play" in text_of(public(group.say(BO, "table")))
    group.say(MEI, "mode full")
    assert "To play" in text_of(public(group.say(*group.asked())))


def test_news_for_the_old_id_finds_the_supergroup_without_a_service_message(group, metrics):
    group.start()
    group.mock.upgraded()
    assert "To play" in text_of(public(group.whisper(*group.asked())))
    assert "To play" in text_of(public(group.say(*group.asked())))
    assert group.table.chat.room == str(SUPERGROUP) and not metrics["MessagesDropped"]


def test_messages_that_were_waiting_reach_the_supergroup_first(group):
    group.mock.troubles = [(502, "Bad Gateway")]
    assert group.say(MEI, "new wushik") == []
    for update in *group.mock.upgraded(), group.mock.typed(BO, "join", True):
        group.mock.deliver(update)
    told = text_of(public(group.wait(60)))
    assert told.index("opens a table") < told.index("sits down") and told.count("opens a table") == 1


def test_from_another_topic_a_slash_reaches_a_players_only_table_and_a_bare_word_does_not(group):
    group.start()
    elsewhere, (person, move) = {"is_topic_message": True, "message_thread_id": 5}, group.asked()
    cursor = group.table.cursor
    assert public(group.say(person, move, **elsewhere)) == [] and group.table.cursor == cursor
    assert "To play" in text_of(private(group.say(person, "/table", **elsewhere), person))
    group.say(person, "/leave", **elsewhere)
    assert private(group.say(person, f"/{move}", **elsewhere), person) and group.table.cursor > cursor
