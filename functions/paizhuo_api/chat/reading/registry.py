"""Every command: its words, what may follow them, what answers it and its line of help."""

from typing import NamedTuple

from paizhuo.text import Text
from paizhuo_api.chat.reading.club_words import HOUSE_RULES_SENTENCE, STANDINGS_SENTENCE
from paizhuo_api.chat.reading.deal_numbers import A_DEAL
from paizhuo_api.chat.reading.hours import OFF
from paizhuo_api.chat.reading.level_words import FILL_SENTENCE, LEVEL
from paizhuo_api.chat.reading.mode_words import MODE_SENTENCE
from paizhuo_api.chat.reading.running_words import A_PAUSE, SWAP_SENTENCE
from paizhuo_api.chat.reading.seat_words import SEAT_WISH
from paizhuo_api.chat.reading.spans import SPAN


class Entry(NamedTuple):
    handler: str
    """A function in `chat.commands`, from a Speaker to an Effect. It is imported when it is first needed."""
    words: str = ""
    """What the command starts with, in lower case and parted by `|`."""
    help: Text | None = None
    takes: str | None = None
    """A pattern for what may follow, besides a game's name or a table's number. Anything else is chatter."""
    sentence: str | None = None
    """A pattern for the whole command, where it starts with no word of its own. Its group is the `rest`."""
    said_to_us: str | None = None
    """A pattern for what also means it in private or with our name, but in a room is said to people."""
    is_chatter: str | None = None
    """A function in `chat.commands` that says from whom in a room these words are chatter. It only reads."""
    only_looks: bool = False
    """It changes nothing, so it may be put as a question."""
    private: bool = False
    """Its refusals go to the sender alone."""
    alone: bool = False
    """It is of use to one player against bots, and so the terminal has it."""


def _of_talk(handler: str, words: str, takes: str | None = None) -> Entry:
    return Entry(f"talk.{handler}", words, takes=takes, is_chatter="talk.is_chatter", private=True)


def _by_vote(handler: str, words: str, takes: str | None = None, line: Text | None = None) -> Entry:
    return Entry(f"votes.{handler}", words, line, takes, is_chatter="votes.is_chatter")


def _of_a_nuisance(handler: str, words: str, takes: str | None = ".{1,400}") -> Entry:
    return Entry(f"nuisances.{handler}", words, takes=takes, is_chatter="nuisances.is_chatter", private=True)


def _of_a_member(words: str) -> Entry:
    return Entry("clubs.members.manage", words, takes=".{1,70}", is_chatter="clubs.members.is_manage_chatter")


_A_PROPOSAL = "[0-9]{1,3}"
_A_CLUB = "[0-9a-f]{8}"
_A_CODE = "[0-9a-z]{4}[ -]?[0-9a-z]{4}"

