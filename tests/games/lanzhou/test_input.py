import pytest

from paizhuo.games.lanzhou.game import GAME
from paizhuo.reading import read
from paizhuo.referee import judge
from paizhuo.refusal import Refusal
from tests.games.lanzhou.play import tiles

HANDS = [tiles("123456789m 12345p"), *[tiles("123456789s 1234z")] * 3]
POSITION = {"phase": "throw", "dealer": 0, "hands": HANDS, "wall": []}


def refusal_of(**request):
    with pytest.raises(Refusal) as refused:
        judge({"game": "lanzhou", "position": POSITION, **request})
    return refused.value.text.en


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"dealer": 1}, "position.hands.0 has 14 tiles. The dealer needs 14 and the others 13."),
        ({"dealer": 4}, "position.dealer must be at most 3."),
        ({"wall": ["1z", "1z"]}, "The position has 5 of 1z, but there are only 4 of each tile."),
        ({"wall": ["8z"]}, "position.wall.0: '8z' is not a tile."),
        ({"hands": HANDS[:3]}, "position.hands must have at least 4 items."),
        ({"run": [4, 0, 0, -4]}, "position.run.3 must be at least 0."),
        ({"phase": "play"}, "position.phase must be 'stakes' or 'throw'."),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(change, said):
    assert refusal_of(position=POSITION | change).startswith(said)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"deals": 0}, "options.deals must be at least 1."),
        ({"deals": 201}, "options.deals must be at most 200."),
        ({"base": 1001}, "options.base must be at most 1000."),
        ({"stakes": "no"}, "options.stakes must be true or false."),
        ({"chow": True}, "options.chow is not a known field."),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, said):
    assert refusal_of(options=options) == said


def test_options_dump_every_default_and_have_titles_in_both_languages():
    dump = read(GAME.forms.options, {}).model_dump(mode="json")
    assert dump == {
        "deals": 4,
        "base": 1,
        "stakes": True,
        "throw_dragons": True,
        "seven_pairs": False,
        "wild_chick": False,
    }
    for field in GAME.forms.options.model_json_schema()["properties"].values():
        assert field["title"] and field["description"] and not field["x-title-zh"].isascii()


def test_tiles_are_read_as_people_type_them():
    assert read(GAME.forms.action, {"type": "discard", "tile": " ５P"}) == {"type": "discard", "tile": "5p"}


def test_a_misspelt_flag_is_refused_and_not_dropped():
    move = {"seat": 0, "action": {"type": "discard", "tile": "5p", "redy": True}}
    assert "redy is not a known field" in refusal_of(moves=[move])
