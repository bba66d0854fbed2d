"""Shengji's house rules, played by typing."""

import pytest

from tests.chat.talking import PEOPLE, room_text, to_user, user_text
from tests.games.shengji.positions import cards
from tests.table.tables import arrange

LAST_TRICK = {"phase": "play", "levels": ["J"] * 4, "trump": "H", "dealer": 1, "leader": 0}


def staged(chat, typed, *hands, kitty="", **position):
    """The people are in the order of their seats."""
    table_id = chat.say("mei", f"开桌 {typed}")["table"]
    for user in PEOPLE[1:]:
        chat.say(user, "加入")
    table = chat.table(table_id)
    arrange(table, {"hands": list(map(cards, hands)), "kitty": cards(kitty), **position})
    chat.overwrite(table)
    return table_id, sorted(PEOPLE, key=lambda user: chat.seat_of(table, user))


def declaring(chat, typed, kitty="C3 C4"):
    hands = "H7 D345", "S77 D68", "RJ RJ S2 C6", "C89 D9T"
    position = {"phase": "declare", "levels": ["7"] * 4, "dealer": 0, "first": 0}
    return staged(chat, typed, *hands, kitty=kitty, **position)


def test_the_kitty_is_taken_twice_and_each_is_told_only_what_they_held(chat):
    table_id, (dealer, first, second, idle) = declaring(chat, "炒地皮 常主")
    for user, said in (dealer, "亮"), (first, "不亮"), (second, "不亮"):
        chat.whisper(user, said)
    buried = chat.whisper(dealer, "扣 ♦3 4")
    assert "要炒地皮吗？你可以用 ♠7 ♠7" in user_text(buried, first)
    assert "没有能炒地皮的牌" in user_text(buried, idle)
    assert [choice["label"] for choice in to_user(buried, first)[0]["buttons"]][:2] == ["炒 ♠7 ♠7", "不炒"]
    assert "私聊" in room_text(chat.say(first, "炒"))

    for user, said in (first, "炒！"), (second, "不炒"), (idle, "不炒了"):
        taken = chat.whisper(user, said)
    assert "亮 ♠7 ♠7 炒地皮：主 ♠" in room_text(taken) and "♦" not in room_text(taken)
    assert "你炒到了地皮，请重新扣 2 张" in user_text(taken, first)
    assert f"{first.title()} 正在重新扣底" in room_text(chat.say(idle, "牌桌"))

    chat.whisper(first, "扣 ♦6 8")
    for user, said in (second, "反"), (idle, "过"), (dealer, "pass"):
        chat.whisper(user, said)
    chat.whisper(second, "扣 ♦6 8")
    assert chat.table(table_id).state.phase == "play"
    hand = user_text(chat.whisper(dealer, "手牌"), dealer)
    assert "炒走的底牌：♦4 ♦3" in hand and "♦8" not in hand
    assert "主：大王 大王 ♠2" in user_text(chat.whisper(second, "手牌"), second)


def test_the_turned_cards_are_told_in_their_order(chat):
    _, people = declaring(chat, "翻底", kitty="BJ C4")
    for user in people[:3]:
        reply = chat.whisper(user, "不亮")
    assert "无人亮主，翻底 小王 ♣4：主 ♣" in room_text(reply)


def test_a_score_shows_the_penalty_the_flat_kitty_and_the_hook(chat):
    hands = "SAQ SJ", "SK3 S6", "D345", "D678"
    typed = "勾到底 甩错罚10分 抠底双倍 5分一级"
    _, people = staged(chat, typed, *hands, kitty="CK", **LAST_TRICK)
    assert "罚 10 分" in room_text(chat.say(people[0], "甩 ♠A Q"))
    assert "勾到底" in room_text(chat.say(people[0], "牌桌"))
    told = ""
    for seat, said in (1, "♠3"), (2, "♦3"), (3, "♦6"), (0, "♠A"), (1, "♠6"), (2, "♦4"), (3, "♦7"):
        told = room_text(chat.say(people[seat], f"出 {said}"))
    for words in "本桌抠底一律双倍", "甩错，每次罚 10 分：结算时闲家得分 -10", "庄家一方降回 2", "打 J→2":
        assert words in told


def test_without_throws_cards_without_suits_are_read_as_the_one_legal_lead(chat):
    hands = "SJJ DJ SA", "S3456", "D3456", "C3456"
    _, people = staged(chat, "不许甩牌", *hands, kitty="CK", **LAST_TRICK)
    assert "不许甩牌" in user_text(chat.whisper(people[0], "出 JJJ"), people[0])
    assert "出 ♠J ♠J" in room_text(chat.say(people[0], "出 JJ"))


def test_six_in_fixed_sides_are_shown_as_two_sides(chat):
    assert "6 人，固定对家，3 副牌" in room_text(chat.say("mei", "开桌 升级 六人对家"))
    chat.say("mei", "补位")
    sides = [line for line in room_text(chat.say("mei", "牌桌")).splitlines() if line.endswith("：打 2")]
    assert [line.count("、") for line in sides] == [2, 2]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("4副 常主", "“常主”只在用 1 到 3 副牌时可选，这桌是 4 副"),
        ("1副 不许亮王", "“不许亮王”只在用 2 到 3 副牌时可选"),
        ("6人 勾到底", "勾到底只用于固定对家"),
        ("不许甩牌 甩错罚10分", "不许甩牌就不会甩错"),
        ("5人固定", "固定对家只能四人、六人或八人"),
        ("甩错罚7分", "“甩错罚分”必须是 5 的倍数"),
        ("7分一级", "“几分一级”必须是 5 的倍数"),
        ("热闹 入门", "热闹、入门只能选一个"),
    ],
)
def test_what_cannot_apply_is_refused_with_the_reason(chat, typed, why):
    reply = chat.say("mei", f"开桌 升级 {typed}")
    assert reply["table"] is None and why in room_text(reply)
