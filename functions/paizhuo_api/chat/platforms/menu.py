"""The commands that a platform offers in its menu."""

import re
from typing import NamedTuple

from paizhuo.text import Lang, Text


class Entry(NamedTuple):
    name: Text
    meaning: Text
    argument: Text = Text("A table’s #number, if you have several", "有好几桌时，写上 #桌号")
    needs_argument: bool = False


_GAME = Text("A game’s name", "游戏名")
_GAME_AND_OPTIONS = Text("A game, and any options", "游戏名和选项")
_CHALLENGE = Text("Its code, if it is not the latest", "同牌赛的邀请码，不填就是最近一场")
_DAILY = Text("such as: shengji 8pm London, off", "如：升级 晚上8点 北京时间、关")
_SEAT = Text("such as: 3, with Mei, swap", "如：3号、和老王一家、换座")
_HOURS = Text("such as: 11pm-7am New York, off", "如：23:00-7:30 北京时间、关")
_MODES = Text("full, quiet or results", "全部、安静或结果")
_LEVELS = Text("expert or normal, and any table’s #number", "高手或普通；有好几桌时加上 #桌号")
_DEAL = Text("A deal’s number, or off to withdraw the link", "第几局；写 off 则撤回链接")
_BOARD = Text("such as: wushik, this month, page 2", "如：五十K、本月、第2页")
_CLUB = Text("members, rules, name NAME or zone CITY", "可以不填")
_WHOM = Text("Their name", "对方的名字")
_REPORTED = Text("NAME, or message NAME, and then why", "名字，或“消息 名字”，后面可以写原因")
_ANYTHING = Text("such as: pung, bury …, autoplay", "如：碰、扣 ……、托管")

ANY_MOVE = Entry(Text("move", "操作"), Text("Any other move or command", "其他操作或命令"), _ANYTHING, True)
MENU = (
    Entry(Text("new", "开桌"), Text("Open a table", "开一桌"), _GAME_AND_OPTIONS),
    Entry(Text("join", "加入"), Text("Sit down", "入座"), Text("A #number or invite code", "#桌号或邀请码")),
    Entry(Text("seat", "选座"), Text("Choose a seat or partner", "选座位或对家"), _SEAT, True),
    Entry(Text("bots", "补位"), Text("Fill the empty seats with bots", "让机器人坐满空位"), _LEVELS),
    Entry(Text("hand", "手牌"), Text("See your hand, in private", "私下查看手牌")),
    Entry(Text("play", "出牌"), Text("Play cards or a tile", "出牌"), Text("What to play", "要出的牌"), True),
    Entry(Text("pass", "不要"), Text("Pass", "不要")),
    ANY_MOVE,
    Entry(Text("hint", "提示"), Text("Get a hint, in private", "私下给你提示")),
    Entry(Text("table", "牌桌"), Text("See where things stand", "看当前局面")),
    Entry(Text("trick", "上一轮"), Text("See the last trick", "回看上一轮出的牌")),
    Entry(Text("score", "上一局"), Text("See how the last deal was scored", "回看上一局的算分")),
    Entry(Text("replay", "复盘"), Text("Get a link to a finished deal", "明牌回看打完的一局"), _DEAL),
    Entry(Text("nudge", "催"), Text("Remind whoever is due", "提醒轮到的人")),
    Entry(Text("pause", "暂停"), Text("Propose a pause", "提议暂停"), Text("such as: 3 days", "如：3天")),
    Entry(Text("resume", "继续"), Text("Propose to end the pause", "提议结束暂停")),
    Entry(Text("end", "解散"), Text("Propose to end the match now", "提议现在结束这桌")),
    Entry(Text("agree", "同意"), Text("Agree to the proposal", "同意当前的提议")),
    Entry(Text("disagree", "反对"), Text("Refuse the proposal", "反对当前的提议")),
    Entry(
        Text("kick", "踢"), Text("Remove a player", "请人离桌"), Text("A name or seat", "人名或座位号"), True
    ),
    Entry(
        Text("substitute", "替补"),
        Text("Ask for a bot’s seat", "申请接手机器人的座位"),
        Text("A seat or invite code", "座位号或邀请码"),
    ),
    Entry(Text("link", "网页"), Text("Open your seat on the phone page", "在网页上打开你的座位")),
    Entry(
        Text("say", "说"), Text("Say something to your table", "对同桌说话"), Text("What to say", "要说的话")
    ),
    Entry(Text("talk", "聊天"), Text("Read your table’s talk, in private", "私下查看同桌的聊天")),
    Entry(Text("block", "拉黑"), Text("Never be matched with someone", "不再和某人匹配同桌"), _WHOM),
    Entry(Text("report", "举报"), Text("Report a name or a message", "举报名字或发言"), _REPORTED),
    Entry(Text("quiet", "免打扰"), Text("Stop your clock at night", "夜里暂停计时"), _HOURS),
    Entry(Text("zone", "时区"), Text("Set your time zone", "设置时区"), Text("A city", "城市"), True),
    Entry(Text("mode", "播报"), Text("Choose how much this group hears", "设置群里播报多少"), _MODES),
    Entry(
        Text("challenge", "挑战"),
        Text("Open a deal that all play in their own time", "开一场同牌赛"),
        _GAME_AND_OPTIONS,
    ),
    Entry(
        Text("take_challenge", "应战"), Text("Play the challenge, in private", "私聊里打同牌赛"), _CHALLENGE
    ),
    Entry(
        Text("challenge_ranking", "挑战排名"),
        Text("See the challenge’s ranking", "看同牌赛的排名"),
        _CHALLENGE,
    ),
    Entry(
        Text("daily_challenge", "每日挑战"),
        Text("Set the group’s daily challenge", "设置本群的每日同牌赛"),
        _DAILY,
    ),
    Entry(Text("standings", "排行榜"), Text("See the group’s standings", "看本群排行榜"), _BOARD),
    Entry(Text("stats", "战绩"), Text("See your own record", "看自己的战绩"), _GAME),
    Entry(Text("club", "俱乐部"), Text("See the club’s tables and rules", "看俱乐部的牌桌和群规"), _CLUB),
    Entry(Text("tables", "牌桌列表"), Text("List the tables", "看所有牌桌")),
    Entry(
        Text("orders", "设置"), Text("Have moves made for you", "让系统替你操作"), Text("An order", "设置项")
    ),
    Entry(Text("leave", "离开"), Text("Give up your seat", "离座")),
    Entry(Text("rules", "规则"), Text("Read a game’s rules", "看游戏规则"), _GAME),
    Entry(Text("help", "帮助"), Text("List the commands", "看命令和出牌写法"), _GAME),
)

_CHINESE = re.compile("[\u4e00-\u9fff]")


def menu_lang(text: str, locale: str) -> Lang | None:
    """A menu's commands arrive in English whoever picks them, so they say nothing of the language."""
    return "zh" if text.startswith("/") and (locale.startswith("zh") or _CHINESE.search(text)) else None
