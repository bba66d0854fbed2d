"""Opening, joining and leaving tables, and choosing among several."""

import pytest

from paizhuo.times import DAY
from paizhuo_api.chat.reading.tags import tag
from paizhuo_api.chat.rooms import MOST_LISTED
from tests.chat.talking import Chat, room_text, to_room, to_user, user_text
from tests.support.accounts import as_user, new_app


def test_a_room_opens_a_table_and_fills_it(chat):
    opened = chat.say("mei", "开桌五十K 千分场 限时10分钟")
    table = chat.table(opened["table"])
    assert (table.options["room"], table.clock.turn_seconds, table.orders.forced) == ("1000", 600, True)
    assert room_text(opened).startswith(f"{tag(table)} 五十K\nMei 开了一桌")
    assert table.code in room_text(opened)

    assert "Bo sits down" in room_text(chat.say("bo", "join"))
    assert "Only the host" in room_text(chat.say("bo", "bots"))
    started = chat.say("mei", "补位")
    assert "手牌" in user_text(started, "mei")
    assert "Your hand" in user_text(started, "bo")
    assert as_user(chat.app, "bo").get(f"/v1/tables/{table.id}")["status"] == "playing"


def test_the_room_is_told_whose_turn_it_is_with_a_mention(chat):
    table_id = chat.start()
    reply = chat.say(*chat.asked(table_id))
    user, _ = chat.asked(table_id)
    assert to_room(reply)[0]["mentions"] == [{"id": user, "name": user.title()}]
    assert [message["to"] for message in reply["messages"]] == [{"room": "lounge"}, {"user": user}]
    assert {message["table"] for message in reply["messages"]} == {table_id}
    assert to_user(reply, user)[0]["room"] == "lounge"


def test_the_language_is_the_requests_or_the_commands_or_the_players(chat):
    table_id = chat.start(people=["mei"], room=None)
    assert "手牌" in user_text(chat.whisper("mei", "hand", lang="zh"), "mei")
    assert "Your hand" in user_text(chat.whisper("mei", "hand"), "mei")
    (hint,) = chat.whisper("mei", "提示")["messages"]
    pressed = chat.whisper("mei", hint["buttons"][0]["text"])
    assert pressed["table"] == table_id
    assert "机器人" in user_text(pressed, "mei")


@pytest.mark.parametrize("text", ["new phone, who dis", "过年好", "pass", "出33", "#1234 pass"])
def test_chatter_gets_no_reply_and_costs_no_write(chat, store, text):
    chat.start()
    writes = store.writes
    assert chat.say("stranger", text) == {"table": None, "messages": []}
    assert store.writes == writes


def test_a_word_in_one_room_does_not_reach_a_game_in_another(chat):
    table_id = chat.start()
    user, move = chat.asked(table_id)
    assert chat.say(user, move, "kitchen")["messages"] == []
    chat.say("wen", "new wushik", "kitchen")
    assert chat.say("wen", "pass", "kitchen")["messages"] == []


def test_a_code_works_from_anywhere_and_the_table_stays_in_its_room(chat):
    table = chat.table(chat.say("mei", "new wushik")["table"])
    joined = chat.say("bo", f"join {table.code.lower()}", "kitchen")
    assert "Bo sits down" in room_text(joined)
    assert room_text(joined, "kitchen").endswith("Bo has a seat, and will hear the rest in private.")
    chat.whisper("lan", f"加入{table.code}")
    started = chat.say("mei", "bots")
    assert not to_room(started, "kitchen")
    assert "Deal 1 begins" in user_text(started, "bo")
    assert "Deal 1 begins" not in user_text(started, "mei")

    chat.play_until(table.id, lambda table: table.taken[1].question)
    played = chat.say(*chat.asked(table.id), "kitchen")
    assert "Bo p" in room_text(played)
    assert not to_room(played, "kitchen")
    assert not to_room(chat.say("bo", "table", "kitchen"), "kitchen")


def test_another_apps_room_of_the_same_name_is_another_room(chat, api):
    table_id = chat.say("mei", "new wushik")["table"]
    other = Chat(chat.ctx, new_app(api))
    assert "No table here" in room_text(other.say("bo", "join"))
    assert other.say("mei", "leave")["table"] is None
    chat.stream()

    joined = other.say("bo", f"join {chat.table(table_id).code}")
    assert "sits down" not in room_text(joined)
    assert "Bo sits down" in room_text(chat.stream())
    assert other.app.get("/v1/apps/me/messages")["messages"] == []


def test_with_two_lobbies_join_asks_which(chat):
    first, second = (
        chat.say(user, f"new {game}")["table"] for user, game in [("mei", "wushik"), ("bo", "shengji")]
    )
    (question,) = chat.say("lan", "join")["messages"]
    assert all(tag(chat.table(each)) in question["text"] for each in (first, second))
    assert chat.say("lan", question["buttons"][0]["text"])["table"] == second
    assert chat.say("tao", f"join {tag(chat.table(first))}")["table"] == first
    assert chat.say("wen", "加入 升级")["table"] == second


