"""Quick play and lasting plans, as they are typed and told."""

import pytest

from paizhuo.games import GAME_IDS, load_pace
from paizhuo.table.events import moves_for
from tests.chat.talking import PEOPLE, room_text, to_room, user_text
from tests.chat.test_everyday_words import staged
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD, discard

HANDS = ["S3 S9 SQ SA S4 S6 S7", "H4 HJ H2 D4", "C6 C3 D6", "D7 D3 C7"]
POSITION = {"hands": [hand.split() for hand in HANDS], "leader": 0}


@pytest.mark.parametrize(
    "text", ["开桌 升级 省心", "开桌 省心模式 五十K 限时2小时", "new lanzhou easy", "new quick play shengji"]
)
def test_a_host_starts_everyone_on_quick_play_and_each_is_told_how_to_stop(chat, text):
    opened = chat.say("mei", text, lang="en")
    assert "easy off" in room_text(opened)
    chat.say("bo", "join")
    chat.say("bo", "easy off")
    started = chat.say("mei", "bots")
    table = chat.table(opened["table"])
    assert [table.taken[chat.seat_of(table, user)].orders.easy for user in ("mei", "bo")] == [True, False]
    assert all(case.en in user_text(started, "mei") for case in load_pace(table.game_id).easy_cases.values())
    assert "easy off" not in user_text(started, "bo")


@pytest.mark.parametrize("text", ["省心", "开启省心", "省心模式", "easy on", "/easy", "quick play"])
def test_easy_is_set_from_a_room_which_hears_nothing_of_it(chat, text):
    table = staged(chat, "wushik", POSITION)
    reply = chat.say("bo", text, lang="zh")
    assert chat.table(table.id).taken[1].orders.easy
    assert not to_room(reply) and "省心 关" in user_text(reply, "bo")


@pytest.mark.parametrize(
    ("user", "text"), [("bo", "easy"), ("bo", "Easy!"), ("bo", "plan A"), ("yu", "省心"), ("yu", "这轮不要")]
)
def test_the_same_words_can_be_chatter(chat, user, text):
    table = staged(chat, "wushik", POSITION)
    assert chat.say(user, text)["messages"] == []
    assert not chat.table(table.id).taken[1].orders.easy


def easy_moves(table):
    made = ((user, move) for seat, user in enumerate(PEOPLE) for move in moves_for(table.deal, seat))
    return [(user, move["case"]) for user, move in made if move["by"] == "easy"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_is_told_with_their_next_question_what_was_done_and_why(chat, game):
    table_id, heard = chat.start(f"{game} easy"), ""
    while "Done for you since your last move" not in heard:
        reply = chat.whisper(*chat.asked(table_id), lang="en")
        assert "Done for you" not in room_text(reply)
        heard = "\n".join(user_text(reply, user) for user in PEOPLE)
    table = chat.play_until(table_id, easy_moves)
    user, case = easy_moves(table)[0]
    reply = chat.say(user, "代打记录")
    assert load_pace(game).easy_cases[case].zh in user_text(reply, user) and not to_room(reply)


@pytest.mark.parametrize("text", ["本轮不要", "这轮都不要了", "pass this trick"])
def test_passing_the_trick_passes_now_and_until_it_is_taken(chat, text):
    table = staged(chat, "wushik", POSITION)
    chat.say("mei", "出 3")
    for user, said in ("bo", text), ("lan", "出 ♣6"), ("tao", "不要"), ("mei", "出 9"):
        chat.say(user, said)
    assert [move["by"] for move in moves_for(chat.table(table.id).deal, 1)] == ["plan", "plan"]
    chat.say("mei", "出 4")
    assert chat.asked(table.id)[0] == "bo"


@pytest.mark.parametrize("text", ["连续预设 出J 再 出2", "lasting plan play J; play 2", "keep plan J then 2"])
def test_a_lasting_plan_is_typed_in_private_and_shown_with_its_cards(chat, text):
    table = staged(chat, "wushik", POSITION)
    chat.say("bo", text)
    assert chat.table(table.id).taken[1].orders.plan is None
    told = user_text(chat.whisper("bo", text, lang="en"), "bo")
    assert "lasting plan play ♥J; play ♥2" in told and "For the rest of this trick" in told
    assert "♥J" in room_text(chat.say("mei", "出 3"))


@pytest.mark.parametrize("text", ["连续预设 南 西 北", "连续预设 打南、西、北", "lasting plan 2z 3z then 4z"])
def test_mahjong_s_discards_are_planned_in_a_row(chat, text):
    table = staged(chat, "lanzhou", CLAIM_POSITION, UP_TO_THE_DISCARD[:5])
    chat.whisper("mei", text)
    assert chat.table(table.id).taken[0].orders.plan.actions == [discard(t) for t in ("2z", "3z", "4z")]
