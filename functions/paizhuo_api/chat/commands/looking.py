"""`hand`, `hint`, `table` and `tables`. The first two send nothing to a room, wherever they are typed."""

from paizhuo.notation.phrases import joined, lines, phrase, spaced
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import MOST_SHOWN, choose, is_named, label, summary
from paizhuo_api.chat.reading.tags import long_tag
from paizhuo_api.chat.rooms import mode_at
from paizhuo_api.chat.wording import private, public, rounds, votes
from paizhuo_api.chat.wording.notes import Choice

NONE_HERE = Text("There is no table here. Type “new” to open one.", "这里还没有牌桌，发送“开桌”可以开一桌。")


def hand(speaker: Speaker) -> Effect:
    table = own_table(speaker)
    if table.status == "waiting":
        return Effect([speaker.privately(public.lobby(table), table)])
    seat = table.players[speaker.id]
    unheard = rounds.unheard(mode_at(speaker.ctx, speaker.app_id, table), table, seat)
    text = lines([*public.event_lines(table, table, unheard), private.hand_and_prompt(table, seat)])
    return Effect([speaker.privately(text, table, private.prompt_choices(table, seat))])


def hint(speaker: Speaker) -> Effect:
    table = speaker.opened = own_table(speaker)
    seat = table.players[speaker.id]
    if table.hints and table.status == "playing" and not table.taken[seat].question:
        text = lines([public.NOT_YOUR_TURN, public.whose_turn(table)])
        return Effect([speaker.privately(text, table)])
    answer = speaker.hint(table, seat)
    move = phrase("Hint: {move}", "提示：{move}", move=private.answer_writer(table, seat)(answer.action))
    text = lines([move, answer.why])
    return Effect([speaker.privately(text, table, private.move_choices(table, seat, [answer.action]))])


def table(speaker: Speaker) -> Effect:
    chosen = choose(
        speaker.command,
        visible_tables(speaker),
        lambda table: table.live,
        lambda table: speaker.id in table.players,
        lambda table: table.status == "playing",
        if_none=NONE_HERE,
    )
    return show_table(speaker, speaker.open(chosen.id)[0])


def show_table(speaker: Speaker, table: Table) -> Effect:
    """A table is shown in its own room, and otherwise in private."""
    if table.status == "waiting":
        text = lines([public.settings(table), public.lobby(table)])
    elif table.live:
        open_now = votes.standing(table, speaker.ctx.now())
        text = lines([public.settings(table), public.position(table), public.whose_turn(table), *open_now])
    else:
        text = public.ending(table)
    if speaker.is_home_of(table):
        return Effect([speaker.here(text, table, votes.vote_choices(table) or public.table_choices(table))])
    choices = public.command_choices(table, public.HAND) if table.status == "playing" else []
    return Effect([speaker.privately(text, table, [*votes.vote_choices(table), *choices])])


def tables(speaker: Speaker) -> Effect:
    """A room's own tables, or in private all of the player's."""
    found = speaker.room_tables if speaker.room else speaker.own_tables
    found = [table for table in found if table.live and is_named(speaker.command, table)]
    if not found:
        return Effect([speaker.here(NONE_HERE)])
    listed = sorted(found, key=lambda table: not _is_known_turn(speaker, table))[:MOST_SHOWN]
    rows = [joined([summary(table, found), _state(speaker, table)], " · ", " · ") for table in listed]
    if more := len(found) - len(listed):
        rows.append(phrase("… and {more} more", "……还有 {more} 桌", more=more))
    choices = [Choice(label(each, found), spaced([long_tag(each), public.TABLE])) for each in listed]
    return Effect([speaker.here(lines(rows), choices=choices)])


def own_table(speaker: Speaker) -> Table:
    here = {table.id for table in speaker.own_tables_here}
    return choose(
        speaker.command,
        speaker.own_tables,
        lambda table: table.id in here,
        lambda table: table.status == "playing",
        lambda table: table.taken[table.players[speaker.id]].question is not None,
    )


def visible_tables(speaker: Speaker) -> list[Table]:
    return list({table.id: table for table in (*speaker.room_tables, *speaker.own_tables_here)}.values())


def _is_known_turn(speaker: Speaker, table: Table) -> bool:
    if table.paused_until:
        return False
    return speaker.room is None and table.taken[table.players[speaker.id]].question is not None


def _state(speaker: Speaker, table: Table) -> Text | None:
    if table.status == "waiting":
        return phrase(
            "{taken}/{size} seated", "已入座 {taken}/{size}", taken=len(table.taken), size=len(table.seats)
        )
    return Text("your turn", "轮到你") if _is_known_turn(speaker, table) else public.whose_turn(table)
