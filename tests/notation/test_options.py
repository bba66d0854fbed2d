import pytest

from paizhuo.games import load_notation
from paizhuo.refusal import Refusal


@pytest.mark.parametrize(
    ("game_id", "spellings", "options"),
    [
        ("wushik", ";  。", {}),
        ("wushik", "room=1000;1000;ROOM = 1000;千分场;千分場;１０００分;场次：千分", {"room": "1000"}),
        ("wushik", "base=25;base 25;底分25;底分二十五;25分底", {"base": 25}),
        ("wushik", "base=1000 single;单局，底分一千", {"room": "single", "base": 1000}),
        ("wushik", "min_pair_run=3;三连对;连对3对起", {"min_pair_run": 3}),
        ("wushik", "jokers;with jokers;jokers=yes;带王;帶王;大小王;带大小王", {"jokers": True}),
        ("wushik", "no jokers;不带王;带王:否", {"jokers": False}),
        ("wushik", "带王 顺子;带王顺子;jokers, straights;可出順子 有王", {"jokers": True, "straights": True}),
        ("wushik", "jokers no straights;带王 不要顺子;带王无顺子", {"jokers": True, "straights": False}),
        ("wushik", "jokers=no straights;无王 顺子", {"jokers": False, "straights": True}),
        ("wushik", "no straights;不带顺子;straights=no", {"straights": False}),
        ("wushik", "lead_after_out=next;next leads;下家接风;接风：下家;不接风", {"lead_after_out": "next"}),
        ("wushik", "partner leads;对家接風", {"lead_after_out": "partner"}),
        ("shengji", "decks=3;3副;三副牌;3 decks;decks 3;120分", {"decks": 3}),
        ("shengji", "两副8局;2 decks, 8 deals;decks=2,deals=8;兩副牌、八把", {"decks": 2, "deals": 8}),
        ("shengji", "找朋友;friends;friends=true;friends=1;finding friends", {"friends": True}),
        ("shengji", "5人;找朋友五人;friends 5 players;players=5", {"friends": True, "players": 5}),
        ("shengji", "4人", {"players": 4}),
        ("shengji", "红黑;colors;two colours", {"colours": True, "decks": 1}),
        ("shengji", "从10打起 打过A;start_level=t goal=a+;from 10 to A+", {"start_level": "T", "goal": "A+"}),
        (
            "shengji",
            "必打510K8局;必打 5 10 K 8局;must_play=5,T,k,deals=8;五十K必打 8 deals",
            {"must_play": ["5", "T", "K"], "deals": 8},
        ),
        ("shengji", "must_play=[5] deals=8;must_play=5 deals=8", {"must_play": ["5"], "deals": 8}),
        ("shengji", "must_play=none;无必打;must_play=[]", {"must_play": []}),
        (
            "shengji",
            "must_play=K kitty_multiplier=double;必打K抠底线性",
            {"must_play": ["K"], "kitty_multiplier": "double"},
        ),
        ("lanzhou", "deals=16;16局;十六局;局数16", {"deals": 16}),
        ("lanzhou", "stakes=no;stakes off;no stakes;不带跑", {"stakes": False}),
        ("lanzhou", "七对;7对;seven pairs;seven_pairs=yes;可胡七對", {"seven_pairs": True}),
        ("lanzhou", "wild chick;wild_chick=yes;小鸡满天飞;小雞滿天飛;幺鸡癞子;带小鸡", {"wild_chick": True}),
        ("lanzhou", "no wild chick;不带小鸡满天飞", {"wild_chick": False}),
        ("lanzhou", "throw_dragons=false;中发白不可甩", {"throw_dragons": False}),
    ],
)
def test_spellings(game_id, spellings, options):
    for typed in spellings.split(";"):
        assert load_notation(game_id).read_options(typed) == options, typed


@pytest.mark.parametrize(
    ("game_id", "typed", "code", "named"),
    [
        ("wushik", "1000 kickers", "unknown_option", "kickers"),
        ("wushik", "10000", "unknown_option", "10000"),
        ("wushik", "3副", "unknown_option", "3副"),
        ("wushik", "room=500", "invalid_field", "single or 1000"),
        ("wushik", "base=1.5", "invalid_field", "whole number"),
        ("wushik", "base=-1", "invalid_field", "whole number"),
        ("shengji", "3", "unknown_option", "decks=3"),
        ("shengji", "friends=maybe", "invalid_field", "yes or no"),
        ("shengji", "2副 3副", "conflicting_options", "decks"),
        ("lanzhou", "deals=", "invalid_field", "deals"),
    ],
)
def test_what_is_not_understood_is_named(game_id, typed, code, named):
    with pytest.raises(Refusal, match=code) as refusal:
        load_notation(game_id).read_options(typed)
    assert named in refusal.value.text.en
