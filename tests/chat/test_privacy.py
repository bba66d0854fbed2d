"""Nothing that a room is sent depends on anything hidden."""

import re
from dataclasses import replace
from random import Random

import pytest

from paizhuo.games import load_notation
from paizhuo.table.codec import encode_table
from paizhuo.table.model import Question, Timer
from paizhuo.table.views import waiting_for
from paizhuo_api.chat.layer import receive
from paizhuo_api.chat.messages import LONGEST_BUTTON, LONGEST_TEXT
from paizhuo_api.chat.wording.news import News
from paizhuo_api.service.tables.table_items import table_key
from tests.chat.talking import PEOPLE, ROOM, room_text, to_room, to_user, user_text
from tests.games.kit import kit_for

GAMES = ["wushik", "shengji deals=1", "lanzhou deals=1"]
LOOKS = ["hand", "hint", "table", "tables", "orders", "help", "join", "bots", "claims 5p", "plan pass"]
OUT_OF_TURN = [
    "pass",
    "/胡",
    "/碰",
    "/杠",
    "play 33",
    "/打 5筒",
    "/亮 ♥2",
    "/bury 3",
    "/跑",
    "autoplay",
    "claims ask",
]


class WhatIf:
    """A store in which a table is otherwise, and in which nothing is kept."""

    def __init__(self, store, table_item):
        self._store, self._item = store, table_item

    def __getattr__(self, name):
        return getattr(self._store, name)

    def get(self, key):
        return self._item if key == self._item.key else self._store.get(key)

    def get_many(self, keys):
        return [item for key in keys if (item := self.get(key))]

    def write(self, writes):
        pass


def room_hears(chat, table, incoming):
    """The messages for the room, and whether it could come to hear of one that was not delivered."""
    item = chat.ctx.store.get(table_key(table.id))._replace(body=encode_table(table))
    reply = receive(replace(chat.ctx, store=WhatIf(chat.ctx.store, item)), chat.app.id, incoming)
    return to_room(reply), [message["to"] for message in reply["messages"] if "room" in message]


def redealt(chat, table_id, rng):
    """With other hidden cards, and so with other seats owing the secret decisions."""
    table = chat.table(table_id)
    table.state = kit_for(table.game_id).redeal(table.state, None, rng)
    owed = {each.seat: each for each in table.game.owed(table.state)}
    later = chat.ctx.now() + 1000
    timer = Timer(started_at=chat.ctx.now(), bank_from=later, deadline=later, remind_at=later)
    for number, seat in table.taken.items():
        due = owed.get(number)
        seat.question = due and Question(kind=due.kind, secret=due.secret, timer=timer)
    return table


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_tells_the_room_nothing_that_a_redeal_would_change(chat, game):
    rng, table_id = Random(game), chat.start(game)
    notation, secret_rounds = load_notation(chat.table(table_id).game_id), 0
    while (table := chat.table(table_id)).live:
        stored = encode_table(table)
        other, is_secret = redealt(chat, table_id, rng), not waiting_for(table)
        secret_rounds += is_secret
        waiting = [user for seat, user in enumerate(PEOPLE) if seat not in waiting_for(table)]
        tries = [(rng.choice(PEOPLE), rng.choice(LOOKS)), (rng.choice(waiting), rng.choice(OUT_OF_TURN))]
        user, move = chat.asked(table_id, rng.choice(["en", "zh"]))
        for who, text in [*tries, (user, move), (user, "autoplay")] if is_secret else [rng.choice(tries)]:
            incoming = chat.incoming(who, text)
            assert room_hears(chat, table, incoming) == room_hears(chat, other, incoming), text

        reply = chat.say(user, move) if is_secret or rng.random() < 0.7 else chat.whisper(user, move)
        if is_secret:
            assert encode_table(chat.table(table_id)) == stored
        if "privately" in room_text(reply) or re.search("私聊(发给我|告诉你)", room_text(reply)):
            reply = chat.whisper(user, move)
        after = chat.table(table_id)
        assert after.taken[PEOPLE.index(user)].receipts != table.taken[PEOPLE.index(user)].receipts
        assert bool(to_room(reply)) <= (after.cursor > table.cursor)
        if after.live:
            notes = [
                News(chat.ctx, chat.app.id, table, each).to_room()
                for each in (after, redealt(chat, table_id, rng))
            ]
            assert notes[0] == notes[1]
            assert not notes[0] or room_text(reply) in notes[0].text
        for message in reply["messages"]:
            assert len(message["text"]) <= LONGEST_TEXT
            assert len(message.get("buttons", ())) <= 25
            assert all(
                len(button["text"].encode()) <= LONGEST_BUTTON for button in message.get("buttons", ())
            )
        for seat, person in enumerate(PEOPLE):
            hand = notation.hand(after.game_options, after.game.view(after.state, seat))
            is_asked = after.taken[seat].question and after.taken[seat].asked > table.taken[seat].asked
            assert not is_asked or any(text in user_text(reply, person) for text in hand)
            assert not any(text in room_text(reply) for text in hand)
    assert table.status == "finished"
    assert secret_rounds or game == "wushik"
    assert chat.stream() == []


def test_a_refused_move_gets_one_public_reply_whatever_the_reason(chat):
    table_id = chat.start()
    user, _ = chat.asked(table_id)
    wrong = ["pass", "play 333333333", "play 3 4", "play 3x", "/play", "#0000 play 3"]
    replies = [chat.say(user, text, lang="en") for text in wrong]
    assert {room_text(reply) for reply in replies} == {
        f"{user.title()}, that was not played. I have told you why privately."
    }
    assert len({user_text(reply, user) for reply in replies}) == len(replies)


def test_a_plain_pass_in_a_room_does_not_answer_a_secret_decision(chat):
    table_id = chat.start("shengji")
    user, _ = chat.asked(table_id)
    stored = encode_table(chat.table(table_id))
    assert "Send it here" in user_text(chat.say(user, "pass"), user)
    assert encode_table(chat.table(table_id)) == stored
    chat.whisper(user, "pass")
    assert encode_table(chat.table(table_id)) != stored


def test_burying_is_not_played_in_a_room_by_word_or_by_button(chat):
    table_id = chat.start("shengji")
    table = chat.play_until(table_id, waiting_for)
    user, move = chat.asked(table_id)
    assert move.startswith("bury")
    button = chat.whisper(user, "hint")["messages"][0]["buttons"][0]["text"]
    assert "send it to me privately" in room_text(chat.say(user, move))
    assert "Send it here" in user_text(chat.say(user, button), user)
    assert chat.table(table_id).cursor == table.cursor
    assert "8" in room_text(chat.whisper(user, button))


def test_a_room_cannot_tell_who_may_claim(chat):
    def is_claim(table):
        return any(seat.question and seat.question.kind == "claim" for seat in table.taken.values())

    table_id = chat.start("lanzhou")
    while not is_claim(chat.table(table_id)):
        reply = chat.whisper(*chat.asked(table_id))
    claimer, _ = chat.asked(table_id)
    assert "mentions" not in to_room(reply)[0]
    assert "room" not in to_user(reply, claimer)[0]

    table = chat.table(table_id)
    for text in "pass", "胡", "碰", "杠", "托管":
        heard = {room_text(chat.say(user, text, ROOM)).replace(user.title(), "") for user in PEOPLE}
        assert len(heard) == 1
    after = chat.table(table_id)
    assert (after.cursor, after.state) == (table.cursor, table.state)
