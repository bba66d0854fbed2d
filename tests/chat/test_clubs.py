"""A room is a club."""

import re

import pytest

from paizhuo.times import DAY
from paizhuo_api.chat.commands.clubs import scores
from paizhuo_api.service.clubs import admission
from paizhuo_api.service.clubs.counting import count_result
from tests.chat.talking import PEOPLE, ROOM, room_text, user_text
from tests.clubs.kit import EVENS_WIN, ODDS_WIN, finish
from tests.support.accounts import as_user, kinds_in


def played(chat, result=EVENS_WIN, game="wushik", people=PEOPLE, room=ROOM):
    table_id = chat.start(game, people, room)
    finish(chat.ctx, table_id, result)
    count_result(chat.ctx, table_id)
    return chat.table(table_id)


def heard(chat, user, text, **fields):
    return room_text(chat.say(user, text, **fields), fields.get("room", ROOM))


def buttons(reply):
    return [button["text"] for message in reply["messages"] for button in message.get("buttons", [])]


def test_a_rooms_tables_count_without_anyone_asking(chat):
    assert "Nobody has played here yet" in heard(chat, "mei", "/standings")
    assert "还没有打完的牌桌" in heard(chat, "mei", "战绩")
    played(chat)
    assert sorted(heard(chat, "onlooker", "standings").splitlines()[2:]) == [
        "1. Lan: rated 1541, won 1 of 1, score +3",
        "1. Mei: rated 1541, won 1 of 1, score +3",
        "3. Bo: rated 1459, won 0 of 1, score -3",
        "3. Tao: rated 1459, won 0 of 1, score -3",
    ]
    assert "1. Mei：等级分 1541，1 桌 1 胜，得分 +3" in heard(chat, "bo", "排行榜")
    assert "Wushik (510K): rated 1459, won 0 of 1, score -3" in heard(chat, "bo", "/stats")
    assert "1月1日 五十K：Mei +3（胜）、Lan +3（胜）、Bo -3、Tao -3" in heard(chat, "bo", "对局记录")
    assert "Nobody has played" in heard(chat, "mei", "standings", room="another")
    assert "No finished table" in heard(chat, "mei", "stats", room="another")


@pytest.mark.parametrize(
    ("typed", "mei"),
    [
        ("五十K排行榜", "2 桌 1 胜"),
        ("看看本月排行榜", "1 桌 0 胜"),
        ("月榜 五十K", "1 桌 0 胜"),
        ("排行榜 上个月", "1 桌 1 胜"),
        ("2027年1月排行榜", "1 桌 1 胜"),
        ("/leaderboard wushik last month", "won 1 of 1"),
        ("standings 2027-02?", "won 0 of 1"),
    ],
)
def test_standings_are_asked_for_by_game_and_month(chat, clock, typed, mei):
    played(chat)
    clock.advance(35 * DAY)
    played(chat, ODDS_WIN)
    assert mei in re.search(".*Mei.*", heard(chat, "bo", typed))[0]


def test_long_standings_come_a_page_at_a_time(chat, monkeypatch):
    monkeypatch.setattr(scores, "LINES", 3)
    played(chat)
    first = chat.say("mei", "排行榜 五十K")
    second = heard(chat, "mei", buttons(first)[0])
    assert sorted(re.findall(r"\d\. (\w+)", room_text(first) + second)) == sorted(map(str.title, PEOPLE))


@pytest.mark.parametrize(
    "talk",
    [
        "你看排行榜了吗",
        "战绩不错啊",
        "the standings are rigged",
        "club",
        "群规第一条：不许发广告",
        "house rules are dumb",
        "俱乐部今晚开门",
        "members only",
        "解除拉黑 吧求你了",
        "join club penguin!",
    ],
)
def test_talk_gets_no_reply(chat, talk):
    played(chat)
    assert chat.say("bo", talk)["messages"] == []


def test_house_rules_are_typed_once(chat):
    def opened(text):
        table = chat.table(chat.say("bo", text)["table"])
        return table.options["decks"], table.clock.turn_seconds, table.orders.easy, table.hints

    assert "三副牌" in heard(chat, "mei", "群规 升级 三副牌 限时10分钟 省心 无提示").replace("3 副", "三副")
    assert opened("开桌 升级") == (3, 600, True, False)
    assert opened("new shengji 1 deck clock=1h") == (1, 3600, True, False)
    assert "10 minutes a turn" in heard(chat, "lan", "house rules")
    assert "decks" in heard(chat, "lan", "house rules shengji 9 decks") and opened("new shengji")[0] == 3
    assert "in the group" in user_text(chat.whisper("mei", "house rules shengji reset"), "mei")
    heard(chat, "lan", "house rules shengji reset")
    assert opened("new shengji") == (2, DAY, False, True)


