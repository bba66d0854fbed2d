"""A room runs a challenge from opening to ranking."""

import re
from dataclasses import replace

import pytest

from paizhuo.games import load_notation
from paizhuo.times import DAY, HOUR
from paizhuo_api.chat.delivery.feed import read_feed
from paizhuo_api.service.tables.edits import load_table
from tests.challenges.kit import as_the_bot, carelessly, sweep_all, work
from tests.chat.talking import Chat, room_text, to_room, user_text
from tests.support.accounts import new_app


class Room(Chat):
    cursor = 0

    def news(self):
        """What the app's feed has gained."""
        work(self.ctx)
        messages, more = [], True
        while more:
            page = read_feed(self.ctx, self.app.id, self.cursor)
            messages, self.cursor, more = messages + page["messages"], page["cursor"], page["more"]
        return messages

    def play(self, user, table_id, choose):
        heard = []
        while (heard := heard + self.news()) is not None and (table := load_table(self.ctx, table_id)).live:
            move = load_notation(table.game_id).write_move(choose(table, table.challenge.seat))
            heard += self.whisper(user, move.zh)["messages"]
        return heard


@pytest.fixture
def room(ctx, api, seeded):
    room = Room(
        replace(ctx, settings=ctx.settings.model_copy(update={"public_url": "https://example.com"})),
        new_app(api),
    )
    room.app.get("/v1/apps/me/messages")
    return room


def test_from_opening_to_ranking(room, clock):
    opened = room.say("mei", "挑战 五十K 限时2小时")
    assert "2 小时后截止" in room_text(opened) and to_room(opened)[0]["buttons"][0]["label"] == "应战"
    assert not room.news(), "the reply has told of it"
    for user, choose in ("mei", as_the_bot), ("bo", carelessly):
        taken = room.say(user, "应战")
        assert room_text(taken) == f"{user.title()} 应战了，在私聊里打。" and "手牌" in user_text(taken, user)
        assert room.say(user, "不要")["messages"] == [], "a room's talk does not reach an entry"
        heard = room.play(user, taken["table"], choose)
        assert re.fullmatch(rf"{user.title()} 打完了五十K同牌赛 \w{{8}}，已有 \d 人完成。", room_text(heard))
        assert "暂列第" in user_text(heard, user) and "再来一局" not in user_text(heard, user)
    assert "只能打一次" in user_text(room.say("mei", "应战"), "mei")
    assert "#/link/" in user_text(room.say("lan", "应战") and room.say("lan", "网页"), "lan")
    for asker, is_sent_scores in ("mei", True), ("lan", False):
        asked = room.say(asker, "挑战排名")
        assert "已完成：Mei、Bo" in room_text(asked) and not re.search("[+-][0-9]", room_text(asked))
        assert ("当前排名" in user_text(asked, asker)) == is_sent_scores
    clock.advance(2 * HOUR)
    sweep_all(room.ctx)
    heard = room.news()
    assert re.search(
        r"最终排名\n1\. \w+：\S+\n[12]\. \w+：\S+\n3\. Lan：未打完\n高手的成绩", room_text(heard)
    )
    assert "同牌赛积分 +" in user_text(heard, "bo") and "排在最后" in user_text(heard, "lan")
    assert "Mei" in room_text(room.say("mei", "同牌赛排行榜"))


def test_in_private_a_challenge_is_passed_on_by_its_code(room):
    told = user_text(room.whisper("mei", "challenge shengji 1 deck"), "mei")
    code = re.search("#/join-challenge/(.{8})", told)[1]
    assert "Your hand" in user_text(room.whisper("bo", f"take the challenge {code.lower()}"), "bo")
    assert "Your hand" in user_text(room.whisper("mei", "take the challenge"), "mei")
    assert "Which game?" in user_text(room.whisper("mei", "challenge"), "mei")


def test_the_ranking_is_for_the_club_and_not_for_whoever_has_the_code(room, clock):
    code = re.search("同牌赛 (.{8})", room_text(room.say("mei", "挑战 五十K")))[1]
    room.play("mei", room.say("mei", "/take_challenge")["table"], as_the_bot)
    room.say("bo", "new wushik")
    for member_is_told in "Finished: Mei", "1. Mei":
        assert member_is_told in user_text(room.whisper("bo", f"challenge ranking {code}"), "bo")
        assert "Mei" not in user_text(room.whisper("tao", f"challenge ranking {code}"), "tao")
        clock.advance(DAY)


def test_an_entrant_is_offered_no_order_that_would_be_refused(room):
    room.say("mei", "挑战 五十K")
    room.say("mei", "应战")
    listed = user_text(room.whisper("mei", "设置"), "mei")
    assert "预设" in listed and not re.search("托管|省心", listed)


@pytest.mark.parametrize(
    "text",
    [
        "每日挑战 升级 晚上8点 北京时间",
        "daily challenge shengji at 8pm in Beijing",
        "每日挑战 20:00 升级 UTC+8",
    ],
)
def test_a_daily_challenge_is_set_and_announced(room, clock, text):
    assert "20:00" in room_text(room.say("mei", text))
    assert "admin" in room_text(room.say("bo", "daily challenge off"))
    clock.advance(DAY)
    sweep_all(room.ctx)
    assert re.search("每日同牌赛|daily challenge", room_text(room.news()))
    assert room.say("bo", "应战")["table"]


@pytest.mark.parametrize("text", ["每日挑战 升级", "每日挑战 升级 8点 北京", "每日挑战 升级 晚上8点 火星"])
def test_an_unclear_hour_or_zone_is_asked_for(room, text):
    assert "如“每日挑战 升级 晚上8点 北京时间”" in room_text(room.say("mei", text))


@pytest.mark.parametrize(
    "text", ["应战", "challenge accepted", "挑战一下自己", "每日挑战太难了", "challenge me"]
)
def test_the_same_words_can_be_chatter(room, text):
    assert room.say("mei", text)["messages"] == []
