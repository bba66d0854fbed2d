"""Whole deals in each of a room's modes."""

from random import Random
from statistics import mean

import pytest

from paizhuo.table.events import events_of
from paizhuo.table.views import waiting_for
from paizhuo_api.chat.wording.news import News
from paizhuo_api.chat.wording.public import event_lines
from tests.chat.talking import PEOPLE, ROOM, chat, room_text, store, to_room, to_user, user_text  # noqa: F401
from tests.chat.test_privacy import redealt

# ruff: noqa: F811

DEALS = 10


def lines_of(table, events):
    return [line for text in event_lines(table, table, events) for line in text.en.split("\n")]


def type_a_deal(chat, game, mode):
    """Four people type it, in the room wherever they may. Yields each mover, reply and change."""
    chat.say("mei", f"mode {mode}")
    table_id = chat.start(game)
    while (before := chat.table(table_id)).live:
        user, move = chat.asked(table_id)
        is_public = waiting_for(before) and not move.startswith(("bury", "kong"))
        reply = chat.say(user, move, ROOM if is_public else None, lang="en")
        yield user, reply, before, chat.table(table_id)


@pytest.mark.parametrize("mode", ["quiet", "results"])
@pytest.mark.parametrize("game", ["wushik", "shengji deals=1", "lanzhou deals=1"])
def test_a_mover_is_answered_and_whoever_is_due_has_seen_the_play(chat, game, mode):
    seen, in_room = {user: [] for user in PEOPLE}, []
    for mover, reply, before, after in type_a_deal(chat, game, mode):
        in_room += room_text(reply).split("\n")
        if after.live:
            other = redealt(chat, after.id, Random(after.cursor))
            assert (
                News(chat.ctx, chat.app.id, before, other).to_room()
                == News(chat.ctx, chat.app.id, before, after).to_room()
            )
        new = lines_of(after, events_of(after.deal, None, before.cursor))
        assert (new[0] if new else "\n") in room_text(reply) + user_text(reply, mover)
        for seat, user in enumerate(PEOPLE):
            seen[user] += (room_text(reply) + "\n" + user_text(reply, user)).split("\n")
            if after.taken[seat].question and after.taken[seat].asked > before.taken[seat].asked:
                assert "Your hand" in user_text(reply, user)
                assert set(lines_of(after, events_of(after.deal, None, 10)[-12:])) <= set(seen[user])
    everything = lines_of(after, events_of(after.deal, None, 0))
    moves = [line for line in in_room if " plays " in line or " discards " in line]
    assert everything[-1] in in_room
    assert len(moves) == (mode == "quiet") * sum(
        event["type"] in ("played", "cards_played", "discarded") for event in events_of(after.deal, None, 0)
    )
    assert chat.stream() == []


def test_the_figures_for_a_shengji_deal(chat):
    """docs/chat.md gives what this prints."""
    in_room = {}
    for mode in "everything", "quiet", "results":
        deals = [list(type_a_deal(chat, "shengji deals=1", mode)) for _ in range(DEALS)]
        sent = mean(sum(len(reply["messages"]) for _, reply, *_ in deal) for deal in deals)
        in_room[mode] = mean(sum(len(to_room(reply)) for _, reply, *_ in deal) for deal in deals)
        each = (sent - in_room[mode]) / len(PEOPLE)
        ends = [events_of(deal[-1][3].deal, None, 0) for deal in deals]
        tricks = mean(sum(event["type"] == "trick_won" for event in events) for events in ends)
        print(f"{mode}: {tricks} tricks, {in_room[mode]} to the room, {each:.1f} a player")
        assert mode != "quiet" or tricks - 2 <= in_room[mode] <= tricks + 2
    assert in_room["results"] == 1
