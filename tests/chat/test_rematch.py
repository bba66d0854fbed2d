"""`rematch`, in a room and in private."""

import pytest

from paizhuo.times import DAY
from tests.chat.talking import room_text, to_user, user_text
from tests.support.accounts import as_user


@pytest.fixture
def ended(chat):
    """Mei opened it in the room, and Bo joined in private."""
    table_id = chat.say("mei", "new wushik")["table"]
    chat.whisper("bo", f"join {chat.table(table_id).code}")
    chat.say("mei", "bots")
    for user in "mei", "bo":
        chat.whisper(user, "autoplay")
    assert chat.table(table_id).status == "finished"
    return chat.table(table_id)


def test_everyone_who_asks_gets_their_old_seat_at_one_table(chat, ended):
    reply = chat.say("mei", "再来一局！")
    assert room_text(reply) and "Mei" in user_text(reply, "bo")
    assert chat.whisper("bo", "rematch")["table"] == reply["table"] != ended.id
    table = chat.table(reply["table"])
    assert (table.status, table.players) == ("playing", ended.players)


def test_asking_twice_opens_no_second_table(chat, ended):
    assert chat.say("mei", "rematch")["table"] == chat.say("mei", "rematch")["table"]


def test_in_a_room_it_is_chatter_from_a_stranger_or_a_day_later(chat, ended, clock):
    assert chat.say("lan", "再来一局")["messages"] == []
    clock.advance(DAY + 1)
    assert chat.say("mei", "再来一局")["messages"] == []
    assert chat.table(chat.say("mei", "/rematch")["table"]).status == "waiting"


def test_with_no_finished_game_it_says_why(chat):
    assert "finished no game" in user_text(chat.whisper("mei", "rematch"), "mei")
    table_id = chat.start(people=["mei"], room=None)
    assert user_text(chat.whisper("mei", "rematch"), "mei")
    assert chat.table(table_id).next_table is None


def test_an_invitation_goes_to_whoever_does_not_read_the_room_and_its_button_seats_them(chat, ended):
    reply = chat.say("mei", "rematch")
    (invitation,) = to_user(reply, "bo")
    assert "Mei asks for a rematch" in invitation["text"] and not to_user(reply, "mei")
    assert chat.stream() == []
    chat.whisper("bo", invitation["buttons"][0]["text"])
    assert chat.table(reply["table"]).players == ended.players


def test_one_that_is_asked_for_over_the_api_stays_in_the_room(chat, ended):
    chat.stream()
    path = f"/v1/tables/{ended.id}/rematch"
    table_id = as_user(chat.app, "bo").post(path)["id"]
    assert as_user(chat.app, "bo").post(path)["id"] == table_id
    told = chat.stream()
    assert "Bo opens a table" in room_text(told) and "Bo asks for a rematch" in user_text(told, "mei")
    reply = chat.say("mei", "join")
    assert reply["table"] == table_id and "Deal 1 begins" in room_text(reply)
    assert chat.table(table_id).players == ended.players
    assert chat.say("stranger", "table")["table"] == table_id


def test_a_reader_of_the_room_who_sits_down_over_the_api_is_not_told_twice(chat):
    ended = chat.start(people=["mei", "bo"])
    for user in "mei", "bo":
        chat.say(user, "autoplay")
    chat.say("mei", "rematch")
    chat.stream()
    as_user(chat.app, "bo").post(f"/v1/tables/{ended}/rematch")
    told = chat.stream()
    assert "Deal 1 begins" in room_text(told) and "Deal 1 begins" not in user_text(told, "bo")
