"""`block`, `unblock`, `blocks` and `report`. Wherever they are typed, the answer is private."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from paizhuo.notation.phrases import lines, listed, phrase, spaced
from paizhuo.notation.spelling import quoted
from paizhuo.refusal import Refusal
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.commands.clubs.which_club import HANDLE, even
from paizhuo_api.chat.commands.speaker import MOST_RECALLED, Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear, is_named
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.accounts.apps import app_caller
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import names_of
from paizhuo_api.service.moderation import blocking, reporting
from paizhuo_api.service.tables.inbox import last_finished
from paizhuo_api.service.talk.hearing import ear_of
from paizhuo_api.service.talk.items import Message, message_key
from paizhuo_api.service.talk.reading import text_of

MOST_OFFERED = 10

_BLOCK, _UNBLOCK = Text("block", "拉黑"), Text("unblock", "移出黑名单")
_REPORT, _REPORT_MESSAGE = Text("report", "举报"), Text("report message", "举报消息")
_NOBODY_MET = Text("Nobody else has been at your tables lately.", "最近没有别人和你同桌。")
_NOBODY_BLOCKED = Text("You have blocked nobody.", "你的黑名单是空的。")


class _Named(NamedTuple):
    id: str
    name: Text
    note: str
    """What was typed after the name."""


def block(speaker: Speaker) -> Effect:
    other = _one_named(speaker, _people_at(speaker, _tables(speaker)), _BLOCK, _NOBODY_MET)
    made = blocking.block(speaker.ctx, _caller(speaker), other.id)
    text = phrase(
        "{who} is blocked, and is not told. Quick match will not seat you together. "
        "To hide their talk too, type “mute” and the name.",
        "已拉黑 {who}，对方不会知道。快速匹配不会再让你们同桌。不想看到对方的发言，请发送“静音”加名字。",
        who=other.name,
    )
    left = Text("You have left the table at which you were both waiting.", "你已离开和对方一起等人的牌桌。")
    undo = Choice(Text("Unblock", "移出黑名单"), _command(_UNBLOCK, other.id))
    return Effect([speaker.privately(lines([text, left if made["left"] else None]), choices=[undo])])


def unblock(speaker: Speaker) -> Effect:
    other = _one_named(speaker, _blocked(speaker), _UNBLOCK, _NOBODY_BLOCKED)
    blocking.unblock(speaker.ctx, speaker.id, other.id)
    return Effect(
        [speaker.privately(phrase("{who} is unblocked.", "已把 {who} 移出黑名单。", who=other.name))]
    )


def show_blocks(speaker: Speaker) -> Effect:
    names = list(map(called, _blocked(speaker).values()))
    rows = (listed(names[start : start + MOST_OFFERED]) for start in range(0, len(names), MOST_OFFERED))
    how = Text("To undo one, type “unblock” and the name.", "发送“移出黑名单”加名字可以解除。")
    text = lines([Text("You have blocked:", "你的黑名单："), *rows, how]) if names else _NOBODY_BLOCKED
    return Effect([speaker.privately(text)])


def report_name(speaker: Speaker) -> Effect:
    tables = _tables(speaker)
    other = _one_named(speaker, _people_at(speaker, tables), _REPORT, _NOBODY_MET, takes_note=True)
    table = next(each for each in tables if other.id in each.players)
    _file(speaker, other, table.id, None)
    text = phrase(
        "The name {who} has been reported to whoever runs this server.",
        "已向管理员举报名字 {who}。",
        who=other.name,
    )
    said = Choice(
        Text("Report their last message", "举报对方最近的发言"), _command(_REPORT_MESSAGE, other.id)
    )
    has_spoken = other.id in _last_said(speaker, tables)
    return _reported(speaker, other, text, [said] * has_spoken)


def report_message(speaker: Speaker) -> Effect:
    latest = _last_said(speaker, _tables(speaker))
    nothing = Text("Nobody has said anything at your tables lately.", "最近没有人在你的牌桌上发言。")
    other = _one_named(speaker, names_of(speaker.ctx, latest), _REPORT_MESSAGE, nothing, takes_note=True)
    message = latest[other.id]
    _file(speaker, other, message.table_id, message.seq)
    said = Text(*(" ".join(quoted(each).split()) for each in text_of(message.words)))
    en, zh = (
        "“{said}” from {who} has been reported to whoever runs this server.",
        "已向管理员举报 {who} 的发言“{said}”。",
    )
    return _reported(speaker, other, phrase(en, zh, who=other.name, said=said), [])


def is_chatter(speaker: Speaker) -> bool:
    """Friends say 拉黑你 in jest, and a group's other bots have a /report too."""
    return not (speaker.command.insisted and (_tables(speaker) or _blocked(speaker)))


