"""What people say at a table, which may or may not be a move."""

import pytest

from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.chat.reading.new_table import read_table
from paizhuo_api.service.limits import read_limits
from tests.chat.talking import PEOPLE, room_text, to_room, user_text
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD, discard
from tests.table.tables import arrange

WUSHIK = {"hands": [["S3", "H3", "D3", "C3", "ST", "SK"], ["D5"], ["C5"], ["H5"]], "leader": 0}


def staged(chat, game, position, moves=()):
    table = chat.table(chat.start(game))
    arrange(table, position, moves)
    chat.overwrite(table)
    return table


@pytest.mark.parametrize(
    ("text", "options", "seconds"),
    [
        ("开桌 找朋友 6", {"friends": True, "players": 6}, None),
        ("开一桌五人局找朋友吧", {"friends": True, "players": 5}, None),
        ("new game of finding friends for 7", {"friends": True, "players": 7}, None),
        ("开桌 三副牌升级 限时半小时", {"decks": 3}, 1800),
        ("new clock=2h shengji", {}, 7200),
    ],
)
def test_a_table_is_asked_for_in_any_order(text, options, seconds):
    command = read_command(text, in_private=False)
    asked = read_table(command.game_id, command.rest)
    assert (asked.game, asked.options) == ("shengji", options)
    assert asked.clock.turn_seconds == (seconds or type(asked.clock)().turn_seconds)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("play a pair of 3s", 4),
        ("出俩3吧", 4),
        ("出仨3", 3),
        ("炸 3333", 2),
        ("打对3", 4),
        ("我出黑桃K", 5),
        ("play the king of spades", 5),
    ],
)
def test_a_move_in_everyday_words_is_played(chat, text, left):
    table = staged(chat, "wushik", WUSHIK)
    chat.say("mei", text)
    table = chat.table(table.id)
    assert len(table.game.view(table.state, 0)["hand"]) == left


@pytest.mark.parametrize(
    "text", ["过？", "要不要出3呢", "出3吗", "打2", "打510K", "play at 8", "扣1", "吃鸡"]
)
def test_a_question_or_a_turn_of_phrase_is_no_move_at_a_card_table(chat, text):
    table = staged(chat, "wushik", WUSHIK)
    assert not to_room(chat.say("mei", text))
    assert chat.table(table.id).cursor == table.cursor


def test_hurrying_another_player_gets_no_reply(chat):
    staged(chat, "wushik", WUSHIK)
    assert chat.say("bo", "出牌！")["messages"] == []
    assert room_text(chat.say("bo", "出5"))


def test_a_move_goes_to_the_game_whose_move_it_is(chat):
    cards = staged(chat, "wushik", WUSHIK)
    tiles = staged(chat, "lanzhou", CLAIM_POSITION, UP_TO_THE_DISCARD)
    assert chat.say("mei", "出 五筒")["table"] == tiles.id
    assert chat.say("mei", "出 黑桃K")["table"] == cards.id


def test_a_chow_is_refused_by_name(chat):
    staged(chat, "lanzhou", CLAIM_POSITION, [*UP_TO_THE_DISCARD, (0, discard("5p"))])
    assert "不能吃" in user_text(chat.whisper(PEOPLE[2], "吃 456筒"), PEOPLE[2])


def test_a_concealed_kong_is_not_played_from_a_room_that_was_told_its_tile(chat):
    hand = ["8p", "8p", "8p", "8p", "2m", "3m", "4m", "6m", "7m", "8m", "8m", "1m", "9m", "7z"]
    position = CLAIM_POSITION | {"hands": [hand, *CLAIM_POSITION["hands"][1:]]}
    table = staged(chat, "lanzhou", position, UP_TO_THE_DISCARD[:4])
    chat.say("mei", "杠 八筒")
    assert chat.table(table.id).cursor == table.cursor
    assert "8" not in room_text(chat.say("mei", "杠")).partition("\n")[2]
    assert chat.table(table.id).cursor > table.cursor


def test_hints_are_limited_in_chat_too(chat, configure):
    staged(chat, "wushik", WUSHIK)
    chat.ctx = configure(rate_limits=True)
    told = [user_text(chat.whisper("mei", "hint"), "mei") for _ in range(read_limits.HINTS.own.most + 1)]
    assert told[0] == told[-2] != told[-1]


@pytest.mark.parametrize(("text", "left"), [("♣3", 5), ("对3", 4), ("3333", 2), ("k", 5)])
def test_cards_alone_are_played_only_in_private_and_in_turn(chat, text, left):
    table = staged(chat, "wushik", WUSHIK)
    assert not to_room(chat.say("mei", text))
    assert user_text(chat.whisper("bo", text), "bo") and chat.table(table.id).cursor == table.cursor
    chat.whisper("mei", text)
    table = chat.table(table.id)
    assert len(table.game.view(table.state, 0)["hand"]) == left


def test_a_tile_alone_is_discarded(chat):
    staged(chat, "lanzhou", CLAIM_POSITION, UP_TO_THE_DISCARD)
    assert "9p" in room_text(chat.whisper("mei", "9筒"))


def test_a_language_tag_may_name_a_region(chat):
    assert "开桌" in user_text(chat.whisper("mei", "/help", lang="zh-CN"), "mei").splitlines()[0]
