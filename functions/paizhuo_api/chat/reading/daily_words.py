"""Reads a daily challenge's game, hour and time zone, as in `升级 晚上8点 北京时间`."""

import re

from paizhuo.refusal import Refusal
from paizhuo_api.chat.reading.hours import read_time
from paizhuo_api.chat.reading.new_table import any_game_name, game_names
from paizhuo_api.chat.reading.places import read_zone
from paizhuo_api.service.challenges.daily import NewDaily

_FILLING = re.compile(r"(?i)\b(?:at|on|in|every day)\b|每天|开始|[,:()]")


def read_daily(typed: str, usual_zone: str | None) -> NewDaily:
    game = any_game_name().search(typed)
    time = read_time(f"{typed[: game.start()]} {typed[game.end() :]}") if game else None
    if not (game and time):
        raise _unclear("Name a game and an hour", "请写游戏和时间")
    readings, rest = time
    if len(readings) != 1 or readings[0] % 60:
        raise _unclear(
            "Name a whole hour, and say whether it is morning or evening", "请写整点，并说明是早上还是晚上"
        )
    place = " ".join(_FILLING.sub(" ", rest).split())
    if not (zone := read_zone(place) if place else usual_zone):
        raise _unclear("Name a time zone that I know", "请写上时区")
    return NewDaily(game=game_names()[game[0].lower()], hour=readings[0] // 60, time_zone=zone)


def _unclear(en: str, zh: str) -> Refusal:
    return Refusal(
        "invalid_field",
        f"{en}, as in “daily challenge shengji 8pm London”.",
        f"{zh}，如“每日挑战 升级 晚上8点 北京时间”。",
    )
