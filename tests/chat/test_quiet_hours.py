"""Quiet hours and time zones, as they are typed."""

from zoneinfo import ZoneInfo

import pytest

from paizhuo.times import HOUR
from paizhuo_api.chat.reading import places
from paizhuo_api.chat.reading.hours import read_hours
from tests.chat.talking import to_room, user_text
from tests.support.accounts import as_user

HOURS = {
    "23:00-07:30": "23:00-7:30|23:00～07:30|2300-0730|11pm to 7:30am|from 11 p.m. until 7.30 a.m|11-7:30|"
    "晚上11点到早上7点半|晚十一点至次日七点三十分|23点-7点半|23:00 7:30|每晚11点到7点半",
    "00:00-08:00": "midnight-8|24:00-8:00|0-8|12am-8am|晚上12点到早上8点|零点到八点|12-8",
    "01:00-09:00": "1-9|凌晨1点到9点|夜里1点到上午9点",
    "12:00-14:00": "noon to 2pm|中午12点到下午两点|12-2pm",
    "09:00-17:00": "9:00-17:00|09:00-5|9am-5",
}
ZONES = {
    "Asia/Shanghai": "北京时间|上海|兰州|中国标准时间|Beijing time|asia/shanghai|China|北京時間|福州市",
    "America/New_York": "New York|new_york|纽约时间|美东|EST|Eastern Time|in NYC",
    "America/Los_Angeles": "LA|San Francisco|PST|湾区",
    "Europe/Oslo": "oslo",
    "Etc/GMT-8": "UTC+8|GMT +08:00|+8|东八区",
    "Etc/GMT+5": "utc-5|西五区",
    "Asia/Kolkata": "UTC+5:30|India",
    "UTC": "UTC|gmt|UTC+0",
    None: "CST|Mars|UTC+15|../etc|时间",
}


def settings_of(chat, user):
    me = as_user(chat.app, user).get("/v1/me")
    return me["quiet_hours"] and "{start}-{end}".format(**me["quiet_hours"]), me["time_zone"]


@pytest.mark.parametrize("hours", HOURS)
def test_hours_are_read_as_people_write_them(hours):
    for typed in HOURS[hours].replace("～", "~").split("|"):
        assert read_hours(typed) == (*hours.split("-"), ""), typed


@pytest.mark.parametrize("zone", ZONES)
def test_a_zone_is_read_from_a_place_or_an_offset(zone):
    for typed in ZONES[zone].split("|"):
        assert places.read_zone(typed) == zone, typed


def test_every_listed_zone_exists_and_is_read_back_from_its_name():
    for zone in places._PLACES:
        assert {places.read_zone(name) for name in places.zone_name(ZoneInfo(zone).key)} == {zone}


def test_they_are_set_shown_and_ended(chat):
    reply = chat.say("mei", "免打扰 23:00-7:30 北京时间")
    assert "免打扰：23:00–07:30\n时区：北京时间，现在是 08:00" in user_text(reply, "mei")
    assert not to_room(reply)
    assert user_text(chat.say("mei", "免打扰"), "mei") == user_text(reply, "mei")
    for text, then in [
        ("quiet 11pm-7am New York", ("23:00-07:00", "America/New_York")),
        ("时区 上海", ("23:00-07:00", "Asia/Shanghai")),
        ("取消免打扰", (None, "Asia/Shanghai")),
        ("免打扰 UTC+9 1点到8点", ("01:00-08:00", "Etc/GMT-9")),
        ("quiet off", (None, "Etc/GMT-9")),
        ("晚上11点到7点免打扰", ("23:00-07:00", "Etc/GMT-9")),
        ("my time zone is London", ("23:00-07:00", "Europe/London")),
    ]:
        chat.say("mei", text)
        assert settings_of(chat, "mei") == then, text


def test_without_a_zone_the_player_is_offered_some(chat):
    [asked] = chat.whisper("mei", "免打扰 23-7")["messages"]
    assert "时区：UTC，现在是 00:00" in asked["text"]
    chat.whisper("mei", asked["buttons"][0]["text"])
    assert settings_of(chat, "mei") == ("23:00-07:00", "Asia/Shanghai")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("quiet 11pm-7am Gotham", "time zone “Gotham”"),
        ("时区 火星", "不认识时区“火星”"),
        ("quiet 6pm-9am", "12 hours"),
        ("quiet 25:00-7:00", "could not read"),
        ("/quiet soon", "could not read"),
    ],
)
def test_a_mistake_changes_nothing_and_is_explained(chat, text, why):
    assert why in user_text(chat.say("mei", text), "mei")
    assert settings_of(chat, "mei") == (None, "UTC")


def test_talk_of_quiet_is_left_alone(chat):
    talk = "Quiet!|quiet day today|quiet for 2 to 3 days now|zone out|时区不一样|免打扰了没看到|zone"
    for text in talk.split("|"):
        assert chat.say("mei", text)["messages"] == [], text


def test_they_stop_the_clock_at_a_table_in_play(chat):
    table_id = chat.start("wushik clock=2h")
    for user in "mei", "bo", "lan", "tao":
        chat.say(user, "quiet 7pm-3am New York")
    chat.whisper(*chat.asked(table_id))
    [timer] = [seat.question.timer for seat in chat.table(table_id).taken.values() if seat.question]
    assert timer.deadline == chat.ctx.now() + 10 * HOUR
