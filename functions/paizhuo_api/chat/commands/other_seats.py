"""What is done to someone else's seat: `swap A B`, `kick` and `nudge`."""

from paizhuo.notation.phrases import listed, phrase
from paizhuo.refusal import Refusal
from paizhuo.table import hosting, nudges
from paizhuo.table.model import Table
from paizhuo.table.views import nudged, waiting_for
from paizhuo.table.votes import proposing
from paizhuo.text import Text
from paizhuo_api.chat.commands.looking import show_table
from paizhuo_api.chat.commands.seats import one_named, seats_named
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.votes import propose
from paizhuo_api.chat.commands.which_table import choose
from paizhuo_api.chat.reading.running_words import pairs_in
from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.service.tables.access import own_seat


def swap(speaker: Speaker) -> Effect:
    rest = speaker.command.rest
    chosen = choose(
        speaker.command,
        speaker.own_tables_here,
        lambda table: table.status == "waiting",
        lambda table: _pair_named(rest, table) is not None,
    )
    before, edit = speaker.open(chosen.id)
    if (pair := _pair_named(rest, before)) is None:
        en, zh = "Name two seats or people, as in “swap 2 3”.", "请写两个座位号或人名，如“换座 2 3”。"
        raise Refusal("no_such_seat", en, zh)
    hosting.swap_seats(edit.table, own_seat(before, speaker.id), *pair, edit.now)
    if edit.table.chat:
        edit.table.chat.any_seat = {}
    return _told(speaker, speaker.tell(before, edit))


def kick(speaker: Speaker) -> Effect:
    if not (target := _target(speaker)):
        raise Refusal(
            "no_such_seat", "Name a person or a seat, as in “kick 3”.", "请写人名或座位号，如“踢 3号”。"
        )
    chosen = choose(speaker.command, speaker.own_tables_here, lambda table: bool(seats_named(target, table)))
    before, edit = speaker.open(chosen.id)
    seat = one_named(target, before)
    if before.status != "waiting":
        return propose(
            speaker, proposing.ProposeRemoval(type="remove", seat=seat), lambda each: each.id == before.id
        )
    hosting.remove(edit.table, own_seat(before, speaker.id), seat, edit.now)
    return _told(speaker, speaker.tell(before, edit))


def nudge(speaker: Speaker) -> Effect:
    """The answer calls nobody by a mention, which would ring in their quiet hours and at every repeat."""
    target = _target(speaker)
    chosen = choose(
        speaker.command,
        speaker.own_tables_here,
        lambda table: table.status == "playing" and not table.paused_until,
        lambda table: bool(target and seats_named(target, table)),
        lambda table: table.players[speaker.id] not in waiting_for(table),
    )
    before, edit = speaker.open(chosen.id)
    own = own_seat(before, speaker.id)
    nudges.nudge(edit.table, own, one_named(target, before) if target else None, edit.now)
    seats = nudged(edit.table, None)
    who = listed(seat_names(before)[seat] for seat in seats)
    if not seats:
        answer = Text(
            "Anyone who has yet to answer will be nudged, once.", "还没回复的人会收到提醒，每一步只催一次。"
        )
    elif seats == nudged(before, None):
        answer = phrase("{who} has been nudged for this turn already.", "这一步已经催过 {who} 了。", who=who)
    else:
        answer = phrase(
            "{who} is nudged, though never in their quiet hours.",
            "已催 {who}；免打扰时段会等结束后再提醒。",
            who=who,
        )
    say = speaker.here if speaker.is_home_of(before) else speaker.privately
    return _with(speaker.tell(before, edit), Effect([say(answer, before)]))


def is_chatter(speaker: Speaker) -> bool:
    """`踢球` and `催稿` name nobody at the sender's table."""
    if not speaker.may_be_chatting:
        return False
    name, target, tables = speaker.command.name, _target(speaker), speaker.own_tables_here
    if name == "swap":
        return not any(table.status == "waiting" and _pair_named(target, table) for table in tables)
    if name == "nudge" and not target:
        return not any(table.status == "playing" for table in tables)
    return not any(seats_named(target, table) for table in tables)


def _target(speaker: Speaker) -> str:
    return speaker.command.rest.strip(" @")


def _pair_named(typed: str, table: Table) -> tuple[int, int] | None:
    for names in pairs_in(typed):
        one, other = (seats_named(name, table) for name in names)
        if len(one) == len(other) == 1:
            return one[0], other[0]
    return None


def _told(speaker: Speaker, effect: Effect) -> Effect:
    """Moving only bots or empty seats makes no news, so the lobby is shown instead."""
    return (
        effect if effect.notes or not effect.edit else _with(effect, show_table(speaker, effect.edit.table))
    )


def _with(effect: Effect, answer: Effect) -> Effect:
    """A reader who has a note already gets no second."""
    readers = [note.to for note in effect.notes]
    return effect._replace(notes=[*(note for note in answer.notes if note.to not in readers), *effect.notes])
