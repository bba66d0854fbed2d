"""The menu as slash commands, each with one free text."""

from paizhuo.text import Text
from paizhuo_api.chat.platforms.contract import Body
from paizhuo_api.chat.platforms.menu import MENU
from paizhuo_api.chat.reading.command import LONGEST_COMMAND

_STRING = 3
_IN_SERVERS_AND_WITH_THE_BOT = [0, 1]
_INSTALLED_TO_A_SERVER = [0]
_ARGUMENT = Text("text", "内容")
_ROOM_FOR_A_VERB_AND_A_TABLE = 30


def slash_commands() -> list[Body]:
    return [
        {
            **_worded(entry.name, entry.meaning),
            "contexts": _IN_SERVERS_AND_WITH_THE_BOT,
            "integration_types": _INSTALLED_TO_A_SERVER,
            "options": [
                {
                    **_worded(_ARGUMENT, entry.argument),
                    "type": _STRING,
                    "required": entry.needs_argument,
                    "max_length": LONGEST_COMMAND - _ROOM_FOR_A_VERB_AND_A_TABLE,
                }
            ],
        }
        for entry in MENU
    ]


def _worded(name: Text, description: Text) -> Body:
    return {
        "name": name.en,
        "name_localizations": dict.fromkeys(("zh-CN", "zh-TW"), name.zh),
        "description": description.en,
        "description_localizations": dict.fromkeys(("zh-CN", "zh-TW"), description.zh),
    }
