"""`pause`, `resume`, `end`, `clock`, `substitute`, and the votes on them."""

from collections.abc import Callable

from paizhuo.notation.phrases import lines
from paizhuo.refusal import NotNow, Refusal
from paizhuo.table.model import Table
from paizhuo.table.votes import proposing
from paizhuo.table.votes.substitutes import seats_open_to
from paizhuo.text import Text
from paizhuo.times import DAY
from paizhuo_api.chat.commands.lobby import invited_to
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import choose, is_named
from paizhuo_api.chat.reading.new_table import read_clock
from paizhuo_api.chat.reading.running_words import read_pause, read_seat_request
from paizhuo_api.chat.wording import votes
from paizhuo_api.service.clubs.admission import admission
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.inbox import tables_outside
from paizhuo_api.service.tables.substitutes import ask_as

USUAL_PAUSE = DAY

_NOTHING_OPEN = Text("Nothing is being voted on.", "现在没有要表决的提议。")
_NO_SEAT = Text(
    "No table here has a bot’s seat for you. For one elsewhere, type “substitute” and its invite code.",
    "这里没有你能接手的机器人座位。别处的牌桌请发送“替补”和邀请码。",
)


def pause(speaker: Speaker) -> Effect:
    seconds = read_pause(speaker.command.rest) if speaker.command.rest else USUAL_PAUSE
    if seconds is None or not 0 < seconds <= proposing.LONGEST_PAUSE:
        raise Refusal(
            "invalid_field",
            "A pause lasts up to 30 days, as in “pause 3 days”.",
            "最多暂停 30 天，如“暂停 3天”。",
        )
    return propose(speaker, proposing.ProposePause(type="pause", seconds=seconds))


def resume(speaker: Speaker) -> Effect:
    return propose(speaker, proposing.ProposeResume(type="resume"), lambda table: bool(table.paused_until))


def end(speaker: Speaker) -> Effect:
    return propose(speaker, proposing.ProposeEnd(type="end"))


def clock(speaker: Speaker) -> Effect:
    return propose(
        speaker, proposing.ProposeClock(type="clock", clock=read_clock(speaker.command.rest.lstrip("= ")))
    )


def propose(speaker: Speaker, asked: proposing.ByPlayer, prefers: Callable[[Table], bool] = bool) -> Effect:
    chosen = choose(
        speaker.command, speaker.own_tables_here, lambda table: table.status == "playing", prefers
    )
    before, edit = speaker.open(chosen.id)
    try:
        proposing.propose(edit.table, own_seat(before, speaker.id), asked, edit.now)
    except NotNow as refusal:
        if refusal.code != "proposal_open":
            raise
        return _where_it_stands(speaker, before, refusal.text)
    return (
        speaker.tell(before, edit)
        if edit.table.proposal != before.proposal
        else _where_it_stands(speaker, before)
    )


def vote(speaker: Speaker) -> Effect:
    tables = [*speaker.own_tables_here, *_asked_at(speaker)]
    chosen = choose(
        speaker.command,
        tables,
        lambda table: table.open_proposal is not None,
        lambda table: bool(table.proposal and table.players.get(speaker.id) in table.proposal.waiting_for),
        if_none=_NOTHING_OPEN,
    )
    before, edit = speaker.open(chosen.id)
    proposal, sent_at = before.open_proposal, speaker.incoming.sent_at
    if proposal is None:
        return _where_it_stands(speaker, before, _NOTHING_OPEN)
    is_late = sent_at and sent_at.timestamp() < proposal.until - before.clock.turn_seconds
    if is_late or speaker.command.rest not in ("", str(proposal.number)):
        why = Text(
            "That was meant for an earlier proposal, so it was not counted.",
            "那是对上一项提议的表决，没有算数。",
        )
        return _where_it_stands(speaker, before, why)
    sent = proposing.Vote(proposal=str(proposal.number), agree=speaker.command.name == "agree")
    if before.is_asked_by(speaker.id):
        proposing.withdraw_request(edit.table, sent, edit.now)
    else:
        proposing.vote(edit.table, own_seat(before, speaker.id), sent, edit.now)
    return (
        speaker.tell(before, edit) if edit.table.proposal != proposal else _where_it_stands(speaker, before)
    )


def substitute(speaker: Speaker) -> Effect:
    wish = read_seat_request(speaker.command.rest)
    if wish is None:
        raise Refusal("no_such_seat", *_NO_SEAT)
    if wish.code:
        table_id = invited_to(speaker, wish.code)
    else:
        table_id = choose(
            speaker.command,
            _may_ask_at(speaker),
            lambda table: bool(seats_open_to(table, speaker.id)),
            if_none=_NO_SEAT,
        ).id
    before, edit = speaker.open(table_id)
    if not ask_as(speaker.ctx, edit, speaker.player, wish.seat):
        return _where_it_stands(speaker, before)
    if before.club and speaker.is_home_of(before):
        edit.also += admission(speaker.ctx, before.club, speaker.player)
    return speaker.tell(before, edit)


def is_chatter(speaker: Speaker) -> bool:
    """In a room these are everyday words, and count only from someone for whom they could do something."""
    if not speaker.may_be_chatting:
        return False
    name, rest = speaker.command.name, speaker.command.rest
    if name == "substitute":
        wish = read_seat_request(rest)
        return wish is None or not (wish.code or _may_ask_at(speaker))
    tables = speaker.own_tables_here
    if name in ("agree", "disagree"):
        return not any(table.open_proposal for table in (*tables, *_asked_at(speaker)))
    if name == "resume":
        return not any(table.paused_until for table in tables)
    return not tables or (name == "clock" and not rest)


def _asked_at(speaker: Speaker) -> list[Table]:
    tables = tables_outside(speaker.ctx, speaker.id)
    return [table for table in tables if table.is_asked_by(speaker.id) and speaker.reaches(table)]


def _may_ask_at(speaker: Speaker) -> list[Table]:
    """Those whose code the speaker has been shown."""
    known = speaker.room_tables if speaker.room else tables_outside(speaker.ctx, speaker.id)
    return [
        table
        for table in known
        if table.status == "playing" and speaker.id not in table.players and is_named(speaker.command, table)
    ]


def _where_it_stands(speaker: Speaker, table: Table, preface: Text | None = None) -> Effect:
    standing = votes.standing(table, speaker.ctx.now())
    text = (
        lines([preface, *standing]) if preface or standing else Text("That is done already.", "已经办好了。")
    )
    say = speaker.here if speaker.is_home_of(table) else speaker.privately
    return Effect([say(text, table, votes.vote_choices(table))])
