"""Options, positions and the stored form."""

import json

import pytest

from paizhuo.games.shengji.game import GAME
from paizhuo.referee import judge
from paizhuo.refusal import Refusal
from tests.games.shengji.house import is_allowed
from tests.games.shengji.positions import after, arranged, call, options

POSITION = {
    "phase": "play",
    "levels": ["2"] * 4,
    "trump": "H",
    "dealer": 0,
    "leader": 0,
    "hands": [["S3"], ["S4"], ["S5"], ["S6"]],
    "kitty": [],
}


def test_a_dump_holds_every_resolved_default():
    shared = {"colours": False, "start_level": "2", "goal": "A", "deals": 200, "kitty_multiplier": "power"}
    shared |= GAME.forms.options.added
    assert options().model_dump(mode="json") == {
        "friends": False,
        "players": 4,
        "decks": 2,
        "must_play": [],
        **shared,
    }
    assert options(friends=True).model_dump(mode="json") == {
        "friends": True,
        "players": 5,
        "decks": 3,
        "must_play": ["5", "T", "K"],
        **shared,
    }


@pytest.mark.parametrize(
    "given", [{}, {"decks": 1, "colours": True}, {"friends": True, "players": 3, "goal": "4"}]
)
def test_options_can_be_read_again(given):
    assert options(**options(**given).model_dump(mode="json")) == options(**given)


def test_ranks_are_read_as_people_type_them():
    typed = options(start_level=3, goal=" a+", must_play=["k", 10, "10", "５"])
    assert typed == options(start_level="3", goal="A+", must_play=["5", "T", "K"])


@pytest.mark.parametrize(
    ("given", "code", "words"),
    [
        ({"colours": True}, "conflicting_options", "one deck"),
        ({"start_level": "A"}, "conflicting_options", "below the goal"),
        ({"start_level": "9", "goal": "5"}, "conflicting_options", "below the goal"),
        ({"players": 5}, "conflicting_options", "choose finding friends"),
        ({"friends": True, "decks": 2}, "conflicting_options", "5 players find friends with 3 decks"),
        ({"friends": True, "colours": True}, "conflicting_options", "four suits"),
        ({"friends": True, "players": 9}, "invalid_field", "players must be at most 8"),
        ({"players": 7}, "conflicting_options", "four, six or eight"),
        ({"players": 6, "decks": 2}, "conflicting_options", "6 players in fixed sides play with 3 decks"),
        ({"players": 8, "colours": True}, "conflicting_options", "one deck"),
        ({"throws": False, "throw_penalty": 5}, "conflicting_options", "Without throws"),
        ({"friends": True, "jack_hook": True}, "conflicting_options", "for fixed sides"),
        ({"skip_own_copies": True}, "conflicting_options", "where friends are called"),
        ({"friends": True, "players": 3, "skip_own_copies": True}, "conflicting_options", "four or more"),
        ({"decks": 4, "kitty_multiplier": "flat"}, "conflicting_options", "no kitty"),
        ({"throw_penalty": 12}, "invalid_field", "throw_penalty must be a multiple of 5"),
        ({"throw_penalty": 55}, "invalid_field", "throw_penalty must be at most 50"),
        ({"step": 0}, "invalid_field", "step must be at least 5"),
        ({"step": 42}, "invalid_field", "step must be a multiple of 5"),
        ({"step": 205}, "invalid_field", "step must be at most 200"),
        ({"friends": "yes"}, "invalid_field", "friends must be true or false"),
        ({"decks": 5}, "invalid_field", "decks must be at most 4"),
        ({"deals": 201}, "invalid_field", "deals must be at most 200"),
        ({"must_play": ["A+"]}, "invalid_field", "must_play.0 must be"),
        ({"goal": True}, "invalid_field", "goal must be"),
        ({"deck": 2}, "unknown_field", "deck is not a known field"),
    ],
)
def test_bad_options(given, code, words):
    with pytest.raises(Refusal) as refused:
        options(**given)
    assert refused.value.code == code
    assert words in refused.value.text.en


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("throws", False, "1234"),
        ("throw_penalty", 50, "1234"),
        ("step", 200, "1234"),
        ("kitty_multiplier", "flat", "123"),
        ("kitty_multiplier", "double", "1234"),  # As released.
        ("permanent_twos", True, "123"),
        ("joker_bids", False, "23"),
        ("all_pass", "kitty", "123"),
        ("kitty_theft", True, "23"),
        ("protect_groups", True, "3"),
        ("jack_hook", True, "123"),
        ("players", 6, "3"),
    ],
)
def test_a_house_rule_is_taken_only_with_the_decks_that_allow_it(name, value, allowed):
    assert "".join(decks for decks in "1234" if is_allowed({"decks": int(decks), name: value})) == allowed