def test_the_first_to_sit_is_an_admin_who_can_bar_and_unbar(chat):
    played(chat)
    assert "Only the club’s admins can do that: Mei" in heard(chat, "bo", "/bar member Lan")
    assert "Bo 已被拉黑" in heard(chat, "mei", "拉黑成员 @bo")
    chat.say("lan", "new wushik")
    for attempt in "join", "new wushik", "house rules shengji 1 deck", "join club":
        assert "barred you" in heard(chat, "bo", attempt)
    assert "Bo" not in heard(chat, "mei", "members") + heard(chat, "mei", "standings")
    heard(chat, "mei", "make admin Lan")
    heard(chat, "lan", "unbar member Bo")
    assert "Bo" in heard(chat, "bo", "join") and "Bo" in heard(chat, "mei", "standings")


def test_namesakes_are_offered_back_and_nobody_is_removed_by_part_of_a_name(chat, clock):
    chat.say("mei", "new wushik")
    for user in "first", "second":
        clock.advance(1)
        chat.say(user, "join", name="老王")
    assert len(buttons(chat.say("mei", "移出成员 王"))) == 2
    heard(chat, "mei", buttons(chat.say("mei", "移出成员 老王"))[1])
    assert [len(as_user(chat.app, user).get("/v1/me/clubs")["clubs"]) for user in ("first", "second")] == [
        1,
        0,
    ]


def test_in_private_a_player_chooses_among_their_clubs(chat):
    assert "in no club" in user_text(chat.whisper("mei", "standings"), "mei")
    played(chat)
    played(chat, ODDS_WIN, room="another")
    heard(chat, "bo", "club name Tea house")
    assert "1. Mei" in user_text(chat.whisper("mei", "standings tea"), "mei")
    answers = [
        user_text(chat.whisper("mei", each), "mei") for each in buttons(chat.whisper("mei", "本月排行榜"))
    ]
    assert sorted(re.search(r"(\d)\. Mei", answer)[1] for answer in answers) == ["1", "3"]
    assert "won 1 of 2, score +2" in user_text(chat.whisper("mei", "stats"), "mei")


def test_the_club_is_the_same_over_the_api_and_its_lobbies_are_joined_from_the_room(chat, api):
    club_id = played(chat).club
    heard(chat, "bo", "俱乐部时区 纽约")
    guest = api.sign_up("Guest")
    club = guest.post(
        "/v1/clubs/join", {"code": re.search(r"join club (\w+)", heard(chat, "lan", "/club"))[1]}
    )
    assert (club["id"], club["room"], club["time_zone"]) == (club_id, True, "America/New_York")
    lobby = guest.post("/v1/tables", {"game": "lanzhou", "club": club_id})
    offered = re.search("“(加入 .{8})”", heard(chat, "bo", "俱乐部"))[1]
    assert chat.say("bo", offered)["table"] == lobby["id"]


def test_a_chat_user_joins_and_leaves_a_club_that_is_no_rooms(chat, api):
    founder = api.sign_up()
    club = founder.post("/v1/clubs", {"name": "Secret society"})
    reply = chat.say("bo", f"加入俱乐部 {club['code']}")
    assert "Secret society" in user_text(reply, "bo") and not room_text(reply)
    assert "has left" in user_text(chat.whisper("bo", "leave club"), "bo")
    assert founder.get(f"/v1/clubs/{club['id']}")["members"] == 1


def test_anyone_with_its_code_still_sits_at_a_rooms_table_even_if_the_club_is_full(chat, api, monkeypatch):
    monkeypatch.setattr(admission, "MOST_MEMBERS", 2)
    table = chat.table(chat.say("mei", "new wushik")["table"])
    for name in "In", "Over", "Out":
        api.sign_up(name).post("/v1/tables/join", {"code": table.code})
    finish(chat.ctx, table.id)
    count_result(chat.ctx, table.id)
    assert re.findall(r"\d\. (\w+)", heard(chat, "mei", "standings")) == ["Mei", "In"]


def test_the_club_follows_a_room_that_moves_and_a_rematch_stays_in_it(chat):
    club_id = played(chat).club
    assert "1. Mei" in heard(chat, "bo", "standings", room="bigger", former_room=ROOM)
    assert chat.table(chat.say("bo", "new wushik", "bigger")["table"]).club == club_id


def test_a_table_from_before_the_room_had_a_club_leads_into_it_by_rematch(chat):
    old = played(chat)
    as_user(chat.app, "mei").delete(f"/v1/clubs/{old.club}")
    table = chat.table(chat.say("bo", "rematch")["table"])
    assert table.club not in (None, old.club)
    assert [each["id"] for each in as_user(chat.app, "bo").get("/v1/me/clubs")["clubs"]] == [table.club]


def test_a_rooms_club_goes_with_its_app(chat, sqlite_store):
    played(chat)
    chat.app.delete("/v1/apps/me")
    assert not kinds_in(sqlite_store) & {"club", "player", "app"}
