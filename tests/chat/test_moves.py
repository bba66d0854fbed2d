"""Moves, buttons and standing orders."""

import pytest

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.notation.card_names import write_card
from paizhuo.table.views import waiting_for
from paizhuo.times import timestamp
from paizhuo_api.chat.messages import LONGEST_TEXT
from paizhuo_api.chat.reading.tags import pinned
from tests.chat.talking import PEOPLE, room_text, to_room, to_user, user_text
from tests.support.accounts import as_user


def test_a_wrong_move_gets_the_reason_and_an_example_that_can_be_played(chat):
    table_id = chat.start()
    (user, _), cursor = chat.asked(table_id), chat.table(table_id).cursor
    for wrong, reason in ("pass", "lead"), ("play 3x", "not a card"), ("play zebra", "not a card"):
        told = user_text(chat.whisper(user, wrong), user)
        assert reason in told
    assert chat.table(table_id).cursor == cursor
    chat.whisper(user, told.partition("For example: ")[2])
    assert chat.table(table_id).cursor > cursor


def test_a_verb_with_chatter_after_it_is_never_played(chat):
    table_id = chat.start()
    table = chat.play_until(table_id, lambda table: table.sight(waiting_for(table)[0]).decision["can_pass"])
    user, _ = chat.asked(table_id)
    for text in "pass the salt", "/pass the salt":
        assert "could not read" in user_text(chat.whisper(user, text), user)
    assert chat.table(table_id).cursor == table.cursor


def test_a_move_sent_before_its_decision_opened_is_refused(chat, clock):
    table_id = chat.start()
    (user, move), cursor = chat.asked(table_id), chat.table(table_id).cursor
    opened = clock.now
    clock.advance(60)
    assert "earlier turn" in user_text(chat.say(user, move, sent_at=timestamp(opened - 1)), user)
    assert chat.table(table_id).cursor == cursor
    chat.say(user, move, sent_at=timestamp(opened))
    assert chat.table(table_id).cursor > cursor


def test_a_late_button_or_pinned_move_plays_nothing(chat):
    table_id = chat.start(people=["mei"], room=None)
    buttons = chat.whisper("mei", "hand")["messages"][0]["buttons"]
    pin = pinned(chat.table(table_id), 0)
    assert f"Mei p{buttons[0]['label'][1:3]}" in user_text(chat.whisper("mei", buttons[0]["text"]), "mei")
    cursor = chat.table(table_id).cursor
    for late in buttons[0]["text"], f"{pin} {chat.asked(table_id)[1]}":
        assert "earlier turn" in user_text(chat.whisper("mei", late), "mei")
    assert "not on offer" in user_text(
        chat.whisper("mei", f"{pinned(chat.table(table_id), 0)}.000000"), "mei"
    )
    assert chat.table(table_id).cursor == cursor


@pytest.mark.parametrize("game", ["wushik 1000", "shengji decks=4 deals=1", "lanzhou deals=2"])
def test_autoplay_runs_on_in_messages_that_fit(chat, game):
    chat.start(game, people=["mei"])
    reply = chat.whisper("mei", "托管", name="🀄" * 64)
    assert "已设置：托管 开" in user_text(reply, "mei")
    assert "moves later" in room_text(reply)
    assert len({message["id"] for message in reply["messages"]}) == len(reply["messages"])
    assert all(len(message["text"].encode("utf-16-le")) <= 2 * LONGEST_TEXT for message in reply["messages"])


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("forced off", "forced", False),
        ("orders win=off", "win", False),
        ("关闭自动胡牌", "win", False),
        ("keep stakes", "keep_stakes", True),
        ("只碰 东 5筒 5筒", "claims", ["5p", "1z"]),
        ("claims none", "claims", []),
    ],
)
def test_an_order_is_set_and_read_back_as_it_is_typed(chat, text, key, value):
    table_id = chat.say("mei", "new lanzhou")["table"]
    reply = chat.whisper("mei", text, lang="en")
    assert not to_room(reply)
    assert as_user(chat.app, "mei").get(f"/v1/tables/{table_id}/orders")[key] == value
    written = user_text(reply, "mei").splitlines()[1].removeprefix("Set: ")
    assert f"\n{written} (" in user_text(chat.say("mei", "orders"), "mei")
    assert f"Set: {written}\n" in user_text(chat.whisper("mei", written), "mei")


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_plan_is_read_with_no_decision_open(chat, game):
    table_id = chat.start(game)
    table = chat.play_until(table_id, lambda table: waiting_for(table) and table.cursor > 12)
    seat = (waiting_for(table)[0] + 1) % 4
    user, piece = PEOPLE[seat], table.game.view(table.state, seat)["hand"][0]
    assert "cannot be planned" in user_text(chat.whisper(user, "/plan something clever"), user)
    assert user_text(chat.whisper(user, "plan play 9 9 9 9 9 9 9 9 9"), user)
    assert chat.table(table_id).taken[seat].orders.plan is None
    verb = "discard" if "discard" in load_notation(game).verbs else "play"
    assert "Set: plan" in user_text(chat.whisper(user, f"预设 {verb} {piece}；不要", lang="en"), user)
    first, second = chat.table(table_id).taken[seat].orders.plan.actions
    assert piece in (first.get("tile"), *first.get("cards", ()))
    assert second == {"type": "pass"}


def test_a_plan_answers_for_its_player(chat):
    table_id = chat.start()
    table = chat.table(table_id)
    seat = (waiting_for(table)[0] + 1) % 4
    card = table.game.view(table.state, seat)["hand"][-1]
    leader = chat.asked(table_id)[0]
    lowest = table.game.view(table.state, waiting_for(table)[0])["hand"][0]
    chat.whisper(PEOPLE[seat], f"plan play {card} or pass")
    reply = chat.say(leader, f"play {lowest}")
    assert f"{PEOPLE[seat].title()} plays {write_card(card).en}" in room_text(reply)
    assert not to_user(reply, PEOPLE[seat])
