"""Deep links. A bot cannot write to someone first, so in a room the way to a hand is a link to the bot."""

import re

from paizhuo.text import Lang
from paizhuo_api.chat.reading.command import Command

_HAND = re.compile(r"hand-(en|zh)(?:-([0-9]{4,8}))?")


def hand_link(username: str, command: Command) -> str:
    table = f"-{command.pin.tag}" if command.pin else ""
    return f"https://t.me/{username}?start=hand-{command.lang}{table}"


def command_for_start(payload: str, lang: Lang | None) -> tuple[str, Lang | None]:
    """Anyone can make a link, so none does more than show something."""
    if hand := _HAND.fullmatch(payload):
        return f"/hand #{hand[2]}" if hand[2] else "/hand", "zh" if hand[1] == "zh" else lang
    return "/help", lang
