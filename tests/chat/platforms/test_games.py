"""Every game is played to its end on every platform."""

from itertools import count
from random import Random

import pytest

from paizhuo.games import load_notation
from paizhuo.table.views import waiting_for
from paizhuo_api.chat import layer
from paizhuo_api.chat.delivery import announcements
from paizhuo_api.chat.platforms.contract import user_of
from paizhuo_api.service.tables.sweep import sweep
from tests.chat.platforms.group import BO, MEI, private, public, text_of

GAMES = ["wushik", "shengji deals=1", "shengji friends players=5 deals=1", "lanzhou deals=1"]
TURNS_OF_TWO = 12
"""After these, one of the two people leaves it to autoplay, which keeps the test quick."""


@pytest.fixture
def for_rooms(monkeypatch):
    """The texts that the text layer addresses to a room. tests/chat/test_privacy.py judges those."""
    texts, messages_of = set(), layer.messages_of

    def noting(note, occasion):
        messages = messages_of(note, occasion)
        texts.update(message["text"] for message in messages if not user_of(message))
        return messages

    for module in layer, announcements:
        monkeypatch.setattr(module, "messages_of", noting)
    return texts


def is_joined(text, parts):
    return set(text.split("\n\n")) <= parts


def secrets_of(group, table, person):
    """Their hand and, while they owe a decision, its prompt, in both languages."""
    seat = group.seat_of(table, person)
    prompt = load_notation(table.game_id).prompt(table.sight(seat)) if table.taken[seat].question else ()
    return [*group.hand(table, person), *prompt]


def take_a_turn(group, rng):
    """In one of the ways that people do, mistakes included. Yields what each step showed."""
    table, (person, move) = group.table, group.asked(rng.choice(["en", "zh"]))
    seat, way = group.seat_of(table, person), rng.random()

    def is_answered():
        now = group.table.taken[seat]
        return not now.question or now.asked != table.taken[seat].asked

    if way < 0.15:
        yield group.say(rng.choice([MEI, BO]), rng.choice(["hand", "hint", "table", "play 3 4 9", "/碰"]))
    elif way < 0.3 and group.mock.has_buttons:
        yield (hint := group.say(person, "hint"))
        [label] = hint[0].buttons
        yield group.press(person, hint[0], label)
        assert is_answered()
    elif way < 0.35:
        group.wait(table.taken[seat].question.timer.deadline - group.ctx.now())
        sweep(group.ctx, lambda: True)
        yield group.wait(0)
        yield group.whisper(person, "autoplay off")
    else:
        yield group.say(person, move)
        if not is_answered():
            yield group.whisper(person, move)
        assert is_answered()


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_shows_the_group_nothing_private(group, for_rooms, game):
    rng, secrets = Random(game), {MEI: set(), BO: set()}
    group.start(game)
    for turn in count():
        if turn == TURNS_OF_TWO:
            group.whisper(BO, "托管")
        if not (table := group.table).live:
            break
        for person, known in secrets.items():
            known.update(secrets_of(group, table, person))
            seat = group.seat_of(table, person)
            if table.taken[seat].question:
                told = text_of(private(group.mock.shown, person))
                assert any(hand in told for hand in group.hand(table, person))
            if seat in waiting_for(table):
                assert person.id in [each for each in public(group.mock.shown) if each.notified][-1].notified
        for shown in take_a_turn(group, rng):
            assert all(each.text in for_rooms or is_joined(each.text, for_rooms) for each in public(shown))

    everything = group.mock.shown
    assert table.status == "finished" and group.queue == [] and not group.mock.thinking
    assert any(ending in text_of(public(everything)) for ending in ("The game is over", "本桌结束"))
    assert [
        secret for known in secrets.values() for secret in known if secret in text_of(public(everything))
    ] == []
    for person, other in (MEI, BO), (BO, MEI):
        theirs = {secret for secret in secrets[other] - secrets[person] if "♠" in secret or "筒" in secret}
        assert theirs and not any(secret in text_of(private(everything, person)) for secret in theirs)
    assert [each.markup for each in everything if each.markup] == []
    labels = {label for each in public(everything) for label in each.buttons}
    assert labels <= {"join", "bots", "hand", "table", "rematch", "加入", "补位", "手牌", "牌桌", "再来一局"}
