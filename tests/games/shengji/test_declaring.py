"""Dealing, declaring and burying."""

from itertools import permutations

import pytest

from paizhuo.cards import DECK
from paizhuo.game import Owed
from paizhuo.games.shengji.game import GAME
from paizhuo.shuffle import Shuffle
from tests.games.shengji.positions import action_for, after, arranged, cards, options, refusal, sight, step

TABLES = [
    *(
        ({"decks": decks}, hand, kitty)
        for decks, hand, kitty in [(1, 12, 6), (2, 25, 8), (3, 39, 6), (4, 54, 0)]
    ),
    *(
        ({"friends": True, "players": players}, hand, kitty)
        for players, hand, kitty in [(3, 34, 6), (4, 25, 8), (5, 31, 7), (6, 26, 6), (7, 22, 8), (8, 19, 10)]
    ),
]


def declaring(*hands, dealer=None, **more):
    return arranged(*hands, phase="declare", dealer=dealer, **more)


def settled(state, *answers):
    view = GAME.view(after(state, *answers, *["pass"] * (4 - len(answers))), None)
    return view["trump"], view["dealer"]


@pytest.mark.parametrize(("given", "hand", "kitty"), TABLES)
def test_cards_are_dealt_one_at_a_time_from_a_random_seat(given, hand, kitty):
    chosen, shuffle = options(**given), Shuffle(b"seed")
    state, _ = GAME.start(chosen, None, Shuffle(b"seed"))
    pack, first = shuffle.shuffled(DECK * chosen.decks), shuffle.below(chosen.players)
    for draw in range(hand * chosen.players):
        seat = (first + draw) % chosen.players
        assert GAME.view(state, seat)["drawn"][draw // chosen.players] == pack[draw]
    assert list(state.kitty) == pack[hand * chosen.players :]
    assert GAME.view(state, None)["kitty_size"] == kitty


def test_a_later_deal_is_played_at_its_dealers_level():
    standing = {"deals": 3, "levels": ["4", "9", "4", "9"], "dealer": 1}
    view = GAME.view(GAME.start(options(), standing, Shuffle(b""))[0], None)
    assert (view["level"], view["dealer"], view["deal_number"], view["trump"]) == ("9", 1, 4, None)


def test_every_seat_is_asked_in_secret_even_if_it_can_only_pass():
    state = declaring("S3", "S2")
    assert GAME.owed(state) == [Owed(seat, "declare", secret=True) for seat in range(4)]
    assert GAME.forced(sight(state)) == {"type": "pass"}
    assert GAME.forced(sight(after(state, "pass"))) is None


def test_a_sealed_declaration_shows_only_to_its_maker():
    state = declaring("S22")
    answered, events = step(state, "S22")
    assert not events
    assert GAME.view(answered, 0)["answer"] == cards("S22")
    assert all(GAME.view(answered, seat) == GAME.view(state, seat) for seat in (None, 1, 2, 3))


def test_four_answers_count_in_any_order_and_only_the_winner_is_shown():
    answers = ["S2", "H22", "D2", "C2"]
    for seats in permutations(range(4)):
        state = declaring(*answers)
        for seat in seats:
            state, events = GAME.apply(state, seat, action_for(state, answers[seat]))
        assert [event.public for event in events] == [
            {"type": "trump_settled", "trump": "H", "dealer": 1, "seat": 1, "cards": cards("H22")}
        ]


@pytest.mark.parametrize(
    ("given", "hand", "strengths"),
    [
        ({"decks": 1}, "S2 C2 BJ RJ", {"S2": 1, "C2": 1}),
        ({"decks": 1, "colours": True}, "S2 C2 BJ RJ", {"S2": 1, "C2": 1, "S2 C2": 2}),
        ({"decks": 2}, "S22 BJJ RJJ", {"S2": 1, "S22": 2, "BJJ": 3, "RJJ": 4}),
        (
            {"decks": 3},
            "S222 BJJJ RJJJ",
            {"S2": 1, "S22": 2, "BJJ": 3, "RJJ": 3, "S222": 4, "BJJJ": 5, "RJJJ": 5},
        ),
        ({"decks": 4}, "S2222 RJJJJ", {"S2": 1, "S22": 2, "S222": 3, "S2222": 4}),
    ],
)
def test_the_decision_lists_what_may_be_declared(given, hand, strengths):
    listed = sight(declaring(hand, **given)).decision["declarations"]
    assert {tuple(each["cards"]): each["strength"] for each in listed} == {
        tuple(cards(shown)): strength for shown, strength in strengths.items()
    }


def test_with_four_decks_a_2_is_no_level_card():
    assert refusal(declaring("S22", decks=4, level="7"), "S22").code == "not_a_declaration"


def test_between_equals_the_one_that_could_be_shown_first_wins():
    assert settled(declaring("S2 S3 S2", "H3 H2 H2", first=1), "S22", "H22") == ("H", 1)
    assert settled(declaring("S2 S3 S2", "H3 H2 H2", first=0), "S22", "H22") == ("S", 0)
    assert settled(declaring("S2 S3 S2", "H3 H2 H2", first=1), "S2", "H2") == ("S", 0)


def test_with_two_colours_either_copy_could_have_been_shown():
    state = declaring("H2 S3 D2", "S4 C2 S6", decks=1, colours=True)
    assert settled(state, "D2", "C2") == ("red", 0)


def test_jokers_make_no_trump():
    assert settled(declaring("S22", "BJJ"), "S22", "BJJ") == ("none", 1)


def test_if_all_pass_it_is_no_trump_or_spades_and_the_first_seat_deals():
    assert settled(declaring("S2", first=3)) == ("none", 3)
    assert settled(declaring("H2", first=2, decks=4)) == ("S", 2)


def test_after_the_first_deal_a_declarer_does_not_become_dealer():
    assert settled(declaring("S2", dealer=3), "S2") == ("S", 3)


@pytest.mark.parametrize("shown", ["", "S3", "BJ", "S2 H2", "BJ RJ"])
def test_a_refused_declaration_says_what_may_be_declared(shown):
    refused = refusal(declaring("S23 H2 BJ RJ"), shown)
    assert refused.text.en == "That is not a declaration. Declare ♥2 or ♠2, or pass."


def test_the_dealer_takes_the_kitty_buries_as_many_and_leads():
    state = arranged("S34", phase="bury", kitty="CK5", dealer=0)
    assert sight(state).view["hand"] == cards("CK5 S43")
    assert sight(state).decision == {"kind": "bury", "count": 2}
    assert refusal(state, "S3").text.en == "Bury exactly 2 cards."
    assert refusal(state, "S33").code == "cards_not_held"
    assert refusal(state, "pass").text.en == "Now you must bury cards."
    state, [event] = step(state, "S3 CK")
    assert GAME.owed(state) == (Owed(0, "play"),)
    assert event.seen_by(0)["cards"] == GAME.view(state, 0)["kitty"] == cards("CK S3")
    assert "cards" not in event.seen_by(2)
    assert "kitty" not in GAME.view(state, 2)


def test_burying_is_forced_only_if_all_the_cards_are_the_same():
    assert GAME.forced(sight(arranged("S3", phase="bury", kitty="S3"))) == {"type": "bury", "cards": ["S3"]}
    assert GAME.forced(sight(arranged("S3", phase="bury", kitty="S4"))) is None
