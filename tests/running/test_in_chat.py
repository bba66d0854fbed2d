"""换座, 踢, 暂停, 继续, 解散 and 催, in both languages."""

from datetime import UTC, datetime

import pytest

from paizhuo.times import DAY, HOUR
from paizhuo_api.service.tables.sweep import sweep
from tests.chat import talking
from tests.chat.talking import PEOPLE, room_text, to_room, to_user, user_text

chat, store = talking.chat, talking.store


def names(table):
    return [seat and seat.person.name for seat in table.seats]


@pytest.fixture
def lobby(chat):
    table_id = chat.say("mei", "new wushik")["table"]
    for user in "bo", "lan":
        chat.say(user, "join")
    return table_id


@pytest.mark.parametrize("text", ["换座 2 3", "换座 Bo Lan", "把Bo和Lan对调", "swap Bo and Lan", "swap 2 3"])
def test_the_host_swaps_two_others(chat, lobby, text):
    chat.say("bo", text)
    assert names(chat.table(lobby)) == ["Mei", "Bo", "Lan", None]
    chat.say("mei", text)
    assert names(chat.table(lobby)) == ["Mei", "Lan", "Bo", None]


@pytest.mark.parametrize("text", ["踢 Bo", "踢2号", "kick bo", "kick @Bo"])
def test_the_host_removes_a_player_who_is_told(chat, lobby, text):
    assert "removed" in user_text(chat.say("mei", text), "bo")
    assert "removed" in room_text(chat.say("bo", "join"))
    assert names(chat.table(lobby)) == ["Mei", None, "Lan", None]


@pytest.mark.parametrize(
    ("pause", "agree", "resume", "seconds"),
    [
        ("暂停3天", "同意", "继续", 3 * DAY),
        ("pause for a week", "agree", "resume", 7 * DAY),
        ("暂停", "暂停", "继续", DAY),
    ],
)
def test_a_table_pauses_and_resumes(chat, pause, agree, resume, seconds):
    table_id = chat.start()
    [asked] = to_room(chat.say("mei", pause))
    assert [each["id"] for each in asked["mentions"]] == ["bo", "lan", "tao"]
    chat.say("bo", asked["buttons"][0]["text"])
    chat.say("lan", agree)
    chat.whisper("tao", agree)
    assert chat.table(table_id).paused_until == chat.ctx.now() + seconds
    due, move = chat.asked(table_id)
    assert "paused" in user_text(chat.whisper(due, move), due)
    for user in PEOPLE:
        reply = chat.say(user, resume)
    assert (chat.table(table_id).paused_until, bool(to_user(reply, due))) == (None, True)


def test_a_vote_meant_for_one_proposal_never_counts_for_the_next(chat, clock):
    table_id = chat.start(people=PEOPLE[:2])
    [asked] = to_room(chat.say("mei", "pause"))
    typed_at = datetime.fromtimestamp(clock.now, UTC).isoformat()
    clock.advance(1)
    chat.say("mei", "withdraw")
    chat.say("mei", "end")
    for reply in chat.say("bo", asked["buttons"][0]["text"]), chat.say("bo", "agree", sent_at=typed_at):
        assert "not counted" in room_text(reply)
    assert chat.table(table_id).live
    assert "牌桌已解散" in room_text(chat.say("bo", "解散"))


def test_ending_early_gives_the_scores(chat):
    table_id = chat.start("lanzhou", PEOPLE[:1])
    chat.whisper("mei", "autoplay this deal")
    assert "Scores: Mei" in room_text(chat.say("mei", "end"))
    assert "Deal 1:" in room_text(chat.say("mei", "last deal"))
    assert chat.table(table_id).status == "finished"


def test_a_substitute_gets_the_hand_only_when_all_agree(chat):
    chat.start(people=PEOPLE[:2])
    assert "“替补”" in room_text(chat.say("lan", "加入"))
    for user, text in ("lan", "替补 4号"), ("lan", "手牌"), ("mei", "同意"):
        assert "♠" not in user_text(chat.say(user, text), "lan")
    assert "♠" in user_text(chat.say("bo", "同意"), "lan")


def test_what_time_does_to_a_vote_and_a_pause_reaches_the_feed(chat, clock):
    table_id = chat.start(people=PEOPLE[:2])
    for user in "mei", "bo":
        chat.say(user, "pause 2 days")
    chat.whisper("lan", f"substitute {chat.table(table_id).code}")
    seen = set()
    for expected, outsider_hears in ("Not everyone answered", True), ("The pause is over", False):
        chat.stream()
        clock.advance(DAY)
        sweep(chat.ctx, lambda: True)
        told = chat.stream()
        assert (expected in room_text(told), expected in user_text(told, "lan")) == (True, outsider_hears)
        assert seen.isdisjoint(message["id"] for message in told)
        seen |= {message["id"] for message in told}


def test_a_new_clock_is_voted_on(chat):
    table_id = chat.start(people=PEOPLE[:1])
    for text, seconds in ("改时限 2小时", 2 * HOUR), ("clock=3h", 3 * HOUR):
        chat.say("mei", text)
        assert chat.table(table_id).clock.turn_seconds == seconds


def test_a_nudge_reaches_whoever_is_due_once_and_rings_nobody_in_the_room(chat):
    due, _ = chat.asked(chat.start())
    one, other, _ = (user for user in PEOPLE if user != due)
    first, second = chat.say(one, "催"), chat.say(other, "nudge")
    assert ("nudged" in user_text(first, due), to_user(second, due)) == (True, [])
    assert ["mentions" in message for message in to_room(first) + to_room(second)] == [False, False]


def test_the_room_hears_the_same_of_a_nudge_whoever_owes_a_secret_answer(chat):
    table_id = chat.start("lanzhou")
    before = room_text(chat.say("tao", "nudge"))
    chat.whisper(*chat.asked(table_id))
    assert room_text(chat.say("tao", "nudge")) == before


@pytest.mark.parametrize(
    "text", ["踢球", "催稿了", "继续", "同意", "kick ass", "end of story", "暂停营业", "swap it out"]
)
def test_everyday_uses_of_these_words_get_no_reply(chat, text):
    chat.start()
    assert chat.say("mei", text)["messages"] == chat.say("stranger", "解散")["messages"] == []
