"""What the bot must be allowed in a channel. Commands also come from channels where it may not post."""

from paizhuo.notation.phrases import listed, phrase
from paizhuo.text import Text
from paizhuo_api.chat.platforms.discord.interactions import Interaction

_ADMINISTRATOR, _VIEW, _SEND, _EMBED, _SEND_IN_THREADS = (1 << bit for bit in (3, 10, 11, 14, 38))
_THREADS = (10, 11, 12)
_NAMES = {
    _VIEW: Text("“View Channel”", "“查看频道”"),
    _SEND: Text("“Send Messages”", "“发送消息”"),
    _SEND_IN_THREADS: Text("“Send Messages in Threads”", "“在子区内发送消息”"),
}

ASKED_FOR = _VIEW | _SEND | _EMBED | _SEND_IN_THREADS
"""A table can do without embeds, which carry only a text that its escapes have made too long."""


def what_is_missing(interaction: Interaction) -> Text | None:
    granted = interaction.app_permissions
    if not interaction.guild_id or granted is None or granted & _ADMINISTRATOR:
        return None
    needed = _VIEW, _SEND_IN_THREADS if interaction.channel.type in _THREADS else _SEND
    if missing := [_NAMES[each] for each in needed if not granted & each]:
        return phrase(
            "I cannot post here. Ask an admin to allow me {missing} in this channel, or use another.",
            "我在这里发不了消息。请管理员在这个频道给我{missing}权限，或者换一个频道。",
            missing=listed(missing),
        )
    return None
