"""`link` and `my data`: a private way from chat to the phone page."""

import re
import secrets

from paizhuo.notation.phrases import lines, phrase
from paizhuo.refusal import NotNow
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo.times import MINUTE
from paizhuo_api.chat.commands.looking import own_table
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear
from paizhuo_api.service.accounts.links import LINK_LIFE, link_url, new_link
from paizhuo_api.service.ids import LINK_SECRET_BYTES

_LOOPBACK = re.compile(r"https?://(?:127\.[0-9.]+|localhost|\[::1\])(?:[:/]|$)")
_ONLY_THERE = Text(
    "This address opens only on the computer that runs the bot.", "这个地址只能在运行机器人的那台电脑上打开。"
)


def link(speaker: Speaker) -> Effect:
    table = _table_meant(speaker)
    what = Text("your seat", "你的座位") if table else Text("your tables", "你的牌桌")
    heading = phrase("This opens {what} on the phone page:", "点开链接，在网页上打开{what}：", what=what)
    return _with_link(speaker, heading, table)


def my_data(speaker: Speaker) -> Effect:
    heading = Text(
        "For a file of all that is held about you, open this, go to Settings and choose “Download my data”:",
        "点开链接，进入“设置”，点“下载我的数据”，就能拿到这里保存的你的全部数据：",
    )
    return _with_link(speaker, heading, None)


def _with_link(speaker: Speaker, heading: Text, table: Table | None) -> Effect:
    address, secret = page_address(speaker), secrets.token_hex(LINK_SECRET_BYTES)
    text = [
        heading,
        link_url(address, speaker.id + secret, table.id if table else None),
        phrase(
            "It works once, within {minutes} minutes. Whoever opens it plays as you, so pass it to nobody.",
            "{minutes} 分钟内有效，只能用一次。谁打开谁就能看你的牌、替你出牌，请不要转发给别人。",
            minutes=LINK_LIFE // MINUTE,
        ),
        reach_of(address),
    ]
    return Effect([speaker.privately(lines(text), table)], also=[new_link(speaker.ctx, speaker.id, secret)])


def page_address(speaker: Speaker) -> str:
    if not speaker.ctx.settings.public_url:
        raise NotNow("no_page", "There is no phone page here.", "这里没有网页版。")
    return speaker.ctx.settings.public_url


def reach_of(address: str) -> Text | None:
    return _ONLY_THERE if _LOOPBACK.match(address) else None


def _table_meant(speaker: Speaker) -> Table | None:
    """With none or several, the page's own list of tables is the answer."""
    try:
        return own_table(speaker) if speaker.own_tables or speaker.command.pin else None
    except Unclear:
        return None


def is_chatter(speaker: Speaker) -> bool:
    """In a room, `link` from someone at no table asks a friend for one."""
    return speaker.may_be_chatting and not speaker.own_tables


def is_data_chatter(speaker: Speaker) -> bool:
    return speaker.may_be_chatting
