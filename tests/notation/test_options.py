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
        ("wushik", "straights and jokers;带王和顺子", {"jokers": True, "straights": True}),
        ("wushik", "with base 5 and next leads", {"base": 5, "lead_after_out": "next"}),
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
        ("shengji", "6人;六人;6 players", {"friends": True, "players": 6}),
        (
            "shengji",
            "6人固定;六人对家;固定對家 6人;6 players fixed;3v3;三打三;3 a side",
            {"friends": False, "players": 6},
        ),
        (
            "shengji",
            "常主 炒地皮 甩错罚10分;常主炒地皮甩错罚十分;带常主，可以炒底，甩錯扣10分;"
            "2是常主 炒地皮 甩错罚分10;"
            "permanent 2s taking the kitty penalty 10;"
            "kitty theft, permanent twos, 10 points for a failed throw",
            {"permanent_twos": True, "kitty_theft": True, "throw_penalty": 10},
        ),
        ("shengji", "不许甩牌;不許甩牌;禁止甩牌;不能甩;不甩牌;no throws;throws=no", {"throws": False}),
        (
            "shengji",
            "常主不许甩牌;常主 无甩牌;permanent 2s no throws",
            {"permanent_twos": True, "throws": False},
        ),
        (
            "shengji",
            "不带常主 不炒地皮;常主=否 no kitty theft",
            {"permanent_twos": False, "kitty_theft": False},
        ),
        ("shengji", "40分一级;四十分一級;每级40分;每40分升一级;40 points a level;step 40", {"step": 40}),
        (
            "shengji",
            "必打5K10分一级;必打 5 K 10分一级;must play 5 K 10 points a level",
            {"must_play": ["5", "K"], "step": 10},
        ),
        (
            "shengji",
            "必打5K三同张不拆;必打5K 不拆三张",
            {"must_play": ["5", "K"], "protect_groups": True, "decks": 3},
        ),
        ("shengji", "抠底双倍;扣底两倍;双倍抠底;抠底固定2倍;flat kitty", {"kitty_multiplier": "flat"}),
        (
            "shengji",
            "勾到底翻底;J到底 无人亮主翻底;一钩到底 翻底牌;hook, turn the kitty",
            {"jack_hook": True, "all_pass": "kitty"},
        ),
        ("shengji", "不许亮王;王不能亮;不能亮无主;no joker bids", {"joker_bids": False}),
        (
            "shengji",
            "自家出的不算;自己出的不算;own copies don't count",
            {"skip_own_copies": True, "friends": True},
        ),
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
