"""Presets, and the rules in which a table differs: typed, listed and explained."""

import pytest

from paizhuo.games import GAME_IDS, load_game, load_presets
from paizhuo.typed_rules import read_rules
from tests.chat.talking import room_text, user_text


def options_of(chat, typed):
    return chat.table(chat.say("mei", typed)["table"]).game_options


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_each_preset_is_typed_by_either_name_and_the_first_is_the_default(game_id):
    game, presets = load_game(game_id), load_presets(game_id)
    assert presets[0].options == {}
    for preset in presets:
        for name in preset.name:
            assert game.read_options(read_rules(game_id, name).options) == game.read_options(preset.options)
        assert set(preset.adjustable) <= set(game.forms.options.model_fields)


@pytest.mark.parametrize(
    "typed", ["开桌 升级 经典 3副 8局", "开桌经典升级三副8局", "new shengji Classic, 3 decks 8 deals"]
)
def test_options_follow_a_preset(chat, typed):
    options = options_of(chat, typed)
    assert (options.decks, options.deals) == (3, 8)


def test_a_preset_is_read_in_traditional_characters_and_its_rules_can_be_dropped(chat):
    options = options_of(chat, "開桌 升級 熱鬧 不帶常主")
    assert options.kitty_theft and not options.permanent_twos


def test_a_preset_takes_the_place_of_the_clubs_options(chat):
    chat.say("mei", "群规 升级 三副牌 从5打起 8局")
    assert options_of(chat, "开桌 升级 打到K").start_level == "5"
    assert options_of(chat, "开桌 升级 经典 打到K") == load_game("shengji").read_options({"goal": "K"})


def test_a_word_that_is_no_option_is_answered_with_the_presets(chat):
    assert "经典、" in room_text(chat.say("mei", "开桌 升级 豪华"))


def test_a_table_says_how_it_differs_and_rules_explains(chat):
    opened = chat.say("mei", "开桌 麻将 七对")
    assert "发送“规则”可以看说明" in room_text(opened)
    assert "可胡七对——十四张暗牌" in room_text(chat.say("bo", "规则"))
    joined = chat.whisper("lan", f"加入 {chat.table(opened['table']).code}")
    assert "本桌规则：可胡七对" in user_text(joined, "lan")


def test_a_table_with_the_usual_rules_says_nothing_of_them(chat):
    assert "规则" not in room_text(chat.say("mei", "开桌 升级"))
    assert "本桌规则" not in room_text(chat.say("mei", "规则"))


@pytest.mark.parametrize("asked", ["规则 麻将 七对", "规则 七对"])
def test_an_option_is_explained_with_no_table(chat, asked):
    assert room_text(chat.say("mei", asked)).startswith("可胡七对——")


def test_the_api_offers_presets_and_lists_what_differs(api):
    lanzhou = next(game for game in api.get("/v1/games")["games"] if game["id"] == "lanzhou")
    assert lanzhou["presets"][1]["options"] == {"stakes": False}
    mei = api.sign_up("Mei")
    table = mei.post("/v1/tables", {"game": "lanzhou", "options": {"deals": 4, "seven_pairs": True}})
    listed = [{"option": "seven_pairs", "name": {"en": "Seven pairs", "zh": "可胡七对"}}]
    assert table["house_rules"] == api.get(f"/v1/invites/{table['code']}/preview")["house_rules"] == listed
    friends = mei.post("/v1/tables", {"game": "shengji", "options": {"friends": True}})
    assert [rule["option"] for rule in friends["house_rules"]] == ["friends"]