def test_house_rules_at_their_defaults_are_taken_with_any_decks_and_are_not_stored():
    added = GAME.forms.options.added
    for decks in range(1, 5):
        assert not options(decks=decks, **added).stored().keys() & added


def test_large_sides_are_stored_with_an_option_that_earlier_releases_do_not_know():
    stored = options(players=6).stored()
    assert stored.keys() & GAME.forms.options.added
    assert GAME.forms.options.from_stored(stored).model_dump() == options(players=6).model_dump()


def test_every_option_has_words_for_a_form():
    for field in GAME.forms.options.model_json_schema()["properties"].values():
        assert field["title"] and field["description"] and not field["x-title-zh"].isascii()


@pytest.mark.parametrize(
    ("given", "changes", "words"),
    [
        ({}, {"leader": None}, "needs a leader"),
        ({}, {"trump": None}, "needs a trump"),
        ({}, {"phase": "declare", "first": 0}, "has no leader yet"),
        ({}, {"leader": 4}, "leader must be a seat from 0 to 3"),
        ({}, {"levels": ["2"] * 3}, "levels must have one item for each of the 4 seats"),
        ({}, {"points": []}, "points must have one item"),
        ({}, {"levels": ["A+"] * 4}, "No deal is played at the level A+"),
        ({}, {"hands": [["S3"], ["S4"], ["S5"], ["S6", "S7"]]}, "equal size"),
        ({}, {"hands": [[]] * 4}, "at least 1"),
        ({"decks": 4}, {"hands": [["S3"] * 55] * 4}, "at most 54"),
        ({}, {"kitty": ["S3", "S3"]}, "holds 3 of S3"),
        ({}, {"trump": "red"}, "trump must be one of S, H, D, C, none"),
        ({"decks": 1, "colours": True}, {}, "trump must be one of red, black, none"),
        ({"friends": True, "players": 4}, {}, "start from the phase declare or bury"),
        (
            {},
            {
                "phase": "declare",
                "first": 0,
                "dealer": None,
                "trump": None,
                "leader": None,
                "levels": list("2323"),
            },
            "all levels must be equal",
        ),
    ],
)
def test_bad_positions(given, changes, words):
    with pytest.raises(Refusal) as refused:
        judge({"game": "shengji", "options": given, "position": {**POSITION, **changes}})
    assert words in refused.value.text.en


def test_a_position_is_read_as_people_type_it():
    typed = {**POSITION, "levels": [2] * 4, "trump": "h", "hands": [["s3"], ["S4"], ["S5"], ["S6"]]}
    assert judge({"game": "shengji", "position": typed}) == judge({"game": "shengji", "position": POSITION})


def test_the_stored_form_does_not_change():
    state = arranged("SAQ3", "SK46", "S789", "CA34", phase="bury", kitty="D5", friends=True, players=4)
    state = after(state, "D5", call(("CA", 1)), "SAQ", "SK", "S7", "CA", "S4")
    stored = {
        "format": 1,
        "number": 1,
        "levels": [0, 0, 0, 0],
        "phase": "play",
        "level": "2",
        "trump": "H",
        "hands": ["SAS3", "S6", "S8S9", "C3C4"],
        "kitty": "D5",
        "points": [0, 10, 0, 0],
        "first": None,
        "answers": [],
        "declaration": None,
        "side": [0, 3],
        "calls": [["CA", 1, 3]],
        "spill": [[], [], []],
        "tricks": ["0 SQ SK S7 CA/SASQ", "1 S4"],
    }
    assert json.loads(json.dumps(GAME.pack(state))) == stored
    assert GAME.unpack(state.options, stored) == state


def test_the_stored_form_of_house_rules_does_not_change():
    house = {"all_pass": "kitty", "kitty_theft": True, "skip_own_copies": True}
    state = arranged(
        "CA3", "S22", "D67", "D89", phase="declare", kitty="H5", friends=True, players=4, **house
    )
    state = after(
        state, *["pass"] * 4, "C3", "S22", "pass", "pass", "S2", *["pass"] * 3, call(("CA", 1)), "CA"
    )
    stored = json.loads(json.dumps(GAME.pack(state)))
    assert (stored["turned"], stored["thefts"], stored["kitty"]) == ("H5", [[1, "S2S2", "C3"]], "S2")
    assert stored["calls"] == [["CA", 1, None, 1]]
    assert GAME.unpack(state.options, stored) == state
