"""Which table a command is about, if any. When that is not clear, the player is asked."""

from collections.abc import Callable, Sequence

from paizhuo.notation.phrases import lines, listed, phrase, spaced
from paizhuo.refusal import Refusal
from paizhuo.table.model import Table
from paizhuo.table.views import waiting_for
from paizhuo.text import Text
from paizhuo_api.chat.commands.speaker import Speaker
from paizhuo_api.chat.reading.command import Command
from paizhuo_api.chat.reading.moves import Fit
from paizhuo_api.chat.reading.tags import long_tag, pinned, tag
from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.chat.wording.notes import Choice

MOST_SHOWN = 20
LONGEST_ECHO = 200

NO_TABLE = Text(
    "You are at no table here. Type “join” to sit down, or “new” to open one.",
    "你在这里还没有入座。发送“加入”入座，或发送“开桌”开一桌。",
)


class Unclear(Refusal):
    """A question, with a button for each answer."""

    def __init__(self, text: Text, choices: Sequence[Choice]) -> None:
        super().__init__("unclear", *text)
        self.choices = choices


def choose(
    command: Command,
    tables: Sequence[Table],
    *preferences: Callable[[Table], bool],
    if_none: Text = NO_TABLE,
    naming: Callable[[Table], str] = long_tag,
) -> Table:
    """Each preference in turn narrows the choice, unless no table meets it."""
    if command.rest and command.name in ("bots", "leave"):
        en, zh = (
            "Name a table by its #number or its game, or leave it out.",
            "请用 #桌号 或游戏名指定牌桌，或者不写。",
        )
        raise Refusal("unknown_table", en, zh)
    tables = [table for table in tables if is_named(command, table)]
    if not tables and command.pin:
        why = phrase(
            "#{tag} is not open to you for that. Type “tables” to see which are.",
            "#{tag} 这桌你现在不能这样操作，发送“牌桌列表”可以查看。",
            tag=command.pin.tag,
        )
        raise Refusal("unknown_table", *why)
    if not tables:
        raise Refusal("no_table", *if_none)
    for prefers in preferences:
        tables = [table for table in tables if prefers(table)] or tables
    if len(tables) > 1:
        raise _which(command, tables[:MOST_SHOWN], naming)
    return tables[0]


def is_named(command: Command, table: Table) -> bool:
    return (command.pin is None or command.pin.names(table)) and command.game_id in (None, table.game_id)


def summary(table: Table, among: Sequence[Table]) -> Text:
    names = seat_names(table)
    who = listed(names[seat] for seat in table.players.values())
    return phrase("{label}: {who}", "{label}：{who}", label=label(table, among), who=who)


def label(table: Table, among: Sequence[Table]) -> Text:
    return spaced([_tag_among(table, among), table.game.name])


def _tag_among(table: Table, among: Sequence[Table]) -> str:
    return tag(table) if [tag(each) for each in among].count(tag(table)) == 1 else long_tag(table)


def _which(command: Command, tables: Sequence[Table], naming: Callable[[Table], str]) -> Unclear:
    example = f"{_tag_among(tables[0], tables)} {command.text[:LONGEST_ECHO]}"
    question = phrase(
        "Which table? Put its number first, as in “{example}”.",
        "是哪一桌？请在前面写上桌号，如“{example}”。",
        example=example,
    )
    choices = [Choice(label(each, tables), spaced([naming(each), command.text])) for each in tables]
    return Unclear(lines([question, *(summary(table, tables) for table in tables)]), choices)


def is_chatter(speaker: Speaker) -> bool:
    """A word such as `pass` is a move only from someone in a game that knows it. No secret goes into this."""
    command = speaker.command
    if speaker.kept.move or command.insisted:
        return False
    if command.pin and command.moves:
        return not speaker.own_tables
    games = {*command.moves, *command.mentions}
    return not any(table.status == "playing" and table.game_id in games for table in speaker.own_tables_here)


def is_only_talk(speaker: Speaker) -> bool:
    """Whether the text at most speaks of a move, at each table that it could be for."""
    command = speaker.command
    if any(table.status == "playing" or speaker.room is None for table in _candidates(speaker)):
        return False
    if any(table.game_id in command.mentions for table in speaker.own_tables_here):
        return True
    return bool(command.text) and not command.moves


def is_in_everyday_words(speaker: Speaker) -> bool:
    moves, tables = speaker.command.moves, _candidates(speaker)
    return bool(moves and tables) and all(moves[table.game_id].is_everyday for table in tables)


def is_table_talk(speaker: Speaker) -> bool:
    """While the room waits for someone else, `出牌！` hurries them and `跑了` says goodbye."""
    if speaker.room is None or speaker.command.insisted or speaker.command.pin:
        return False
    return all(
        _fit(speaker, table) < Fit.WHOLE
        and (seats := waiting_for(table))
        and table.players[speaker.id] not in seats
        for table in _candidates(speaker)
        if table.status == "playing"
    )


def table_for(speaker: Speaker) -> Table:
    """In a room the choice rests on public turns alone."""

    def is_my_turn(table: Table) -> bool:
        seat = table.players[speaker.id]
        return seat in waiting_for(table) if speaker.room else table.taken[seat].question is not None

    def naming(table: Table) -> str:
        return pinned(table, table.players[speaker.id]) if is_my_turn(table) else long_tag(table)

    tables = _candidates(speaker) or speaker.own_tables_here
    return choose(
        speaker.command,
        tables,
        lambda table: table.status == "playing",
        # `play 5p` is for the mahjong table, whoever's turn it is at the card table.
        lambda table: _fit(speaker, table) >= Fit.LOOSE,
        lambda table: _fit(speaker, table) == Fit.WHOLE,
        is_my_turn,
        naming=naming,
    )


def _candidates(speaker: Speaker) -> list[Table]:
    command = speaker.command
    return [
        table
        for table in speaker.own_tables_here
        if is_named(command, table) and (table.game_id in command.moves or not command.text)
    ]


def _fit(speaker: Speaker, table: Table) -> Fit:
    typed = speaker.command.moves.get(table.game_id)
    return typed.fit if typed else Fit.VERB_ONLY
