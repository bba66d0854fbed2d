"""A result's working, and what else a player is told so that nothing seems arbitrary."""

import pytest

from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.notation import NOTATION
from paizhuo.text import Text
from tests.games.shengji.positions import after, arranged, played_out, refusal, sight, spill, step
from tests.games.shengji.test_friends import scored

NAMES = [Text(name, name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")]


def working(state):
    state = played_out(state)
    return GAME.working(state.options, GAME.outcome(state).result)


def told(state):
    state = played_out(state)
    return NOTATION.result(state.options, GAME.outcome(state).result, NAMES)


def with_points(points, **position):
    return arranged("SA", "S3", "S4", "S6", points=[0, points, 0, 0], **position)


@pytest.mark.parametrize(
    ("points", "least", "below"),
    [(0, None, None), (5, None, 40), (40, 40, 80), (75, 40, 80), (120, 120, 160)],
)
def test_the_thresholds_on_either_side_of_the_attackers_points(points, least, below):
    assert working(with_points(points))["band"] == {"least": least, "below": below}


@pytest.mark.parametrize(
    ("lead", "ruff", "options", "expected"),
    [
        ("S33", "H33", {}, ("power", 2, False)),
        ("S334466", "H334466", {}, ("power", 6, False)),
        ("S33446677", "H33446677", {}, ("power", 8, True)),
        ("S33446677", "H33446677", {"kitty_multiplier": "double"}, ("double", 8, False)),
        ("SAKK", "H433", {}, ("power", 2, False)),
    ],
)
def test_why_the_kitty_counts_so_many_times(lead, ruff, options, expected):
    last = working(arranged(lead, ruff, level="5", kitty="DT", **options))["last_trick"]
    assert last["attackers_won"] and (last["rule"], last["cards"], last["capped"]) == expected


def test_a_dug_kitty_is_summed():
    assert told(arranged("S33", "H33", kitty="DT", points=[0, 85, 0, 0])).en.splitlines() == [
        "Attackers 125 points (at least 120, under 160): the attackers earn 1 level",
        "Kitty: ♦10",
        "85 in tricks + kitty 10 × 4 (the last lead's largest part had 2 cards, and each doubles it)",
        "Deal taken by Bo, Di",
        "Ann, Cy: level 2",
        "Bo, Di: level 2→3",
        "Bo deals next",
    ]


def test_with_four_decks_the_last_trick_can_cost_the_attackers():
    state = arranged("SAA", "SK5", "S34", "S67", decks=4, points=[0, 100, 0, 0])
    assert "抓分 100 − 最后一轮 15 × 2（输的一方出的分，乘以首家出的 2 张）" in told(state).zh


@pytest.mark.parametrize(
    ("points", "level", "seat", "stop"),
    [
        (0, "4", 0, "reached_must_play"),
        (120, "5", 1, "on_must_play"),
        (0, "K", 0, "goal"),
        (80, "5", 1, None),
    ],
)
def test_what_stopped_a_rise(points, level, seat, stop):
    rise = working(with_points(points, level=level, must_play=["5"]))["rises"][seat]
    assert (rise["stop"], rise["spare"]) == (stop, 0)


def test_attackers_who_stay_on_a_must_play_level_and_lower_a_loser():
    state = after(scored("75575", points=180), spill(0), "pass")
    assert told(state).en.splitlines()[:7] == [
        "Attackers 180 points (at least 180, under 240): the attackers earn 1 level",
        "Deal taken by Bo, Di, Ed",
        "Ann: level 7→6 (lowered 1 level by spilling)",
        "Bo: level 5 (must-play 5 is left only by winning on the dealer's side, 1 level to spill)",
        "Cy: level 5",
        "Di: level 7→8",
        "Ed: level 5 (must-play 5 is left only by winning on the dealer's side, 1 level to spill)",
    ]


def test_a_weight_and_the_only_giver_are_named():
    lines = told(after(scored("27222"), spill(1))).zh.splitlines()
    assert lines[2:5] == [
        "2 打 3：庄家一方共有 3 份级差权，每人按份数成倍升级",
        "Ann：打 2→5（3 × 级差权 2 = 6 级，5 必打，不能跳过，盈爆 3 级）",
        "Bo：打 7→4（被 Ann 降了 3 级）",
    ]


def test_the_score_is_shown_to_all_while_levels_are_spilled():
    state = scored("27222")
    view = GAME.view(state, None)
    assert view["spilling"]["result"] == GAME.outcome(after(state, "pass")).result
    assert "1. Ann: level 2→5 (3 × weight 2 = 6 levels" in NOTATION.table(state.options, view, NAMES).en
    assert NOTATION.prompt(sight(state)).en.startswith("Attackers 0 points (none): a big sweep")


@pytest.mark.parametrize(
    ("state", "ending"),
    [
        (with_points(0), None),
        (with_points(0, goal="3"), "goal"),
        (with_points(0, deals=1), "highest"),
        (with_points(80, deals=1), "last_deal"),
        (scored("22222", points=120, deals=1), "last_deal"),
        (scored("29292", points=100, deals=1), "shared"),
    ],
)
def test_how_the_match_was_decided(state, ending):
    assert working(state)["ending"] == ending


def declared():
    state = arranged("S2 C34", "H22 C6", "C7 D22", "C2 D34", phase="declare", dealer=None)
    return after(state, "S2", "H22", "D22", "pass")


def test_a_beaten_declaration_is_told_to_its_seat_alone():
    beaten = [GAME.view(declared(), seat).get("beaten") for seat in (0, 1, 2, 3, None)]
    assert beaten == [
        {"cards": ["S2"], "by": "stronger"},
        None,
        {"cards": ["D2", "D2"], "by": "earlier"},
        None,
        None,
    ]
    assert "你亮的 ♠2 被更大的 ♥2 ♥2 反了。" in NOTATION.hand(None, GAME.view(declared(), 0)).zh


def test_a_beaten_declaration_is_not_stored_past_the_first_trick():
    state = after(declared(), "C6", "C7", "D3", "C3")
    assert "beaten" not in GAME.view(state, 0) and GAME.pack(state)["answers"] == []


@pytest.mark.parametrize(("decks", "either"), [(2, False), (4, True)])
def test_a_failed_throw_gives_its_reason_and_no_more_than_the_rules_show(decks, either):
    state = arranged("SA9", "SK3", decks=decks)
    line = NOTATION.event(state.options, step(state, "SA9")[1][0].public, NAMES).en
    assert line.startswith("Ann fails to throw ♠A ♠9: another hand could beat a part of it")
    assert ("nobody else holds the suit" in line) == either


def test_a_refusal_names_cards_as_players_do():
    state = arranged("CT BJ BJ S3", phase="declare", level="T")
    assert refusal(state, "S3").text.zh == "不能这样亮主。你可以亮 ♣10、小王 小王，或者不亮。"
