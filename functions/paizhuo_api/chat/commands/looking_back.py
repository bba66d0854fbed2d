"""`last trick` and `last deal`, which tell only what a spectator saw, and a seat's own `history`."""

from collections.abc import Callable

from paizhuo.games import load_notation
from paizhuo.notation.phrases import lines, phrase
from paizhuo.table.events import moves_for
from paizhuo.table.model import Table
from paizhuo.table.record import deals_finished
from paizhuo.text import Text
from paizhuo_api.chat.commands.looking import NONE_HERE, visible_tables
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import choose, is_named
from paizhuo_api.chat.wording import public
from paizhuo_api.chat.wording.done_for_you import with_reasons
from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.chat.wording.rounds import rounds_of
from paizhuo_api.service.tables.history import deal_reader


def last_trick(speaker: Speaker) -> Effect:
    table = table_meant(speaker, lambda table: table.deal.number > 0)
    if table.status == "waiting":
        return shown(speaker, table, Text("Play has not started yet.", "还没有开局。"))
    rounds = rounds_of(table)
    if not rounds.last and table.deal.number > 1:
        rounds_before = rounds_of(table, deal_reader(speaker.ctx, table)(table.deal.number - 1))
        heading = Text("The end of the last deal:", "上一局的最后一轮：")
        return shown(speaker, table, heading, *public.event_lines(table, table, rounds_before.last))
    if not rounds.last:
        none = Text("This deal’s first round is not over yet.", "这一局的第一轮还没打完。")
        return shown(speaker, table, none, *public.event_lines(table, table, rounds.open))
    since = public.event_lines(table, table, rounds.after(rounds.last[-1]["seq"]))
    return shown(
        speaker,
        table,
        phrase("{last}:", "{last}：", last=load_notation(table.game_id).round.last),
        *public.event_lines(table, table, rounds.last),
        *([Text("Since then:", "之后："), *since] if since else []),
    )


def last_deal(speaker: Speaker) -> Effect:
    table = table_meant(speaker, lambda table: table.last_result is not None)
    if table.last_result is None:
        return shown(speaker, table, Text("No deal has been scored yet.", "还没有打完的一局。"))
    return shown(
        speaker,
        table,
        phrase("Deal {deal}:", "第 {deal} 局：", deal=deals_finished(table)),
        load_notation(table.game_id).result(table.game_options, table.last_result, seat_names(table)),
        None if table.live else public.ending(table),
    )


def done_for_you(speaker: Speaker) -> Effect:
    table = choose(speaker.command, speaker.own_tables_here)
    moves = moves_for(table.deal, table.players[speaker.id])
    told = [Text("Done for you in this deal:", "这一局替你做了："), with_reasons(table.game_id, moves)]
    none = Text("No move has been made for you in this deal.", "这一局还没有替你出过牌。")
    return Effect([speaker.privately(lines(told) if moves else none, table)])


def is_chatter(speaker: Speaker) -> bool:
    """In a room that has had no table, 上一局 is about some other game."""
    return speaker.may_be_chatting and not (visible_tables(speaker) or speaker.finished_tables_here)


def table_meant(speaker: Speaker, has_answer: Callable[[Table], bool]) -> Table:
    """One in play if it has an answer, and otherwise the last to have ended."""
    tables = [each for each in visible_tables(speaker) if is_named(speaker.command, each)]
    if not any(table.live and has_answer(table) for table in tables):
        ended = [each for each in (*tables, *speaker.finished_tables_here) if has_answer(each)]
        if named := [each for each in ended if is_named(speaker.command, each)]:
            return max(named, key=lambda table: table.ended_at or 0)
    return choose(
        speaker.command,
        tables,
        lambda table: table.live,
        has_answer,
        lambda table: speaker.id in table.players,
        if_none=NONE_HERE,
    )


def shown(speaker: Speaker, table: Table, *parts: Text | None) -> Effect:
    """A table is shown in its own room, and otherwise in private."""
    say = speaker.here if speaker.is_home_of(table) else speaker.privately
    return Effect([say(lines(parts), table)])
