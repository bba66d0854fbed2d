"""Moves in slang and everyday words, and what is answered when there is no clear move or command."""

import pytest

from paizhuo.games import GAME_IDS
from paizhuo.table.views import waiting_for
from paizhuo_api.chat.reading.tags import tag
from tests.chat.talking import to_room, to_user, user_text
from tests.chat.test_everyday_words import WUSHIK, staged
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD


def hand_after(chat, table):
    table = chat.table(table.id)
    return table.game.view(table.state, 0)["hand"]


@pytest.mark.parametrize(
    "text",
    [
        "出 H3 哈哈",
        "出H3，该你了",
        "chu H3",
        "I play 3h",
        "杀 H3",
        "红桃3管上",
        "贴个红桃3",
        "play H3 haha",
        "打 H3",
    ],
)
def test_one_clear_reading_is_played(chat, text):
    table = staged(chat, "wushik", WUSHIK)
    assert "♥3" in to_room(chat.say("mei", text))[0]["text"]
    assert set(WUSHIK["hands"][0]) - set(hand_after(chat, table)) == {"H3"}


@pytest.mark.parametrize(
    "text", ["过过过", "guo", "要不起要不起", "passss", "那我也过吧", "大不过", "nah, pass"]
)
def test_a_pass_is_known_however_it_is_said(chat, text):
    table = staged(chat, "wushik", WUSHIK)
    chat.say("mei", "出 红桃3")
    assert waiting_for(chat.table(table.id)) == [1]
    chat.say("bo", text)
    assert waiting_for(chat.table(table.id)) == [2]


@pytest.mark.parametrize(
    "text", ["出H3看你怎么办", "红桃3", "should I play H3?", "出红桃3了", "there goes my 3h"]
)
def test_what_is_unclear_is_offered_in_private_with_a_button_that_plays_it_once(chat, text):
    table = staged(chat, "wushik", WUSHIK)
    (asked,) = chat.say("mei", text)["messages"]
    assert asked["to"] == {"user": "mei"} and "still your turn" in asked["text"]
    chat.whisper("mei", asked["buttons"][0]["text"])
    assert "earlier turn" in user_text(chat.whisper("mei", asked["buttons"][0]["text"]), "mei")
    assert set(WUSHIK["hands"][0]) - set(hand_after(chat, table)) == {"H3"}


@pytest.mark.parametrize("text", ["杀", "管上", "压", "贴", "随便出一张"])
def test_a_verb_alone_brings_the_prompt(chat, text):
    staged(chat, "wushik", WUSHIK)
    (asked,) = chat.say("mei", text)["messages"]
    assert "Your hand" in asked["text"] and asked["buttons"]
    assert chat.say("bo", text)["messages"] == []


@pytest.mark.parametrize(
    "text", ["K大你", "没办法只能K了", "how about K", "K for me", "play K obviously", "playSK", "chu K ba"]
)
def test_a_rank_in_a_short_remark_is_offered(chat, text):
    staged(chat, "wushik", WUSHIK)
    (asked,) = chat.say("mei", text)["messages"]
    assert asked["to"] == {"user": "mei"} and asked["buttons"][0]["label"] == "play ♠K"


@pytest.mark.parametrize(
    "text",
    ["过掉", "要不动", "没得要", "压不了", "没牌管", "这个不要", "你大你大", "nope", "牌太烂 pass 吧你们打"],
)
def test_a_verb_among_small_words_or_denied_is_offered_as_a_pass(chat, text):
    staged(chat, "wushik", WUSHIK)
    chat.say("mei", "play ♠3")
    (asked,) = chat.say("bo", text)["messages"]
    assert asked["to"] == {"user": "bo"} and asked["buttons"][0]["label"] == "pass"


@pytest.mark.parametrize("text", ["南不要", "南有人碰吗", "我打个南看看", "South out"])
def test_an_honour_is_offered_where_it_is_no_part_of_a_word(chat, text):
    staged(chat, "lanzhou", CLAIM_POSITION, UP_TO_THE_DISCARD)
    (asked,) = chat.say("mei", text)["messages"]
    assert asked["to"] == {"user": "mei"} and asked["buttons"][0]["label"] == "discard South"