COMMANDS = {
    "new": Entry(
        "lobby.new",
        "new|开桌|開桌|开一桌|開一桌|开个桌",
        Text("new GAME: open a table ({games}, friends)", "开桌 游戏名：开一桌（{games}、找朋友）"),
    ),
    "join": Entry("lobby.join", "join|加入|我加入|入座|上桌", Text("join: sit down", "加入：入座")),
    "seat": Entry(
        "seats.choose_seat",
        "seat|选座|選座",
        Text("join 3, with NAME, swap: choose your side", "加入 3号、和某某一家、换座：选座位和对家"),
        sentence=SEAT_WISH,
        is_chatter="seats.is_chatter",
    ),
    "bots": Entry(
        "lobby.bots",
        "bots|补位|補位|加机器人|补机器人",
        Text("bots, bots expert: fill the empty seats", "补位、高手补位：机器人坐满空位"),
        takes=LEVEL.pattern,
        sentence=FILL_SENTENCE,
    ),
    "leave": Entry(
        "lobby.leave",
        "leave|离开|離開|离桌|離桌|离座|離座|退出",
        Text(
            "leave: give up your seat to a bot. To step away, use autoplay or pause",
            "离开：把座位让给机器人；暂时走开请用托管或暂停",
        ),
        alone=True,
    ),
    "swap": Entry("other_seats.swap", sentence=SWAP_SENTENCE, is_chatter="other_seats.is_chatter"),
    "kick": Entry(
        "other_seats.kick",
        "kick|kick out|踢|踢出|踢掉|踢人|请离|請離",
        Text(
            "swap 2 3, kick NAME: the host arranges the lobby. In play, a kick is voted on",
            "换座 2 3、踢 某某：开局前由桌主安排；开局后踢人要表决",
        ),
        takes=".{1,70}",
        is_chatter="other_seats.is_chatter",
    ),
    "pause": _by_vote(
        "pause",
        "pause|pause the game|暂停|暫停|暂停一下|申请暂停",
        A_PAUSE,
        Text(
            "pause 3 days, resume, end, clock 2h: propose it, and the others agree or disagree",
            "暂停 3天、继续、解散、改时限 2小时：发起提议，其他人同意或反对",
        ),
    ),
    "resume": _by_vote("resume", "resume|unpause|continue|继续|繼續|继续打|继续吧|取消暂停|结束暂停"),
    "end": _by_vote(
        "end", "end|end game|end the game|end match|end the match|end table|解散|解散牌桌|申请解散"
    ),
    "clock": _by_vote(
        "clock", "clock|change clock|set clock|改时限|改時限|改限时|限时|限時|时限", f"=?{SPAN}"
    ),
    "agree": _by_vote("vote", "agree|i agree|vote yes|同意|我同意|赞成|贊成", _A_PROPOSAL),
    "disagree": _by_vote(
        "vote", "disagree|i disagree|vote no|withdraw|反对|反對|我反对|不同意|撤回提议", _A_PROPOSAL
    ),
    "substitute": _by_vote(
        "substitute",
        "substitute|sub in|替补|替補|我来替补|我要替补",
        f"{_A_CODE}(?:[ ,].{{1,8}})?|.{{1,7}}",
        Text(
            "substitute: ask for a bot’s seat, or the one you left",
            "替补：申请接手机器人的座位，或回到原来的座位",
        ),
    ),
    "nudge": Entry(
        "other_seats.nudge",
        "nudge|催|催一下|催催|催一催|催牌",
        Text("nudge: remind whoever is due, once", "催：提醒轮到的人，每步一次"),
        takes=".{1,70}",
        is_chatter="other_seats.is_chatter",
    ),
    "rematch": Entry(
        "rematch.rematch",
        "rematch|再来一局|再來一局|再来一把|再來一把|再来一盘|再开一局",
        Text("rematch: play again with the same people", "再来一局：原班人马再开一桌"),
        is_chatter="rematch.is_chatter",
    ),
    "hand": Entry(
        "looking.hand",
        "hand|手牌|看牌|我的手牌",
        Text("hand: your hand, sent in private", "手牌：私聊发给你"),
        said_to_us="cards|tiles|what do i (?:have|hold)|我?的?牌|我还?[有剩](?:什么|啥|哪些)牌?",
        only_looks=True,
        private=True,
        alone=True,
    ),
    "hint": Entry(
        "looking.hint",
        "hint|提示",
        Text("hint: a move and why, sent in private", "提示：私聊给你支一招，并说明理由"),
        said_to_us="what (?:should|can|do) i (?:play|do|discard)|[该能]?(?:出什么|出啥|[出打]哪张)牌?好?",
        only_looks=True,
        private=True,
        alone=True,
    ),
    "table": Entry(
        "looking.table",
        "table|牌桌|桌面|局面",
        Text("table: where things stand", "牌桌：看当前局面"),
        said_to_us=(
            "status|start|(?:whose|who['’]?s) (?:turn|go)(?: is it)?|(?:is it my )?turn|"
            "开始(?:游戏)?|开局|(?:现在)?(?:该|到|轮到)[谁我](?:出牌?)?了?吗?|(?:现在)?(?:多少|几)分了?|主是(?:什么|啥)"
        ),
        only_looks=True,
        alone=True,
    ),
    "trick": Entry(
        "looking_back.last_trick",
        "trick",
        Text("last trick, last deal: look back", "上一轮、上一局：回看出牌和算分"),
        sentence=(
            "(?:show |what was )?(?:the )?(?:last|previous) (?:trick|round|go-around)|"
            "(?:查?看看?|看一?下|回看)?上一?[轮輪墩巡圈手](?:的?牌|出的?牌|出[了的]?是?(?:什[么麼]|啥)牌?)?|"
            "[刚剛][才刚剛][出打][了的]是?(?:什[么麼]|啥)牌"
        ),
        is_chatter="looking_back.is_chatter",
        only_looks=True,
        alone=True,
    ),
    "score": Entry(
        "looking_back.last_deal",
        "score|scores|result|results|比分|结算|結算",
        sentence=(
            "(?:show )?(?:the )?(?:last|previous) (?:deal|hand|game|result|score)(?: score| result)?|"
            "(?:查?看看?|看一?下|回看)?上一?[局把盘盤副](?:的?(?:[结結][果算]|[得比]分|分[数數])|怎[么麼]算的?分?的?)?"
        ),
        is_chatter="looking_back.is_chatter",
        only_looks=True,
        alone=True,
    ),
    "replay": Entry(
        "replay.replay",
        "replay|review|复盘|復盤|複盤|复盘一下|复盘链接|回放|看回放",
        Text("replay: a link to the last deal, with all hands open", "复盘：发一个链接，明牌回看上一局"),
        takes=A_DEAL,
        sentence=f"({A_DEAL}) ?的?(?:[复復複][盘盤]|回放)",
        is_chatter="looking_back.is_chatter",
    ),
    "unshare": Entry(
        "replay.withdraw",
        "unshare|withdraw replay|withdraw the replay|replay off|"
        "撤回复盘|撤回復盤|撤回複盤|撤回复盘链接|取消复盘|收回复盘",
        takes=A_DEAL,
        is_chatter="looking_back.is_chatter",
    ),
    "tables": Entry(
        "looking.tables",
        "tables|牌桌列表|所有牌桌|我的牌桌|桌列表",
        Text("tables: list them", "牌桌列表：看所有牌桌"),
        only_looks=True,
    ),
    "orders": Entry(
        "orders.orders",
        "orders|设置|設置|设定|設定",
        Text("easy on, autoplay, orders: have moves made for you", "省心、托管、设置：让系统替你操作"),
        is_chatter="orders.is_chatter",
        private=True,
        alone=True,
    ),
    "history": Entry(
        "looking_back.done_for_you",
        "history|代打记录|代打記錄|代打纪录|省心记录|托管记录",
        is_chatter="looking_back.is_chatter",
        only_looks=True,
        private=True,
        alone=True,
    ),
    "link": Entry(
        "link.link",
        "link|web|page|网页|網頁|网页版|網頁版|链接|鏈接|連結|网页链接|用网页玩|微信玩",
        Text("link: open your seat on the phone page", "网页：私聊发你一个链接，在网页或微信里打"),
        is_chatter="link.is_chatter",
        private=True,
    ),
    "say": Entry(
        "talk.say",
        help=Text(
            "say TEXT, talk, mute NAME: talk with your table, in private",
            "说 内容、聊天、静音 某某：私聊我，和同桌说话",
        ),
        is_chatter="talk.is_chatter",
        private=True,
    ),
    "talk": _of_talk("show", "talk|messages|聊天|聊天记录|聊天記錄|留言|看留言"),
    "talk freely": _of_talk("agree", "talk freely|talk open|open talk|自由聊天|开放聊天|開放聊天"),
    "phrases only": _of_talk("agree", "phrases only|talk phrases|talk phrases only|只用短语|只用短語"),
    "mute": _of_talk("mute", "mute|静音|靜音|屏蔽", takes=".{1,70}"),
    "unmute": _of_talk("mute", "unmute|取消静音|取消靜音|取消屏蔽|解除屏蔽", takes=".{1,70}"),
    "block": _of_a_nuisance("block", "block|拉黑|加入黑名单|加入黑名單")._replace(
        help=Text(
            "block NAME, report NAME, my data: for a nuisance, and what is held about you",
            "拉黑 某某、举报 某某、我的数据：对付捣乱的人，下载个人数据",
        )
    ),
    "unblock": _of_a_nuisance("unblock", "unblock|移出黑名单|移出黑名單|移除黑名单"),
    "blocks": _of_a_nuisance("show_blocks", "blocks|blocked|block list|黑名单|黑名單|我的黑名单", None),
    "report": _of_a_nuisance("report_name", "report|report name|举报|舉報|举报名字|檢舉"),
    "report message": _of_a_nuisance(
        "report_message", "report message|report 消息|举报 消息|举报消息|舉報消息|举报发言|舉報發言"
    ),
    "my data": Entry(
        "link.my_data",
        "my data|download my data|我的数据|我的數據|下载我的数据|导出数据",
        is_chatter="link.is_data_chatter",
        private=True,
    ),
    "quiet": Entry(
        "quiet_hours.quiet",
        "quiet|quiet hours|set quiet hours|my quiet hours|dnd|do not disturb|"
        "免打扰|免打擾|免打扰时间|免打扰时段|设置免打扰|开启免打扰|勿扰|勿擾",
        Text("quiet 11pm-7am New York: stop your clock at night", "免打扰 23:00-7:30 北京时间：夜里暂停计时"),
        takes=".{1,80}",
        sentence=f"({OFF}|[0-9晚每].{{2,40}}?) ?(?:quiet hours|免打[扰擾]|勿[扰擾])",
        is_chatter="quiet_hours.is_quiet_chatter",
        private=True,
    ),
    "zone": Entry(
        "quiet_hours.zone",
        "zone|tz|timezone|time zone|set timezone|set time zone|my timezone|my time zone|"
        "时区|時區|设置时区|設置時區|我的时区",
        takes=".{1,64}",
        is_chatter="quiet_hours.is_zone_chatter",
        private=True,
    ),
    "mode": Entry(
        "room_mode.mode",
        "mode|room mode|播报|播報|播报模式|模式",
        Text(
            "quiet mode, results only, full mode: how much a group hears",
            "安静模式、只报结果、全部播报：群里发多少",
        ),
        sentence=MODE_SENTENCE,
        is_chatter="room_mode.is_chatter",
    ),
    "challenge ranking": Entry(
        "challenges.show_ranking",
        "challenge ranking|challenge_ranking|challenge results|挑战排名|挑戰排名|同牌赛排名|挑战结果",
        takes=_A_CODE,
        only_looks=True,
    ),
    "challenge": Entry(
        "challenges.open_one",
        "challenge|new challenge|挑战|挑戰|同牌赛|同牌賽|开同牌赛|发起挑战",
        Text(
            "challenge GAME, daily challenge: all play one deal, each in their own time",
            "挑战 游戏名、每日挑战：大家各打同一副牌比高低，不用等人",
        ),
    ),
    "take the challenge": Entry(
        "challenges.accept",
        "take the challenge|take challenge|accept challenge|accept the challenge|challenge accepted|"
        "take_challenge|join challenge|play challenge|应战|應戰|我应战|我要应战|我来应战|接受挑战",
        takes=_A_CODE,
        is_chatter="challenges.is_accepting_chatter",
    ),
    "daily challenge": Entry(
        "challenges.daily",
        sentence="(?:daily[ _]challenge|每日挑[战戰]|每日同牌[赛賽])[ :]*(.{0,80})",
        is_chatter="challenges.is_daily_chatter",
    ),
    "house rules": Entry(
        "clubs.setting_up.house_rules",
        sentence=HOUSE_RULES_SENTENCE,
        is_chatter="clubs.setting_up.is_rules_chatter",
    ),
    "standings": Entry(
        "clubs.scores.standings",
        "standings",
        Text("standings, stats, recent results: the group’s score", "排行榜、战绩、对局记录：看本群的成绩"),
        sentence=STANDINGS_SENTENCE,
        is_chatter="clubs.scores.is_standings_chatter",
        only_looks=True,
    ),
    "stats": Entry(
        "clubs.scores.stats",
        "stats|my stats|statistics|my rating|战绩|戰績|我的战绩|我的戰績|查战绩|个人战绩|我的等级分",
        said_to_us="record|rating|等级分|成绩",
        only_looks=True,
    ),
    "recent results": Entry(
        "clubs.scores.results",
        "recent results|recent games|club results|对局记录|對局記錄|最近战绩|历史战绩|本群战绩",
        takes=_A_CLUB,
        only_looks=True,
    ),
    "club": Entry(
        "clubs.setting_up.overview",
        "our club|my club|my clubs|club info|俱乐部|俱樂部|我的俱乐部",
        Text(
            "our club, house rules: members, tables and saved rules",
            "俱乐部、群规：成员、牌桌和开桌的默认规则",
        ),
        takes=_A_CLUB,
        said_to_us="club",
        only_looks=True,
    ),
    "club name": Entry(
        "clubs.setting_up.rename",
        "club name|俱乐部改名|俱樂部改名",
        takes=".{1,64}",
        is_chatter="clubs.which_club.is_chatter",
    ),
    "club zone": Entry(
        "clubs.setting_up.zone", "club zone|club time zone|俱乐部时区|俱樂部時區", takes=".{1,64}"
    ),
    "join club": Entry("clubs.members.join", "join club|加入俱乐部|加入俱樂部", takes=_A_CODE),
    "leave club": Entry("clubs.members.leave", "leave club|退出俱乐部|退出俱樂部", takes=_A_CLUB),
    "members": Entry(
        "clubs.members.show",
        "members|club members|成员列表|成員列表|俱乐部成员",
        takes=_A_CLUB,
        said_to_us="成[员員]",
        is_chatter="clubs.which_club.is_chatter",
        only_looks=True,
    ),
    "remove member": _of_a_member("remove member|移出成员|移出成員|移除成员"),
    "bar member": _of_a_member("bar member|ban member|拉黑成员|拉黑成員"),
    "unbar member": _of_a_member("unbar member|unban member|解除拉黑|取消拉黑"),
    "make admin": _of_a_member("make admin|添加管理员|添加管理員|设为管理员"),
    "unmake admin": _of_a_member("unmake admin|撤销管理员|撤銷管理員"),
    "rules": Entry(
        "help.show_rules",
        "rules|规则|規則|玩法|table rules|本桌规则|本桌規則",
        Text("rules, or rules GAME: how it is played", "规则，或 规则 游戏名：看玩法"),
        only_looks=True,
        alone=True,
    ),
    "help": Entry(
        "help.show_help",
        "help|帮助|幫助|怎么玩|怎麼玩|怎么出|怎麼出|怎么打|怎麼打",
        Text("help GAME: its moves and options", "帮助 游戏名：出牌写法和开桌选项"),
        said_to_us="hi|hello|hey|menu|commands|[你您]好|在吗|菜单|命令|指令",
        only_looks=True,
        alone=True,
    ),
    "undo": Entry(
        "offers.no_undo",
        said_to_us="undo|take (?:it |that )?back|悔[棋牌]|撤[回销]|[出打]错了",
        only_looks=True,
    ),
    "unknown": Entry("offers.unknown"),
    "move": Entry("moves.move", is_chatter="which_table.is_chatter", alone=True),
}
