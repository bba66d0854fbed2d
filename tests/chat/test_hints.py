import pytest

from paizhuo.games import load_bot, load_notation
from tests.chat.talking import room_text, to_user, user_text


def buttons(reply):
    return [button["label"] for message in to_user(reply, "mei") for button in message.get("buttons", ())]


@pytest.mark.parametrize(
    ("opening", "asking", "lang"), [("new wushik", "hint", "en"), ("开桌 兰州麻将", "提示", "zh")]
)
def test_a_hint_says_why_in_private(chat, opening, asking, lang):
    table_id = chat.say("mei", opening)["table"]
    assert asking in buttons(chat.say("mei", "bots" if lang == "en" else "补位"))
    table, reply = chat.table(table_id), chat.say("mei", asking)
    why = load_notation(table.game_id).why(table.sight(0), load_bot(table.game_id)(table.sight(0)))
    assert user_text(reply, "mei").endswith(f"\n{why.say(lang)}") and not room_text(reply)


@pytest.mark.parametrize(
    "opening",
    [
        "new wushik no hints",
        "new wushik 1000 without hints clock=10m",
        "/new shengji hints=off expert",
        "开桌 五十K 无提示",
        "开桌升级不要提示",
        "開桌 關閉提示 蘭州麻將",
    ],
)
def test_a_table_can_be_opened_without_hints(chat, opening):
    reply = chat.say("mei", opening)
    assert not chat.table(reply["table"]).hints
    assert "no hints" in room_text(reply) or "无提示" in room_text(reply)


def test_such_a_table_offers_none_and_slips_none_into_an_example(chat):
    table = chat.table(chat.say("mei", "new wushik no hints")["table"])
    offered = buttons(chat.say("mei", "bots"))
    assert "table" in offered and "hint" not in offered
    assert "opened without hints" in user_text(chat.whisper("mei", "hint"), "mei")
    plainest = table.game.any_action(chat.table(table.id).sight(0))
    example = f"For example: {load_notation('wushik').write_move(plainest).en}"
    assert user_text(chat.whisper("mei", "play 3 4"), "mei").endswith(example)