def _file(speaker: Speaker, other: _Named, table_id: str, seq: int | None) -> None:
    note = other.note[: reporting.LONGEST_NOTE]
    asked = reporting.NewReport(player=other.id, table=table_id, message=seq, note=note)
    reporting.report(speaker.ctx, _caller(speaker), asked)


def _reported(speaker: Speaker, other: _Named, text: Text, choices: Sequence[Choice]) -> Effect:
    told = Text("They are not told.", "对方不会知道。")
    also_block = Choice(Text("Block them too", "同时拉黑"), _command(_BLOCK, other.id))
    return Effect([speaker.privately(lines([text, told]), choices=[*choices, also_block])])


def _caller(speaker: Speaker) -> Caller:
    return app_caller(speaker.app_id, speaker.incoming.user.id)


def _tables(speaker: Speaker) -> list[Table]:
    tables = [*speaker.own_tables, *last_finished(speaker.ctx, speaker.id, MOST_RECALLED)]
    return [table for table in tables if is_named(speaker.command, table)]


def _people_at(speaker: Speaker, tables: Sequence[Table]) -> dict[str, str]:
    """By id, each under their name at the latest table."""
    people: dict[str, str] = {}
    for person in (seat.person for table in tables for seat in table.taken.values()):
        if person and person.id != speaker.id:
            people.setdefault(person.id, person.name)
    return people


def _last_said(speaker: Speaker, tables: Sequence[Table]) -> dict[str, Message]:
    """By author, also of one who is muted or blocked by now."""
    keys = []
    for ear in (ear_of(speaker.ctx, table, speaker.id) for table in tables if not table.challenge):
        for author_id, author in ear.talk.talkers.items():
            seqs = [*author.latest_phrases, *(author.latest_words if ear.takes_words else ())]
            keys += [message_key(ear.table.id, max(seqs))] if seqs and author_id != speaker.id else []
    messages = sorted(Message.find_many(speaker.ctx, keys), key=lambda message: message.at)
    return {message.player_id: message for message in messages}


def _blocked(speaker: Speaker) -> dict[str, str]:
    page = blocking.list_blocks(speaker.ctx, speaker.id, None)
    entries = page["blocks"]
    while page["next"]:
        page = blocking.list_blocks(speaker.ctx, speaker.id, page["next"])
        entries += page["blocks"]
    return {each["player"]: each["name"] for each in entries}


def _command(verb: Text, player_id: str) -> Text:
    """With a slash, so that it counts in a room too."""
    return Text(*(f"/{word} {player_id[:HANDLE]}" for word in verb))


def _one_named(
    speaker: Speaker, people: Mapping[str, str], verb: Text, if_nobody: Text, *, takes_note: bool = False
) -> _Named:
    """Only a whole name or a handle acts at once. For anything else the likeliest are offered."""
    if not people:
        raise Refusal("unknown_player", *if_nobody)
    words = speaker.command.rest.removeprefix("@").split()
    whole, note = list[str](), ""
    for length in range(len(words), 0, -1) if takes_note else [len(words)]:
        typed = even(" ".join(words[:length]))
        whole = [who for who in people if typed == who[:HANDLE]] or [
            who for who, name in people.items() if typed in map(even, (name, *called(name)))
        ]
        if whole:
            note = " ".join(words[length:])
            break
    if len(whole) == 1:
        return _Named(whole[0], called(people[whole[0]]), note)
    likely = (
        whole or [who for who, name in people.items() if words and even(words[0]) in even(name)] or [*people]
    )
    choices = [Choice(called(people[who]), _command(verb, who)) for who in likely[:MOST_OFFERED]]
    ways = (spaced([choice.label, "→", choice.command]) for choice in choices)
    raise Unclear(lines([Text("Whom do you mean?", "你指的是哪一位？"), *ways]), choices)
