"""Leading, following and winning."""

import pytest

from paizhuo.games.shengji.game import GAME
from tests.games.shengji.brute_force import general_ladder, shapes_in
from tests.games.shengji.positions import after, arranged, cards, is_legal, led, refusal, result, sight, step


def left_of_throw(throw, *others, **position):
    return sorted(after(arranged(throw, *others, **position), throw).trick.plays[0])


def owed(state):
    choices = sight(state).decision["shapes"]
    return " or ".join(
        " ".join("{width}x{length}".format(**shape).removesuffix("x1") for shape in each) for each in choices
    )


def winner(*plays, **position):
    return result(arranged(*plays, **position))["last_trick"]["winner"]


def test_a_lead_is_cards_of_one_suit():
    state = arranged("S23 H4")
    assert is_legal(state, "S2 H4")
    assert refusal(state, "S23").text.en == "Lead cards of one suit, not trumps and spades together."
    assert refusal(state, "").code == "wrong_card_count"
    assert refusal(state, "SA").code == "cards_not_held"


@pytest.mark.parametrize(
    ("throw", "others", "decks", "played"),
    [
        ("SAQQ", ["SA"], 2, "SAQQ"),
        ("SAQQ", ["H33 H4"], 2, "SAQQ"),
        ("SAQQ", ["SK", "SK"], 2, "SAQQ"),
        ("SAQQ", ["", "SKK"], 2, "SQQ"),
        ("SJQQ", ["SKK"], 2, "SJ"),
        ("S9J", ["SK"], 2, "S9"),
        ("SA4455", ["SKK"], 2, "SA4455"),
        ("SA4455", ["S66777"], 3, "S4455"),
        ("C2 D2 RJ", ["BJ"], 2, "D2"),
        ("SAQQKK", ["S3333"], 4, "SQQKK"),
        ("SAJJQQKK", ["S333444"], 4, "SJJQQKK"),
        ("SAKK", ["D3"], 4, "SA"),
    ],
)
def test_a_failed_throw_leaves_its_smallest_beatable_part(throw, others, decks, played):
    assert left_of_throw(throw, *others, decks=decks) == sorted(cards(played))


def test_everyone_sees_a_failed_throw():
    state, events = step(arranged("SAQ", "SK"), "SAQ")
    assert [(event.public["type"], event.public["cards"]) for event in events] == [
        ("throw_failed", cards("SAQ")),
        ("cards_played", ["SQ"]),
    ]
    assert GAME.view(state, None)["trick"]["attempt"] == cards("SAQ")
    assert GAME.hands(state)[0] == ["SA"]


def test_as_many_cards_are_played_as_were_led():
    assert refusal(led("SAA", "S346"), "S3").text.en == "Play exactly 2 cards, as many as were led."


def test_a_short_suit_is_played_out_and_anything_is_added():
    state = led("SAA", "S3 H4 D6")
    assert is_legal(state, "S3 H4") and is_legal(state, "S3 D6")
    assert refusal(state, "H4 D6").text == (
        "You hold 1 card in spades and must play it.",
        "你还有 1 张黑桃，必须跟出。",
    )
    assert sight(state).decision == {
        "kind": "play",
        "suit": "S",
        "count": 2,
        "required": ["S3"],
        "choices": cards("RJ H4 D6"),
        "shapes": [],
    }


def test_a_level_card_does_not_follow_its_printed_suit():
    assert refusal(led("SA", "S234"), "S2").text.en == "You hold 2 cards in spades and must play one of them."


@pytest.mark.parametrize(
    ("shape", "ladder"),
    [
        ((3, 1), "3, 2, "),
        ((2, 3), "2x3, 2x2 2, 2x2, 2 2 2, 2 2, 2, "),
        ((3, 2), "3x2, 2x2, 3 3, 3 2, 3, 2 2, 2, "),
    ],
)
def test_the_brute_force_lists_the_ladders_that_the_book_prints(shape, ladder):
    assert general_ladder(*shape) == list(map(shapes_in, ladder.split(",")))


@pytest.mark.parametrize(
    ("decks", "lead", "hand", "shapes"),
    [
        (2, "SAA", "S346", ""),
        (3, "SAA", "S3334", "2"),
        (3, "SAAA", "S3346", "2"),
        (2, "SQQKKAA", "S334466889", "2x2 2"),
        (3, "SKKKAAA", "S33344888", "2x2"),
        (3, "SKKKAAA", "S33366888", "3 3"),
        (3, "SKKKAAA", "S3366889", "2 2"),
        (3, "SQQQKKKAAA", "S3334445566", "3x2 2"),
        (4, "SKKAA", "S33448888", "2x2 or 4"),
        (4, "SAAAA", "S33366", "2 2"),
        (4, "SAAAA", "S33367", "3"),
        (4, "SQQKKAA", "S3333668", "4 2"),
        (4, "SQQKKAA", "S3344689", "2 2"),
        (4, "SJJQQKKAA", "S333344668", "2x2 2 2"),
        (4, "SKKKKAAAA", "S333388889", "4 4"),
        (4, "S99TTJJQQKKAA", "S3334445556668", "2x4 or 3x4"),
        (2, "SAAKKJJ", "S3344668", "2x2 2"),
        (3, "SAAKK SJJJ", "S33344556", "2x2 3"),
        (3, "SAAKK SJJJ", "S33344678", "2x2"),
        (4, "SAAKKQQJJ S999", "S3333445566 S8888", "2x4 3"),
    ],
)
def test_the_first_rung_that_can_be_filled_is_owed(decks, lead, hand, shapes):
    assert owed(led(lead, hand, decks=decks)) == shapes


