"""What holds for every game's notation, over seeded random play of each variant."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.notation.contract import MOST_CHOICES
from paizhuo.reading import adapter, read
from paizhuo.refusal import Refusal
from paizhuo.shuffle import Shuffle
from paizhuo.text import Text
from tests.games.kit import kit_for
from tests.games.random_play import played
from tests.games.shengji.house import HOUSE
from tests.notation.typing_moves import NAMES, is_move, plain, typed, verb_and_rest

VARIANTS = [(game_id, variant) for game_id in GAME_IDS for variant in kit_for(game_id).variants]
VARIANTS += [("shengji", variant) for variant in HOUSE.variants]
LONGEST_MESSAGE = 900
MOVES_OF_A_KIND = 14
SUIT_OF_A_PIECE = re.compile(r"[♠♥♦♣]|(?<=\d)[mps]\b")
UNTYPEABLE = re.compile(r"[♠♥♦♣]T|\d[z]\b|\b[BR]J\b|None|[{}]")

every_game = pytest.mark.parametrize("game_id", GAME_IDS)


class Sample:
    """Two deals, and from them some moves of every type of action."""

    def __init__(self, game_id, variant):
        self.kit = HOUSE if variant in HOUSE.variants else kit_for(game_id)
        self.notation = load_notation(game_id)
        self.game, self.play = self.kit.game, played(self.kit, variant, 2)
        self.options = self.play.options
        self.names = NAMES[: self.game.seats(self.options)]
        _, opening = self.game.start(self.options, None, Shuffle(bytes(32)))
        self.events = [*opening, *(event for move in self.play.moves for event in move.events)]
        moves, seen = Random(variant).sample(self.play.moves, len(self.play.moves)), Counter()
        self.moves = []
        for move in moves:
            seen[move.action["type"]] += 1
            if seen[move.action["type"]] <= MOVES_OF_A_KIND:
                self.moves.append((move, self.game.sight(self.options, move.before, move.seat)))

    def is_legal(self, move, action):
        try:
            self.game.apply(move.before, move.seat, read(self.game.forms.action, action))
        except Refusal:
            return False
        return True


sample_of = cache(Sample)


@pytest.fixture(params=VARIANTS, ids=" ".join)
def sample(request):
    return sample_of(*request.param)


def assert_is_a_message(text):
    assert text.en.strip() and not text.zh.isascii() and not re.search("[一-鿿]", text.en)
    assert all(len(said) < LONGEST_MESSAGE and not UNTYPEABLE.search(said) for said in text)


def test_every_move_has_a_reason_in_both_languages(sample):
    for move, sight in sample.moves:
        assert_is_a_message(sample.notation.why(sight, move.action))


def test_every_move_can_be_written_and_read_back_in_both_languages(sample):
    for move, sight in sample.moves:
        for message in sample.notation.write_move(move.action):
            assert plain(typed(sample.notation, message, sight)) == plain(move.action)


@every_game
def test_the_samples_hold_every_type_of_action(game_id):
    kit = kit_for(game_id)
    types = set(adapter(kit.game.forms.action).json_schema()["discriminator"]["mapping"])
    moves = [move for variant in kit.variants for move, _ in sample_of(game_id, variant).moves]
    assert {move.action["type"] for move in moves} == types
    assert {verb.action for verb in load_notation(game_id).verbs.values()} == types


def test_buttons_are_different_legal_moves(sample):
    for move, sight in sample.moves[::2]:
        choices = sample.notation.choices(sight)
        assert len({sample.notation.write_move(choice) for choice in choices}) == len(choices) <= MOST_CHOICES
        assert choices or sight.decision["kind"] in ("bury", "call")
        assert all(sample.is_legal(move, choice) for choice in choices)


def test_a_legal_move_without_its_suits_is_played_or_asked_about_and_never_refused(sample):
    notation = sample.notation
    for move, sight in sample.moves:
        message = SUIT_OF_A_PIECE.sub("", notation.write_move(move.action).en)
        try:
            actions = [typed(notation, message, sight)]
        except Refusal as refusal:
            assert refusal.code == "ambiguous"
            readings = refusal.text.zh.splitlines()[1:]
            assert len(set(readings)) == len(readings) > 1
            actions = [typed(notation, reading, sight) for reading in readings]
        assert all(sample.is_legal(move, action) for action in actions)


def test_typing_an_illegal_move_never_plays_another(sample):
    rng = Random(1)
    for move, sight in sample.moves:
        action = read(sample.game.forms.action, sample.kit.wild_action(move.before, move.seat, rng))
        message = sample.notation.write_move(action).zh
        try:
            meant = sample.notation.read_move(*verb_and_rest(sample.notation, message), sight)
        except Refusal as refusal:
            assert refusal.text.en and not refusal.text.zh.isascii()
            assert not sample.is_legal(move, action)
        else:
            # A verb that is typed bare, or that is borrowed from another decision, may have a use here.
            if sample.is_legal(move, meant) and " " in message.strip() and meant["type"] == action["type"]:
                assert plain(meant) == plain(action)


def test_any_text_gives_a_well_formed_action_or_a_refusal(sample):
    rng, notation = Random(2), sample.notation
    scraps = [
        *"♠♥HSDCTJQKA0123456789mpsz ,#对个万东王红第张听",
        "10",
        "BJ",
        "大王",
        "ready",
        "none",
        "{0}",
        "\n",
        "?",
    ]
    for _, sight in sample.moves:
        for verb in rng.sample(list(notation.verbs), 4):
            text = "".join(rng.choices(scraps, k=rng.choice((0, 1, 2, 2, 3, 4, 8))))
            assert notation.is_move(verb, text) in (True, False)
            try:
                action = notation.read_move(verb, text, sight)
            except Refusal as refusal:
                assert refusal.code.isidentifier() and not refusal.text.zh.isascii()
            else:
                assert read(sample.game.forms.action, action) == action


def test_everything_is_told_briefly_in_both_languages(sample):
    game, notation, options, names = sample.game, sample.notation, sample.options, sample.names
    last_moves = [deal[-1] for deal in sample.play.deals]
    for _, sight in sample.moves:
        assert_is_a_message(notation.prompt(sight))
        assert_is_a_message(notation.hand(options, sight.view))
    for move in [move for move, _ in sample.moves] + last_moves:
        assert_is_a_message(notation.hand(options, game.view(move.after, move.seat)))
        assert_is_a_message(notation.table(options, game.view(move.after, None), names))
    for event in sample.events:
        for seen in event.public, event.seen_by(event.private and event.private[0]):
            if told := notation.event(options, seen, names):
                assert_is_a_message(told)
                assert "\n" not in told.en + told.zh
    for move in last_moves:
        assert_is_a_message(notation.result(options, game.outcome(move.after).result, names))


def test_an_event_without_its_private_fields_names_no_piece(sample):
    for event in (event for event in sample.events if event.private):
        told = sample.notation.event(sample.options, event.seen_by(event.private[0]), sample.names)
        public = sample.notation.event(sample.options, event.public, sample.names)
        assert told != public
        assert public is None or not re.search("[♠♥♦♣王万筒条东南西北白发中]", public.zh)


def test_a_name_stays_text(sample):
    names = [Text("{0}{who}%s", "{0}{who}%s")] * len(sample.names)
    last = sample.play.moves[-1].after
    table = sample.notation.table(sample.options, sample.game.view(last, None), names)
    result = sample.notation.result(sample.options, sample.game.outcome(last).result, names)
    assert all(said.count("{0}{who}%s") >= len(names) for said in (*table, *result))


def test_options_can_be_typed_as_they_are_shown_or_as_name_and_value(sample):
    def as_typed(value):
        return ",".join(value) or "none" if isinstance(value, list) else value

    by_name = " ".join(f"{name}={as_typed(value)}" for name, value in sample.options.model_dump().items())
    for text in by_name, *sample.notation.write_options(sample.options):
        assert read(sample.game.forms.options, sample.notation.read_options(text)) == sample.options


@every_game
def test_the_help_fits_a_message_and_verbs_are_in_lower_case(game_id):
    notation = load_notation(game_id)
    for text in notation.rules, notation.moves_help, notation.options_help:
        assert_is_a_message(text)
    assert all(verb == verb.lower() and " " not in verb for verb in notation.verbs)


@every_game
@pytest.mark.parametrize(
    "message",
    [
        "过年好",
        "过来吧",
        "不要啊",
        "出去吃饭",
        "出差3天",
        "play tennis?",
        "play chess",
        "play 2 games",
        "pass the salt",
        "过?",
    ],
)
def test_chatter_is_not_a_move(game_id, message):
    assert not is_move(load_notation(game_id), message)


@every_game
@pytest.mark.parametrize("message", ["过", "過", "不要了", "Pass.", "出 3X", "出", "play 1"])
def test_a_try_at_a_move_is_a_move(game_id, message):
    assert is_move(load_notation(game_id), message)


@every_game
def test_long_input_is_refused(game_id):
    sample = sample_of(game_id, next(iter(kit_for(game_id).variants)))
    with pytest.raises(Refusal, match="too_long"):
        typed(sample.notation, "出" + "3" * 5000, sample.moves[0][1])
    with pytest.raises(Refusal, match="too_long"):
        sample.notation.read_options("3" * 5000)
