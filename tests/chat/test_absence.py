"""What a room and its players are told when someone is away, or has moves made for them."""

import pytest

from paizhuo.games import GAME_IDS
from paizhuo.table.views import waiting_for
from paizhuo.times import DAY
from tests.chat.talking import PEOPLE, room_text, to_user, user_text
from tests.chat.test_everyday_words import WUSHIK, staged
from tests.chat.test_feed import wait


def until_asleep(chat, clock, table_id):
    """The messages of the timeout that put it to sleep."""
    for _ in range(30):
        told = wait(chat, clock, DAY + 1)
        if chat.table(table_id).asleep:
            return told
    raise AssertionError("It never slept.")


@pytest.mark.parametrize("text", ["托管本局", "这把托管", "autoplay for this deal", "autoplay this hand"])
def test_autoplay_for_a_deal_ends_with_the_deal(chat, text):
    table_id = chat.start("shengji deals=2", people=["mei"], room=None)
    told = user_text(chat.whisper("mei", text, lang="en"), "mei")
    table = chat.table(table_id)
    assert "rest of this deal" in told and "Deal 2 begins" in told and "Your hand" in told
    assert table.deal.number == 2 and table.taken[0].question
    assert "autoplay this deal off" in user_text(chat.whisper("mei", "orders"), "mei")


def test_autoplay_for_a_deal_is_not_named_to_the_room_and_can_be_taken_back(chat):
    table_id = chat.start()
    user, _ = chat.asked(table_id)
    reply = chat.say(user, "托管本局")
    assert "取消托管" in user_text(reply, user)
    assert f"{user.title()} 出" in room_text(reply) and "托管" not in room_text(reply)
    chat.say(user, "取消托管")
    chat.play_until(table_id, lambda table: not table.live or waiting_for(table) == [PEOPLE.index(user)])
    assert chat.asked(table_id)[0] == user


@pytest.mark.parametrize("game", GAME_IDS)
def test_only_the_seat_that_missed_its_deadline_learns_of_it(chat, clock, game):
    table_id = chat.start(game)
    late = PEOPLE[waiting_for(chat.play_until(table_id, waiting_for))[0]]
    chat.stream()
    told = wait(chat, clock, DAY + 1)
    assert "Your time ran out" in user_text(told, late)
    assert not any("time ran out" in each["text"] for each in told if each not in to_user(told, late))


@pytest.mark.parametrize("mode", ["full mode", "results only"])
def test_all_hear_that_a_table_sleeps_and_that_it_wakes(chat, clock, mode):
    chat.say("mei", mode)
    table_id = chat.start(people=["mei"])
    told = until_asleep(chat, clock, table_id)
    assert "the clocks have stopped" in room_text(told)
    assert "Make your move to carry on" in user_text(told, "mei") and "Your hand" in user_text(told, "mei")
    assert wait(chat, clock, 3 * DAY) == []
    assert "the clocks run again" in room_text(chat.say(*chat.asked(table_id)))
    assert chat.stream() == []


def test_each_player_of_a_sleeping_table_is_told_their_own_way_back(chat, clock):
    table_id = chat.start("shengji", people=["mei", "bo"], room=None)
    told = until_asleep(chat, clock, table_id)
    due, _ = chat.asked(table_id)
    (away,) = {"mei", "bo"} - {due}
    assert "Make your move to carry on" in user_text(told, due)
    assert "Type “autoplay off” to carry on" in user_text(told, away)
    reply = chat.whisper(away, "autoplay off")
    assert all("the clocks run again" in user_text(reply, user) for user in (due, away))


@pytest.mark.parametrize(("lang", "dropped"), [("en", "plan did not fit"), ("zh", "预设用不上")])
def test_a_dropped_plan_is_told_to_its_player_alone_with_the_prompt(chat, lang, dropped):
    table = staged(chat, "wushik", WUSHIK)
    chat.whisper("bo", "forced off")
    chat.whisper("bo", "plan play ♦5", lang=lang)
    reply = chat.say("mei", "play ♠K", lang=lang)
    (told,) = [each for each in reply["messages"] if dropped in each["text"]]
    assert told["to"] == {"user": "bo"} and told["buttons"]
    assert waiting_for(chat.table(table.id)) == [1]
