"""Every command: its words, what may follow them, what answers it and its line of help."""

from typing import NamedTuple

from paizhuo.text import Text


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
    is_chatter: str | None = None
    """A function in `chat.commands` that says from whom these words are no command. It must not write."""
    only_looks: bool = False
    """It changes nothing, so it may be put as a question."""
    private: bool = False
    """Its refusals go to the sender alone."""
    alone: bool = False
    """It is of use to one player against bots, and so the terminal has it."""


COMMANDS = {
    "new": Entry(
        "lobby.new",
        "new|开桌|開桌|开一桌|開一桌|开个桌",
        Text("new GAME: open a table ({games}, friends)", "开桌 游戏名：开一桌（{games}、找朋友）"),
    ),
    "join": Entry("lobby.join", "join|加入|我加入|入座|上桌", Text("join: sit down", "加入：入座")),
    "bots": Entry(
        "lobby.bots",
        "bots|补位|補位|加机器人|补机器人",
        Text("bots: fill the empty seats", "补位：机器人坐满空位"),
    ),
    "leave": Entry(
        "lobby.leave",
        "leave|离开|離開|离桌|離桌|离座|離座|退出",
        Text(
            "leave: give up your seat for good. To step away, use autoplay",
            "离开：让出座位，不能再回来；暂时走开请用托管",
        ),
        alone=True,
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
        only_looks=True,
        private=True,
        alone=True,
    ),
    "hint": Entry(
        "looking.hint",
        "hint|提示",
        Text("hint: a move, sent in private", "提示：私聊给你支一招"),
        only_looks=True,
        private=True,
        alone=True,
    ),
    "table": Entry(
        "looking.table",
        "table|牌桌|桌面|局面",
        Text("table: where things stand", "牌桌：看当前局面"),
        only_looks=True,
        alone=True,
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
        Text("autoplay, orders: have moves made for you", "托管、设置：让系统替你操作"),
        private=True,
        alone=True,
    ),
    "rules": Entry(
        "help.show_rules",
        "rules|规则|規則|玩法",
        Text("rules GAME: how it is played", "规则 游戏名：看玩法"),
        only_looks=True,
        alone=True,
    ),
    "help": Entry(
        "help.show_help",
        "help|帮助|幫助|怎么玩|怎麼玩|怎么出|怎麼出|怎么打|怎麼打",
        Text("help GAME: its moves and options", "帮助 游戏名：出牌写法和开桌选项"),
        only_looks=True,
        alone=True,
    ),
    "move": Entry("moves.move", is_chatter="which_table.is_chatter", alone=True),
}