def test_an_or_stays_open_until_all_parts_are_counted():
    lead, position = "SAAKKQQJJ STTT", {"decks": 4, "level": "2"}
    assert owed(led(lead, "S3333 S44 S5555 S66", **position)) == "2x4 2 or 4 4 2"
    assert owed(led(lead, "S3333 S444 S55 S6666", **position)) == "4 4 3"


def test_a_play_fills_all_that_is_owed_at_once_in_any_arrangement():
    state = led("SAAKK SJJJ", "S333 S44 S55 S78", decks=3)
    assert is_legal(state, "S333 S4455")
    assert not is_legal(state, "S333 S44 S78")


@pytest.mark.parametrize(
    ("decks", "lead", "hand", "play", "en", "zh"),
    [
        (
            2,
            "SAA",
            "S334",
            "S34",
            "You hold a pair in spades and must play it.",
            "你的黑桃里有一个对子，必须跟出。",
        ),
        (
            2,
            "SKKAA",
            "S33447",
            "S3347",
            "You hold a tractor in spades and must play it.",
            "你的黑桃里有一个拖拉机，必须跟出。",
        ),
        (
            2,
            "HKKAA",
            "H33667",
            "H3367",
            "You hold two pairs in trumps and must play them.",
            "你的主牌里有两个对子，必须跟出。",
        ),
        (
            2,
            "SJJQQKKAA",
            "S334455779",
            "S33445579",
            "You hold a tractor of three pairs and a pair in spades and must play them.",
            "你的黑桃里有一个三连对的拖拉机和一个对子，必须跟出。",
        ),
        (
            4,
            "SKKAA",
            "S33448888",
            "S3388",
            "In spades you must play a tractor, or a quad.",
            "你必须跟出黑桃的一个拖拉机，或者一个四同张。",
        ),
    ],
)
def test_a_refused_follow_says_what_was_owed(decks, lead, hand, play, en, zh):
    refused = refusal(led(lead, hand, decks=decks), play)
    assert (refused.code, refused.text) == ("must_follow_shape", (en, zh))


@pytest.mark.parametrize(
    ("decks", "plays", "seat"),
    [
        (2, ["S9", "SA", "SA", "DA"], 1),
        (2, ["SA", "H3", "H4", "H4"], 2),
        (2, ["S33", "SAK", "H34", "S4 H6"], 0),
        (2, ["S3344", "SAAQQ", "H3366", "S6677"], 3),
        (2, ["SAKK", "RJ BJ H9", "H334", "H66 D3"], 2),
        (2, ["SAKK", "H33 RJ", "H446"], 2),
        (2, ["SAK", "HAK", "H3 BJ"], 2),
        (2, ["SAAQQ", "H3344"], 1),
        (3, ["SAKK", "H333"], 1),
        (3, ["SAAKK SJJJ", "H3344 H666", "H7788 H999", "HAAAKK H5 H5"], 2),
        (4, ["SKKAA", "H3344", "S3333"], 2),
        (4, ["SKKAA", "S4444", "H3333"], 2),
        (4, ["SKKAA", "D3333"], 0),
        (4, ["SAAAA", "H3344"], 0),
        (4, ["SJJJQQQKKKAAA", "H333444555666", "S333344445555"], 2),
        (4, ["SAAKKQ", "H33334", "H66778", "S3 D3346"], 2),
    ],
)
def test_who_wins_a_trick(decks, plays, seat):
    assert winner(*plays, decks=decks) == seat


def test_the_winner_takes_the_points_and_leads():
    state = after(arranged("SK3", "S54", "SA6", "ST7"), "SK", "S5", "SA", "ST")
    view = GAME.view(state, None)
    assert (view["points"], view["trick"]["leader"], view["attacker_points"]) == ([0, 0, 25, 0], 2, 0)
    assert view["tricks"] == [view["last_trick"]]
    assert view["last_trick"]["plays"][1] == {"seat": 1, "cards": ["S5"]}


def test_the_last_trick_is_routine_only_where_there_is_no_choice():
    def routine(state):
        return GAME.routine(sight(state))

    assert routine(arranged("S3")) == {"type": "play", "cards": ["S3"]}
    assert routine(arranged("S33")) is None
    assert routine(after(arranged("S33", "D4 C6"), "S33")) == {"type": "play", "cards": cards("C6 D4")}
    assert routine(after(arranged("S33", "S4 C6"), "S3")) is None


@pytest.mark.parametrize(
    ("lead", "hand", "only"),
    [
        ("SA", "S33", "S3"),
        ("SAA", "S3346", "S33"),
        ("SAA", "S3344", None),
        ("SAAA", "S3346", None),
        ("SAAA", "S3334", "S333"),
    ],
)
def test_a_follow_is_forced_when_just_one_set_of_cards_is_legal(lead, hand, only):
    assert GAME.forced(sight(led(lead, hand, decks=3))) == (only and {"type": "play", "cards": cards(only)})
