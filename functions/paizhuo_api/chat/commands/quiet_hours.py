"""`quiet` and `zone`: a player's quiet hours and time zone. Both are answered in private."""

import re
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from paizhuo.notation.phrases import lines, phrase, spaced
from paizhuo.notation.spelling import quoted
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.table.clock import QuietHours
from paizhuo.text import Text
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear
from paizhuo_api.chat.reading.hours import means_off, read_hours
from paizhuo_api.chat.reading.places import read_zone, zone_name
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.accounts.profiles import change_player

_HOW = Text(
    "To set them, type for example “quiet 11pm-7am New York”.", "设置方法如“免打扰 23:00-7:30 北京时间”。"
)
_MEANING = Text(
    "From your next turn, your clock stands still in those hours, where a turn is an hour or more. "
    "“quiet off” ends them.",
    "从下一步起，这段时间你的计时暂停（每步限时 1 小时以上的牌桌）。发送“取消免打扰”可以关闭。",
)
_STILL_UTC = Text(
    "If that is not your time, name your city, as in “zone New York”.",
    "如果和你那里的时间不一样，请设置时区，如“时区 北京”。",
)
_ON = "on|打?[开開][启啟]?"
_COMMON_ZONES = ("Asia/Shanghai", "America/New_York", "America/Los_Angeles", "Europe/London")


def quiet(speaker: Speaker) -> Effect:
    typed = speaker.command.rest
    if means_off(typed):
        return _changed(speaker, {"quiet_hours": None})
    if not typed or re.fullmatch(f"(?i){_ON}", typed):
        return _changed(speaker, {})
    if not (hours := read_hours(typed)):
        raise Refusal(
            "invalid_quiet_hours", *lines([Text("I could not read those hours.", "没看懂这个时段。"), _HOW])
        )
    changes: dict[str, Any] = {"quiet_hours": read(QuietHours, {"start": hours.start, "end": hours.end})}
    if hours.rest:
        changes["time_zone"] = zone_meant(hours.rest, speaker.command.text.replace(hours.rest, "").strip())
    return _changed(speaker, changes)


def zone(speaker: Speaker) -> Effect:
    typed = speaker.command.rest
    return _changed(speaker, {"time_zone": zone_meant(typed, Text("zone", "时区"))} if typed else {})


def zone_meant(typed: str, command: Text | str) -> str:
    if found := read_zone(typed):
        return found
    why = phrase(
        "I do not know the time zone “{place}”, so nothing has changed. "
        "Name a large city near you, or an offset such as UTC+8.",
        "不认识时区“{place}”，所以没有修改。请写附近的大城市，或者写成 UTC+8 这样。",
        place=quoted(typed),
    )
    raise Unclear(why, _zone_choices(command))


def _zone_choices(command: Text | str) -> list[Choice]:
    return [Choice(name, spaced([command, name])) for name in map(zone_name, _COMMON_ZONES)]


def _changed(speaker: Speaker, changes: dict[str, Any]) -> Effect:
    """It always gives the time there, by which a wrong zone is seen at once."""
    player = change_player(speaker.ctx, speaker.id, changes) if changes else speaker.player
    hours, is_utc = player.quiet_hours, player.time_zone == "UTC"
    now = datetime.fromtimestamp(speaker.ctx.now(), ZoneInfo(player.time_zone)).strftime("%H:%M")
    text = [
        phrase("Quiet hours: {start}–{end}", "免打扰：{start}–{end}", start=hours.start, end=hours.end)
        if hours
        else Text("Quiet hours: off", "免打扰：未开启"),
        phrase(
            "Time zone: {zone}, where it is {now}",
            "时区：{zone}，现在是 {now}",
            zone=zone_name(player.time_zone),
            now=now,
        ),
        _STILL_UTC if is_utc else None,
        _MEANING if hours else _HOW,
    ]
    choices = _zone_choices(Text("zone", "时区")) if is_utc else []
    return Effect([speaker.privately(lines(text), choices=choices)])


def is_quiet_chatter(speaker: Speaker) -> bool:
    """`Quiet!` and `quiet day today` are said to people."""
    command = speaker.command
    if not speaker.may_be_chatting or means_off(command.rest):
        return False
    if hours := read_hours(command.rest):
        return bool(hours.rest) and not (read_zone(hours.rest) or _looks_like_a_place(hours.rest))
    return command.text.lower() == "quiet" or not re.fullmatch(f"(?i)|{_ON}|[0-9][0-9:. apm-]*", command.rest)


def is_zone_chatter(speaker: Speaker) -> bool:
    """`时区 火星` is a mistake, and `时区不一样` is talk."""
    text, rest = speaker.command.text, speaker.command.rest
    if not speaker.may_be_chatting or read_zone(rest):
        return False
    return text.lower() == "zone" or bool(
        rest and not (text.endswith(f" {rest}") and _looks_like_a_place(rest))
    )


def _looks_like_a_place(typed: str) -> bool:
    return bool(re.fullmatch("[A-Z][\\w/+:-]*(?: [A-Z]\\w*| time){0,2}|[\u4e00-\u9fff]{2,8}", typed))
