"""Which texts are commands, however they are typed, and which are chatter."""

from pkgutil import resolve_name

import pytest

from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.chat.reading.registry import COMMANDS
from paizhuo_api.chat.reading.tags import Pin


def command(text, in_private=False):
    return read_command(text, in_private=in_private)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_registered_command_has_its_functions_and_is_known_by_each_of_its_words(name):
    entry = COMMANDS[name]
    for function in filter(None, (entry.handler, entry.is_chatter)):
        assert callable(resolve_name(f"paizhuo_api.chat.commands.{function}"))
    assert all(command(f"/{word}").name == name for word in entry.words.split("|") if word)


@pytest.mark.parametrize(
    "text",
    [
        "hand",
        "/hand",
        "/hand@PaizhuoBot",
        "hand @paizhuo_bot",
        " HAND! ",
        "／Ｈａｎｄ。",
        "ha\u200bnd",
        "手牌",
        "手牌？",
    ],
)
def test_a_command_is_known_however_it_is_dressed(text):
    assert command(text).name == "hand"


@pytest.mark.parametrize(
    ("text", "game", "rest", "lang"),
    [
        ("new wushik", "wushik", "", "en"),
        ("/new@bot Shengji decks=3", "shengji", "decks=3", "en"),
        ("开桌升级", "shengji", "", "zh"),
        ("开桌：五十k 千分场。", "wushik", "千分场", "zh"),
        ("開桌蘭州麻將", "lanzhou", "", "zh"),
        ("new升级", "shengji", "", "en"),
        ("new 510K", "wushik", "", "en"),
    ],
)
def test_a_game_is_named_by_its_id_or_a_chinese_name(text, game, rest, lang):
    found = command(text)
    assert (found.name, found.game_id, found.rest, found.lang) == ("new", game, rest, lang)


@pytest.mark.parametrize(
    ("text", "game", "verb", "rest"),
    [
        ("出33", "wushik", "出", "33"),
        ("出牌 ♥️5、♥️5。", "shengji", "出牌", "♥5、♥5"),
        ("/PLAY@bot h5 h5", "wushik", "play", "h5 h5"),
        ("不要", "wushik", "不要", ""),
        ("打五筒", "lanzhou", "打", "五筒"),
        ("win", "lanzhou", "win", ""),
        ("不加注", "lanzhou", "不加注", ""),
    ],
)
def test_a_move_starts_with_one_of_its_games_verbs(text, game, verb, rest):
    assert command(text).moves[game][:2] == (verb, rest)


@pytest.mark.parametrize(
    ("text", "pin"),
    [
        ("#4821 play 33", Pin("4821")),
        ("出33 ＃4821", Pin("4821")),
        ("hand 4821", Pin("4821")),
        ("#48210937.17 pass", Pin("48210937", "17")),
        ("#48210937.17.9f3a0c", Pin("48210937", "17", "9f3a0c")),
    ],
)
def test_a_command_may_name_its_table_and_decision(text, pin):
    assert command(text).pin == pin


@pytest.mark.parametrize(
    "text",
    [
        "autoplay",
        "取消托管",
        "win off",
        "keep stakes",
        "claims 5p 东",
        "claims none",
        "plan play 33; pass",
        "设置",
    ],
)
def test_orders_need_no_word_before_them(text):
    assert command(text).name == "orders"


@pytest.mark.parametrize("text", ["join 7K2M-9QXA", "join abcdefgh", "加入7k2m9qxa", "join 12345678"])
def test_an_invite_code_is_known_by_its_shape(text):
    assert command(text).rest


@pytest.mark.parametrize(
    "text",
    [
        *("", "/", "hello", "new phone, who dis", "new phone", "help me move house", "help @alice", "handy"),
        *("join us for dinner", "join tomorrow", "leave me alone", "table for two", "plan a trip", "#1234"),
        *("help with #1234", "pass the salt", "play it again", "win some", "@alice pass", "orders are late"),
        *(
            "过年好",
            "出去吃饭",
            "不要这样",
            "加入我们吧",
            "提示一下大家",
            "托管班",
            "打电话",
            "开局不利",
            "出 " + "3" * 2000,
        ),
    ],
)
def test_chatter_is_no_command(text):
    assert command(text) is None


@pytest.mark.parametrize("text", ["new phone, who dis", "help me move house", "过年好", "thanks", "ok"])
def test_chatter_is_an_unknown_command_in_private(text):
    assert command(text, in_private=True).name == "unknown"


@pytest.mark.parametrize("text", ["/frobnicate", "/发牌 快", "/foo@PaizhuoBot", "@bot sing", "@机器人 唱歌"])
def test_what_is_said_to_us_is_an_unknown_command_in_a_room_too(text):
    assert command(text).name == "unknown"


@pytest.mark.parametrize("text", ["/roll@dicebot", "@weatherbot rain", "/r/mahjong", "/s", "// note", "/2"])
def test_what_is_said_to_another_bot_or_only_starts_with_a_slash_is_chatter(text):
    assert command(text) is None


@pytest.mark.parametrize(
    "text", ["@机器人 帮助", "@机器人帮助", "帮助 @机器人", "@牌桌机器人：帮助", "@bot 帮助"]
)
def test_the_bot_may_be_named_in_chinese(text):
    assert command(text).name == "help"
