"""`help` and `rules`."""

from paizhuo.games import GAME_IDS, load_game, load_notation
from paizhuo.notation.phrases import lines, listed, phrase, spaced
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo.typed_rules import presets_help
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear, is_named
from paizhuo_api.chat.reading.command import Command
from paizhuo_api.chat.reading.new_table import read_table
from paizhuo_api.chat.reading.registry import COMMANDS
from paizhuo_api.chat.wording import house_rules
from paizhuo_api.chat.wording.notes import Choice

_LAST_LINE = Text(
    "With several tables, put a table’s #number first. 也可以用中文：发送“帮助”。",
    "有好几桌时，在命令前写上 #桌号。For English, type “help”.",
)
_CLOCK_HELP = Text(
    "clock=10m sets the time for a turn, which is otherwise a day. “easy” starts everyone on quick play.",
    "“限时10分钟”设置每步的时间，默认一天。加上“省心”，没什么可想的牌就由机器人替大家出，快得多。",
)
_BOTS_HELP = Text(
    "“expert” makes the bots stronger, and “no hints” turns hints off.",
    "加上“高手”，机器人会更强；加上“无提示”，这桌就不能要提示。",
)
_NO_SUCH_GAME = Text("I know no such game.", "这里没有这个游戏。")
_VERBS = {"new": Text("new", "开桌"), "rules": Text("rules", "规则"), "challenge": Text("challenge", "挑战")}


def show_help(speaker: Speaker) -> Effect:
    if game_id := speaker.command.game_id:
        options = [presets_help(game_id), load_notation(game_id).options_help]
        text = lines([load_game(game_id).name, _moves_help(game_id), *options, _CLOCK_HELP, _BOTS_HELP])
        return Effect([speaker.here(text)])
    described = lines([*(entry.help for entry in COMMANDS.values()), _LAST_LINE])
    commands = phrase(*described, games=listed(map(_typed_name, GAME_IDS)))
    if game_id := _game_in_hand(speaker):
        return Effect([speaker.here(lines([commands, _moves_help(game_id)]))])
    return Effect([speaker.here(commands, choices=_game_choices(_VERBS["new"]))])


def show_rules(speaker: Speaker) -> Effect:
    """The game's rules, after those in which the table here differs. Or what some options mean."""
    command = speaker.command
    if command.game_id and command.rest:
        asked = read_table(command.game_id, command.rest).options
        options = load_game(command.game_id).read_options(asked)
        return Effect(
            [speaker.here(house_rules.explained(options, asked) or load_notation(command.game_id).rules)]
        )
    game_id = command.game_id or (None if command.rest else _game_in_hand(speaker))
    if game_id is None:
        raise which_game(command)
    tables = _tables_in_hand(speaker)
    tables = [table for table in tables if speaker.id in table.players] or tables
    return Effect([speaker.here(lines([*house_rules.at_tables(tables), load_notation(game_id).rules]))])


def which_game(command: Command) -> Unclear:
    choices = _game_choices(_VERBS[command.name])
    ways = listed(phrase("“{command}”", "“{command}”", command=choice.command) for choice in choices)
    question = phrase("Which game? Type one of {ways}.", "哪个游戏？请发送{ways}中的一个。", ways=ways)
    return Unclear(lines([_NO_SUCH_GAME if command.rest else None, question]), choices)


def _moves_help(game_id: str) -> Text:
    notation = load_notation(game_id)
    if notation.secret_moves is None:
        return notation.moves_help
    en, zh = "Send these to me in private: {moves}.", "这些请私聊发给我：{moves}。"
    return lines([notation.moves_help, phrase(en, zh, moves=notation.secret_moves)])


def _game_in_hand(speaker: Speaker) -> str | None:
    """The game of the tables in this chat, if they are all of one."""
    games = {table.game_id for table in _tables_in_hand(speaker)}
    return games.pop() if len(games) == 1 else None


def _tables_in_hand(speaker: Speaker) -> list[Table]:
    tables = speaker.room_tables if speaker.room else speaker.own_tables
    return [table for table in tables if table.live and is_named(speaker.command, table)]


def _game_choices(verb: Text) -> list[Choice]:
    return [Choice(load_game(each).name, spaced([verb, _typed_name(each)])) for each in GAME_IDS]


def _typed_name(game_id: str) -> Text:
    return Text(game_id, load_game(game_id).name.zh)