@pytest.mark.parametrize(
    "text", ["南京下雨了", "我在湖南", "周3有空", "3楼见", "see you at 3", "got 3 tickets"]
)
def test_a_piece_in_a_word_or_a_measure_brings_nothing_even_in_private(chat, text):
    staged(chat, "wushik", WUSHIK)
    staged(chat, "lanzhou", CLAIM_POSITION, UP_TO_THE_DISCARD)
    assert chat.say("mei", text)["messages"] == []


def test_cards_that_are_not_held_are_somebody_elses(chat):
    staged(chat, "wushik", WUSHIK)
    assert chat.say("mei", "谁有红桃9")["messages"] == []
    assert "♥9" in user_text(chat.say("mei", "出红桃9看你怎么办"), "mei")


def test_a_word_that_also_spells_cards_is_settled_by_the_rules_or_asked_about(chat):
    hand = ["HK", "HK", "HA", "HA", "S3", "SA"]
    table = staged(chat, "wushik", WUSHIK | {"hands": [hand, ["D5"], ["C5"], ["H5"]]})
    chat.say("mei", "play a 3")
    assert set(hand) - set(hand_after(chat, table)) == {"S3"}
    table = staged(chat, "wushik", WUSHIK | {"hands": [hand, ["D5"], ["C5"], ["H5"]]})
    asked = to_user(chat.say("mei", f"{tag(table)} play hkhk haha"), "mei")[0]
    assert [each["label"] for each in asked["buttons"][:2]] == ["play ♥K ♥K", "play ♥K ♥K ♥A ♥A"]


def test_a_tile_among_other_words_is_discarded(chat):
    staged(chat, "lanzhou", CLAIM_POSITION, UP_TO_THE_DISCARD)
    assert "9筒" in to_room(chat.say("mei", "扔个九饼吧哈哈"))[0]["text"]


@pytest.mark.parametrize(
    "text", ["", " ", "👍", "hello", "过年好", "pass", "碰", "leave?", "x" * 2000, "#1234"]
)
def test_in_private_everything_is_answered(chat, text):
    staged(chat, "wushik", WUSHIK)
    for user in "mei", "bo", "stranger":
        assert user_text(chat.whisper(user, text), user)


def test_an_unknown_command_is_answered_in_a_room(chat):
    assert "no such command" in to_room(chat.say("mei", "/deal"))[0]["text"]


@pytest.mark.parametrize("text", ["开桌 四川麻将", "开桌血战麻将 8局", "开桌 斗地主", "new riichi mahjong"])
def test_a_game_that_there_is_not_gets_those_that_there_are(chat, text):
    reply = chat.say("mei", text)
    assert reply["table"] is None and len(to_room(reply)[0]["buttons"]) == len(GAME_IDS)


@pytest.mark.parametrize(
    "text", ["黑桃", "没红桃了", "最小的", "low spades", "出完了", "我已经出了", "I already played", "done"]
)
def test_no_card_in_particular_or_a_claim_to_have_moved_brings_the_prompt(chat, text):
    staged(chat, "wushik", WUSHIK)
    (asked,) = chat.say("mei", text, lang="en")["messages"]
    assert asked["to"] == {"user": "mei"} and asked["buttons"]
    assert "still your turn.\nYour hand" in asked["text"]
    assert chat.say("bo", text)["messages"] == []


def test_an_illegal_move_in_everyday_words_is_said_not_to_have_been_played(chat):
    staged(chat, "wushik", WUSHIK)
    (told,) = chat.say("mei", "pass lol")["messages"]
    assert told["to"] == {"user": "mei"} and "Nothing was played" in told["text"]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("该谁了", "牌桌"),
        ("whose turn is it?", "table"),
        ("my cards", "hand"),
        ("出什么", "提示"),
        ("hi", "help"),
    ],
)
def test_a_plain_question_is_a_command_only_when_it_is_put_to_us(chat, text, command):
    staged(chat, "wushik", WUSHIK)
    answer = user_text(chat.whisper("bo", command), "bo")
    assert user_text(chat.whisper("bo", text), "bo") == answer
    assert chat.say("bo", text)["messages"] == []
    assert chat.say("bo", f"@bot {text}")["messages"]


@pytest.mark.parametrize("text", ["undo", "undo?", "悔棋", "出错了"])
def test_a_move_is_not_taken_back(chat, text):
    table = staged(chat, "wushik", WUSHIK)
    chat.say("mei", "play ♠K")
    cursor = chat.table(table.id).cursor
    assert "cannot be taken back" in user_text(chat.whisper("mei", text, lang="en"), "mei")
    assert chat.table(table.id).cursor == cursor
