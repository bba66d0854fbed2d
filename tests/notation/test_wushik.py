import pytest

from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.notation import NOTATION
from tests.games.wushik.notation import after, cards, position, sight
from tests.notation.typing_moves import NAMES, asked, refused, typed


def holding(hand, against="", **options):
    return sight(
        after(position(f"{hand}/C2/D2/{against} H2", leader=3 if against else 0, **options), against)
    )


@pytest.mark.parametrize(
    ("hand", "message", "played"),
    [
        ("S345 H345 D3", "出334455", "S3 H3 S4 H4 S5 H5"),
        ("S5 H5 D5 ST", "play 55", "S5 H5"),
        ("S5 H5T DK", "出 510K", "S5 HT DK"),
        ("S5TK", "出 五十K", "S5TK"),
        ("S55TK", "出 5", "S5"),
        ("S5TK H5", "出 正510K", "S5TK"),
        ("S5TK H5", "play mixed 510k", "H5 STK"),
        ("S5TK H5", "出 黑桃5 10 K", "S5TK"),
        ("S5 H566", "play S5 H5 66", "S5 H566"),
        ("S5 H5", "play S5 5", "S5 H5"),
        ("S3 H3", "play 3S3", "S3 H3"),
    ],
)
def test_ranks_alone_where_suits_make_no_difference(hand, message, played):
    assert typed(NOTATION, message, holding(hand)) == {"type": "play", "cards": cards(played)}


@pytest.mark.parametrize(
    ("hand", "messages", "played"),
    [
        ("S34567 H3", "出34567;出 顺子 3-7;出 3到7;出 3~7的顺子;play straight 3 to 7;出 3-4-5-6-7", "S34567"),
        ("S9TJQKA", "出 10JQKA;出 顺子10-A;出 10到尖;play straight 10 J Q K A", "STJQKA"),
        ("S3456 H3456", "出 连对 3-5", "S3 H3 S4 H4 S5 H5"),
        ("S5 HT SK", "出 5-10-K", "S5 HT SK"),
        (
            "BJJ RJJ S4",
            "出 四王;出 王炸;王炸;天王炸;出 四个王;炸 4王;play four jokers;出 王王王王",
            "BJJ RJJ",
        ),
        ("BJ RJJ", "出 对王;出 王王;出 对大王;play pair of jokers", "RJJ"),
        ("BJJ S3", "出 王;出 小王;play joker", "BJ"),
    ],
)
def test_straights_and_jokers_as_players_name_them(hand, messages, played):
    for message in messages.split(";"):
        seen = holding(hand, jokers=True, straights=True)
        assert typed(NOTATION, message, seen)["cards"] == cards(played), message


def test_a_joker_is_asked_about_unless_only_one_would_do():
    assert asked(NOTATION, "出 王", holding("BJ RJ", jokers=True)) == ["play SmallJoker", "play BigJoker"]
    assert typed(NOTATION, "出 王", holding("BJ RJ", against="BJ", jokers=True))["cards"] == ["RJ"]
    assert "all four jokers" in refused(NOTATION, "王炸", holding("BJ RJ", jokers=True)).text.en


def test_jokers_are_shown_apart_from_jacks():
    assert NOTATION.hand(None, holding("SJ BJJ RJ", jokers=True).view).zh == "手牌 4 张：♠J 小王小王 大王"


def test_a_510k_that_could_be_pure_or_mixed_is_asked_about():
    assert asked(NOTATION, "出 510K", holding("S5TK H5")) == ["play ♠5 ♠10 ♠K", "play ♥5 ♠10 ♠K"]


def test_only_the_pure_510k_beats_a_mixed_one():
    assert typed(NOTATION, "出 510K", holding("S5TK H5", against="D5T CK"))["cards"] == cards("S5TK")


def test_a_card_that_could_break_a_pure_510k_is_asked_about_with_the_spare_one_first():
    assert asked(NOTATION, "出 K", holding("S5TK HK DK")) == ["play ♥K", "play ♠K"]


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("出 H5 H5", "You do not hold that many of ♥5."),
        ("出 555", "You do not hold that many of 5."),
        ("出 对红桃5", "You do not hold that many of ♥5."),
        ("出 D10", "You hold no ♦10."),
        ("出 大王", "You hold no BigJoker."),
        ("出", "Name the cards as well."),
    ],
)
def test_a_card_held_once_cannot_be_played_twice(message, reason):
    assert refused(NOTATION, message, holding("S5 H5 ST")).text.en == reason


def test_a_pure_510k_is_never_played_as_a_mixed_one():
    assert refused(NOTATION, "出 正五十K", holding("S5T HK")).code == "not_a_combination"
    assert refused(NOTATION, "出 ♠510K", holding("S5T HK")).code == "cards_not_held"


def test_a_clear_but_illegal_play_is_left_for_the_game_to_refuse():
    assert typed(NOTATION, "出 34", holding("S34 H34"))["cards"] == cards("S34")
    assert typed(NOTATION, "出 3", holding("S3 H3", against="S9"))["cards"] == cards("S3")


def test_a_hand_is_shown_by_rank():
    hand = NOTATION.hand(None, holding("S3T2 H3T").view)
    assert hand.zh == "手牌 5 张：♠3♥3 ♠10♥10 ♠2"


def test_a_result_shows_how_each_seat_scored():
    state = after(position("SK/D3T/S2/H3"), "SK, -, S2")
    assert NOTATION.result(state.options, GAME.outcome(state).result, NAMES[:4]).en.splitlines() == [
        "Ann and Cy win the deal, 30 to -50",
        "Ann: took 0, +20 for going out first",
        "Bo: took 0, -20 for holding ♦3 ♦10, -10 for their points",
        "Cy: took 10",
        "Di: took 0, -20 for holding ♥3",
        "Ann and Cy, each: the win +1, margin (1 × 50 points) +1 = +2",
        "Scores: Ann +2, Bo -2, Cy +2, Di -2",
    ]