def test_dead_lobbies_block_nothing(chat, clock):
    playing = chat.start()
    for _ in range(MOST_LISTED):
        chat.say("gone", "new wushik")
    clock.advance(DAY // 2)
    fresh = chat.say("wen", "new wushik")["table"]
    assert chat.say("yu", "join")["table"] == fresh
    assert chat.say("onlooker", "table")["table"] == playing


def test_a_player_with_two_turns_is_asked_which_is_meant(chat):
    tables = [chat.start(people=["mei"], room=None) for _ in range(2)]
    cursors = [chat.table(each).cursor for each in tables]
    _, move = chat.asked(tables[0])
    assert "Which table?" in user_text(chat.whisper("mei", move), "mei")
    assert "Which table?" in user_text(chat.whisper("mei", "leave"), "mei")
    assert user_text(chat.whisper("mei", "tables"), "mei").count("your turn") == 2
    assert [chat.table(each).cursor for each in tables] == cursors

    chat.whisper("mei", f"{move} {tag(chat.table(tables[0]))}")
    assert [chat.table(each).cursor > was for each, was in zip(tables, cursors, strict=True)] == [True, False]


def test_leaving_hands_the_seat_to_a_bot_and_the_last_to_go_closes_the_table(chat):
    table_id = chat.start("lanzhou", people=["mei", "bo"])
    assert "#number" in room_text(chat.say("bo", "/leave me alone"))
    left = chat.say("bo", "leave")
    assert "Bo leaves, and Bot 2 takes the seat" in room_text(left)
    assert "Bot 2 leaves" not in room_text(left)
    assert not to_user(left, "bo")
    assert "The table is closed." in room_text(chat.say("mei", "leave"))
    assert chat.table(table_id).status == "abandoned"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("new", "“new shengji”"),
        ("/new chess", "“new wushik”"),
        ("开桌斗地主", "“开桌 升级”"),
        ("new wushik blue", "no option “blue”"),
        ("new wushik clock=1s", "5 seconds to 14 days"),
        ("new shengji decks=9", "decks"),
        ("join 7K2M9QXA", "No table has that invite code"),
        ("bots", "at no table"),
        ("table", "no table here"),
        ("rules", "“rules lanzhou”"),
        ("规则 五十K", "两副牌"),
        ("help", "new GAME"),
        ("help shengji", "bury"),
    ],
)
def test_a_command_without_a_table_says_what_to_type(chat, text, told):
    reply = chat.say("mei", text)
    assert reply["table"] is None
    assert told in room_text(reply)


def test_the_limits_on_new_tables_and_wrong_codes_hold_in_chat(chat, configure):
    chat.ctx = configure(rate_limits=True)
    code = chat.table(chat.say("mei", "new wushik")["table"]).code
    for _ in range(10):
        chat.whisper("bo", "join 7K2M9QXA")
    assert chat.whisper("bo", f"join {code}")["table"] is None
    assert None in [chat.whisper("lan", "new wushik")["table"] for _ in range(31)]


@pytest.mark.parametrize("name", ["@everyone", "<b>x</b>", "[CQ:at,qq=all]", "{who} {0}", "%s \\1"])
def test_a_name_stays_text(chat, name):
    assert f"\n{name} opens a table" in room_text(chat.say("mei", "new wushik", name=name))


@pytest.mark.parametrize("gap", ["\n", "\r", "\u2028", "\x85", "\u202e"])
def test_a_name_cannot_forge_a_line(chat, gap):
    text = room_text(chat.say("mei", "new wushik", name=f"Mei{gap}Bo wins"))
    assert "Mei Bo wins opens a table" in text
    assert not any(line.startswith("Bo") for line in text.splitlines())


def test_seats_of_one_name_are_told_apart(chat):
    chat.say("mei", "new wushik", name="Bot 4")
    chat.say("bo", "join", name="Li")
    chat.say("lan", "join", name="Li")
    assert "Human “Bot 4”, Li (2), Li (3), Bot 4\n" in room_text(chat.say("mei", "bots", name="Bot 4"))


def test_a_bot_says_that_a_room_has_a_new_id_and_its_tables_follow(chat):
    table_id = chat.say("mei", "new wushik")["table"]
    for user in "bo", "lan":
        reply = chat.say(user, "join", "hall", former_room="lounge")
        assert reply["table"] == table_id and reply["messages"][0]["to"] == {"room": "hall"}
    assert chat.say("tao", "join", "lounge")["table"] is None


def test_nobody_passes_for_a_bot_at_a_table_or_in_a_club(chat):
    said = [
        chat.say("mei", text, name="机\u200b器人３")
        for text in ("开桌 五十K", "补位", "本局托管", "成员列表", "俱乐部", "排行榜", "对局记录", "战绩")
    ]
    text = "\n".join(map(room_text, said))
    assert "真人「机\u200b器人３」、机器人2" in text and "玩家「机\u200b器人３」" in text
    assert text.count("机\u200b器人３") == text.count("「机\u200b器人３」")
