"""`say`, `talk`, `mute` and `talk freely`. Wherever they are typed, they send nothing to a room."""

from collections.abc import Sequence

from paizhuo.notation.phrases import phrase
from paizhuo.refusal import NotYours, Refusal
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo.times import HOUR
from paizhuo_api.chat.commands.seats import seats_named
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear, choose
from paizhuo_api.chat.wording import talk as wording
from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.paging import A_PAGE
from paizhuo_api.service.talk.edits import TalkEdit, check_text
from paizhuo_api.service.talk.hearing import is_among_strangers
from paizhuo_api.service.talk.items import Words
from paizhuo_api.service.talk.phrases import PHRASES
from paizhuo_api.service.talk.reading import authors_of, heard_after

MOST_SHOWN = 10
LINGERS = HOUR
"""For this long after its end, a table may still be the one that is meant."""

_NO_TABLE = Text(
    "You are at no table here, so there is nobody to talk to.", "你在这里没有入座，没有同桌可以聊天。"
)
_AMONG_FRIENDS = Text(
    "This is no table of strangers, so it can always talk freely. “mute NAME” stops a player’s messages.",
    "这桌不是随机匹配的，一直可以自由聊天。不想看某人的发言，发送“静音 名字”。",
)
_PHRASE_IDS = {said: name for name, text in PHRASES.items() for said in text}


def say(speaker: Speaker) -> Effect:
    edit, typed = _edit(speaker), speaker.command.rest
    if not typed:
        return _reply(speaker, edit, wording.terms(edit.ear), wording.phrase_choices(edit.ear))
    words = Words(phrase=_PHRASE_IDS[typed]) if typed in _PHRASE_IDS else Words(text=check_text(typed))
    try:
        message = edit.say(words, new_id())
    except NotYours:
        en, zh = "That was not sent.\n{terms}", "这句没有发出去。\n{terms}"
        raise Unclear(
            phrase(en, zh, terms=wording.terms(edit.ear)), wording.phrase_choices(edit.ear)
        ) from None
    return _reply(speaker, edit, wording.sent(message))


def show(speaker: Speaker) -> Effect:
    edit = _edit(speaker)
    heard, cursor = heard_after(speaker.ctx, edit.ear, max(edit.ear.talk.last - A_PAGE, 0))
    latest = heard[-max(edit.ear.unread, MOST_SHOWN) :]
    text = wording.conversation(edit.ear, latest, authors_of(speaker.ctx, edit.ear.table, latest))
    edit.mark_read(cursor)
    return _reply(speaker, edit, text, wording.phrase_choices(edit.ear))


def agree(speaker: Speaker) -> Effect:
    edit = _edit(speaker)
    edit.agree(speaker.command.name == "talk freely")
    is_in_question = is_among_strangers(edit.ear.table, edit.ear.talk)
    return _reply(speaker, edit, wording.terms(edit.ear) if is_in_question else _AMONG_FRIENDS)


def mute(speaker: Speaker) -> Effect:
    edit = _edit(speaker, [table for table in _tables(speaker) if _others_named(speaker, table)])
    table = edit.ear.table
    named, names = _others_named(speaker, table), seat_names(table)
    if len(named) != 1:
        raise Refusal(
            "unknown_player",
            f"Name one other player at this table, or their seat’s number, as in “{speaker.command.name} 2”.",
            "请写上这桌另一位玩家的名字或座位号，如“静音 2号”、“取消静音 2号”。",
        )
    [(player_id, seat)] = named.items()
    if speaker.command.name == "mute":
        edit.mute(player_id)
        en = "You will get no talk from {who} at this table. They are not told. “unmute {seat}” undoes it."
        zh = "这桌不再给你看 {who} 的发言，对方不会知道。发送“取消静音 {seat}号”可以恢复。"
    else:
        edit.unmute(player_id)
        en, zh = "{who} is no longer muted.", "已取消静音 {who}。"
    return _reply(speaker, edit, phrase(en, zh, who=names[seat], seat=seat + 1))


def is_chatter(speaker: Speaker) -> bool:
    """A room's words are never talk without a slash or our name. And other bots have a /mute too."""
    return not (speaker.command.insisted and (speaker.command.name == "say" or _tables(speaker)))


def _edit(speaker: Speaker, likeliest: Sequence[Table] = ()) -> TalkEdit:
    """Words must not reach the wrong people, so among tables that have any the player is asked."""
    table = speaker.opened = choose(
        speaker.command,
        _tables(speaker),
        lambda table: table in likeliest,
        lambda table: not table.challenge,
        lambda table: len(table.players) > 1,
        if_none=_NO_TABLE,
    )
    return TalkEdit(speaker.ctx, table, speaker.player)


def _tables(speaker: Speaker) -> list[Table]:
    live, ended = speaker.own_tables_here, speaker.finished_tables_here
    if speaker.command.pin:
        return [*live, *ended]
    lately = [table for table in ended if speaker.ctx.now() < (table.ended_at or 0) + LINGERS]
    return [*live, *lately] or ended[:1]


def _others_named(speaker: Speaker, table: Table) -> dict[str, int]:
    seats = seats_named(speaker.command.rest.lstrip("@"), table)
    return {who: seat for who, seat in table.players.items() if seat in seats and who != speaker.id}


def _reply(speaker: Speaker, edit: TalkEdit, text: Text, choices: Sequence[Choice] = ()) -> Effect:
    """The reply is kept with a check on its sender, which is the one that the edit needs."""
    return Effect([speaker.privately(text, edit.ear.table, choices)], also=edit.writes())
