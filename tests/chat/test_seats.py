"""Sides in the lobby, and choosing one."""

import pytest

from paizhuo_api.chat.reading.command import read_command
from tests.chat.talking import room_text, user_text
from tests.support.accounts import as_user


@pytest.fixture
def lobby(chat):
    return chat.say("mei", "new wushik")["table"]


def seats(chat, table_id):
    """From seat 1 on."""
    return [seat and (seat.person.name if seat.person else "bot") for seat in chat.table(table_id).seats]


def test_the_lobby_shows_the_sides_and_two_friends_with_bots_are_partners(chat, lobby):
    told = room_text(chat.say("bo", "join"))
    assert "Side A: 1. Mei, 3. (free)\nSide B: 2. Bo, 4. (free)" in told
    assert "Mei and Bo would then be partners. To be opponents, Bo types “join 2” first." in told
    started = room_text(chat.say("mei", "bots"))
    assert "Bo moves to seat 3" in started
    assert "Mei and Bo against Bot 2 and Bot 4" in started


@pytest.mark.parametrize("choice", ["join 2", "against Mei", "不和Mei一家", "和mei对打"])
def test_whoever_chose_to_be_an_opponent_stays_one(chat, lobby, choice):
    chat.say("bo", "join")
    assert "1" in (told := room_text(chat.say("bo", choice, lang="en")))
    assert "partners" not in told
    chat.say("mei", "bots")
    assert seats(chat, lobby) == ["Mei", "Bo", "bot", "bot"]


def test_a_seat_that_was_chosen_through_the_api_is_kept(chat, lobby):
    chat.say("bo", "join")
    as_user(chat.app, "bo").post("/v1/tables/join", {"code": chat.table(lobby).code, "seat": 3})
    assert "Bo moves to seat 4" in room_text(chat.stream())
    chat.say("mei", "bots")
    assert seats(chat, lobby) == ["Mei", "bot", "bot", "Bo"]


TO_THE_THIRD_SEAT = (
    "加入 3号|加入3号|加入三号位|加入 ３|我坐3号|坐三号位吧|我要坐第3个位置|换到3号|"
    "join 3|/join 3|Join seat 3|seat 3|sit 3|take seat 3|/seat 3|"
    "和老王一家|我跟老王一队|跟 @老王 一伙|和老王搭档|我要和老王打对家|坐老王对面|加入老王那边|"
    "跟老王一組|和桌主一家|和1号一家|with 老王|join with 老王|I'm with 老王|team up with 老王|"
    "/seat with 老王|join 老王's team|with the host"
)


@pytest.mark.parametrize("is_seated", [False, True])
def test_a_seat_is_chosen_as_people_say_it(chat, is_seated):
    table_id = chat.say("wang", "开桌 升级", name="老王🀄")["table"]
    for text in TO_THE_THIRD_SEAT.split("|"):
        if is_seated:
            chat.say("bo", "join")
        chat.say("bo", text)
        assert seats(chat, table_id) == ["老王🀄", None, "Bo", None], text
        chat.say("bo", "leave")


@pytest.mark.parametrize("text", ["换座", "换个位置", "我想换边", "swap", "switch sides", "/seat swap"])
def test_swapping_goes_to_the_other_side(chat, lobby, text):
    chat.say("bo", "join")
    chat.say("bo", text)
    assert seats(chat, lobby) == ["Mei", None, "Bo", None]
    chat.say("bo", text)
    assert seats(chat, lobby) == ["Mei", None, None, "Bo"]


def test_a_code_and_a_seat_go_together_from_another_chat(chat, lobby):
    code = chat.table(lobby).code
    chat.whisper("bo", f"join {code} 4")
    refused = chat.say("lan", f"加入 {code} 4号", "elsewhere")
    assert "4号位是 Bo 的" in user_text(refused, "lan")
    assert "Bo" not in room_text(refused, "elsewhere")
    chat.whisper("lan", f"join {code} with Mei")
    assert seats(chat, lobby) == ["Mei", None, "Lan", "Bo"]


def test_only_the_host_moves_someone_else(chat, lobby):
    chat.say("bo", "join")
    chat.say("lan", "join")
    assert "Lan has seat 3.\nFree: seat 4." in room_text(chat.say("bo", "with Mei"))
    assert "Only the host" in room_text(chat.say("bo", "swap with Lan"))
    assert "“swap with Bo”" in room_text(chat.say("mei", "join 2"))
    chat.say("mei", "和Bo换座")
    assert seats(chat, lobby) == ["Bo", "Mei", "Lan", None]
    assert chat.table(lobby).host == 1


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("join 5", "seats are 1 to 4"),
        ("join 0", "seats are 1 to 4"),
        ("join with Zed", "Nobody at this table is called “Zed”"),
        ("/seat", "Name a seat or a person"),
        ("/swap", "You have no seat yet"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(chat, lobby, text, why):
    assert why in room_text(chat.say("bo", text))
    assert seats(chat, lobby) == ["Mei", None, None, None]


def test_a_game_without_sides_has_only_seats(chat):
    table_id = chat.say("mei", "new mahjong")["table"]
    assert "no fixed partners" in room_text(chat.say("bo", "with Mei"))
    assert "Side" not in room_text(chat.say("bo", "join"))
    chat.say("mei", "bots")
    assert seats(chat, table_id) == ["Mei", "Bo", "bot", "bot"]
    assert "Play has started" in room_text(chat.say("bo", "swap"))


def test_talk_of_seats_and_company_is_left_alone(chat, lobby):
    writes = chat.ctx.store.writes
    for text in [
        "with pleasure",
        "with me",
        "和朋友一家",
        "换座",
        "和Mei一家吃饭",
        "和Mei一家吗",
        "against the wall",
        "seat",
    ]:
        assert chat.say("bo", text)["messages"] == [], text
    assert chat.ctx.store.writes == writes
    assert not any(
        read_command(text, in_private=False) for text in ("换一个", "坐一坐", "换3个", "join 3 of us")
    )


def test_a_lobby_suggests_only_a_partner_who_has_none(chat):
    chat.say("mei", "new wushik")
    assert "“join 4” picks a seat" in room_text(chat.say("bo", "with Mei"))
    assert "Mei’s side is full" in room_text(chat.say("lan", "with Mei"))
    assert "“join 4”, “with Lan”" in room_text(chat.say("lan", "join"))
    assert "The other side is full" in room_text(chat.say("lan", "swap"))
