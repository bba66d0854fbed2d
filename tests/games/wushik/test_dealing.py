import pytest

from paizhuo.games.wushik.game import GAME
from paizhuo.reading import read
from paizhuo.referee import judge
from paizhuo.refusal import Refusal
from paizhuo.shuffle import Shuffle
from tests.games.wushik.kit import KIT

OPTIONS = KIT.options("1000")


@pytest.mark.parametrize("seed", [b"a", b"b", b"c", b"d"])
def test_a_deal_can_be_redone_from_the_rules_page(seed):
    shuffle = Shuffle(seed)
    order = shuffle.shuffled([suit + rank for suit in "SHDC" for rank in "23456789TJQKA"] * 2)
    state, _ = GAME.start(OPTIONS, None, Shuffle(seed))
    assert [sorted(hand) for hand in state.hands] == [sorted(order[at : at + 26]) for at in (0, 26, 52, 78)]
    assert state.to_play == shuffle.below(4)


def test_a_later_deal_starts_from_the_standing_and_shows_each_seat_only_its_own_cards():
    standing = {"deals": 2, "totals": [310, -15], "total_bonuses": [1, 4], "leader": 3}
    state, events = GAME.start(OPTIONS, standing, Shuffle(b"a"))
    view = GAME.view(state, 1)
    assert (view["deal"], view["totals"], view["total_bonuses"], view["to_play"]) == (
        3,
        [310, -15],
        [1, 4],
        3,
    )
    assert [event.seen_by(1) for event in events] == [
        {"type": "hand_dealt", "seat": 0},
        {"type": "hand_dealt", "seat": 1, "cards": view["hand"]},
        {"type": "hand_dealt", "seat": 2},
        {"type": "hand_dealt", "seat": 3},
        {"type": "lead_given", "seat": 3},
    ]


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"hands": [["S3"], ["H3"], ["D3"]]}, "invalid_field", "hands must have at least 4"),
        ({"hands": [["S3"], [], ["D3"], ["C3"]]}, "invalid_field", "hands.1 must have at least 1"),
        ({"hands": [["S3"], ["S3"], ["s3"], ["C3"]]}, "too_many_copies", "3 of S3"),
        ({"hands": [["S3"], ["RJ"], ["D3"], ["C3"]]}, "no_jokers", "without jokers"),
        ({"hands": [["S3"], ["H1"], ["D3"], ["C3"]]}, "unknown_card", "H1"),
        ({"leader": 4}, "invalid_field", "leader must be at most 3"),
        ({"totals": [0]}, "invalid_field", "totals must have at least 2"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(change, code, cause):
    with pytest.raises(Refusal) as refused:
        judge(
            {"game": "wushik", "position": {"hands": [["S3"], ["H3"], ["D3"], ["C3"]], "leader": 0} | change}
        )
    assert refused.value.code == code and cause in refused.value.text.en


def test_cards_are_read_as_people_type_them():
    position = {"hands": [["h10", "sk", "Ｄ５"], ["H3"], ["D3"], ["C3"]], "leader": 0}
    move = {"seat": 0, "action": {"type": "play", "cards": ["SK", "d5", "ht"]}}
    verdict = judge({"game": "wushik", "position": position, "moves": [move]})
    assert verdict["state"]["to_beat"] == {"seat": 0, "kind": "mixed_510k", "cards": ["D5", "HT", "SK"]}


@pytest.mark.parametrize(("typed", "room"), [(1000, "1000"), ("１０００", "1000"), (" Single", "single")])
def test_options_are_read_as_typed_and_stored_with_every_default(typed, room):
    options = read(GAME.forms.options, {"room": typed})
    assert options.stored() == {"room": room, "base": 1, "min_pair_run": 2}
    assert read(GAME.forms.options, options.model_dump(mode="json")) == options


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("room", 500),
        ("room", None),
        ("base", 0),
        ("base", 1001),
        ("base", True),
        ("min_pair_run", 4),
        ("decks", 2),
    ],
)
def test_a_bad_option_is_refused_by_name(name, value):
    with pytest.raises(Refusal) as refused:
        read(GAME.forms.options, {name: value})
    assert refused.value.text.en.startswith(name)


def test_the_referee_ignores_whatever_follows_a_refused_move():
    asked = {"game": "wushik", "position": {"hands": [["S3"], ["H3"], ["D3"], ["C3"]], "leader": 0}}
    verdict = judge(asked | {"moves": [{"seat": 1, "action": {"type": "pass"}}, {"seat": 9}]})
    assert verdict["refused"]["move"] == 0
    with pytest.raises(Refusal) as refused:
        judge(asked | {"moves": [{"seat": 9}]})
    assert "moves.0.seat" in refused.value.text.en
