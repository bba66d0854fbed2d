"""A typed move. From a room only a public one is played, and every other gets the same public answer."""

from paizhuo.game import Json
from paizhuo.games import load_notation
from paizhuo.notation.phrases import lines, phrase
from paizhuo.notation.picking import Ambiguous
from paizhuo.refusal import NotNow, Refusal
from paizhuo.table import answers
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.commands.offers import STILL_YOURS, meaning, not_understood, offer
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import (
    Unclear,
    is_in_everyday_words,
    is_only_talk,
    is_table_talk,
    table_for,
)
from paizhuo_api.chat.delivery.kept_replies import BoundMove
from paizhuo_api.chat.reading.command import Command
from paizhuo_api.chat.reading.moves import Fit, read_moves
from paizhuo_api.chat.wording import private, public
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.notes import Note
from paizhuo_api.service.errors import TooFast, TryLater
from paizhuo_api.service.tables.access import own_seat

_SECRET = Text(
    "That was not played, as others could read it. Send it here instead.",
    "群里别人看得到，所以这一步没有执行。请在这里私聊发送。",
)
_TOO_LATE = Text(
    "That was meant for an earlier turn, so it was not played.", "这条消息对应的那一步已经过去了，没有执行。"
)


def move(speaker: Speaker) -> Effect:
    table, bound = None, speaker.kept.move
    if bound is None and is_only_talk(speaker):
        return _answer_talk(speaker)
    if bound is None and is_table_talk(speaker):
        return Effect([])  # It is kept like any reply, lest it come again when it is the sender's turn.
    try:
        table_id = bound.table_id if bound else table_for(speaker).id
        table, edit = speaker.open(table_id)
        seat = own_seat(table, speaker.id)
        if bound is None:
            bound = BoundMove(table.id, str(table.taken[seat].asked), dict(_action(speaker, table, seat)))
            speaker.kept.bind(speaker.ctx, bound)
        if table.live and not (table.taken[seat].question and bound.decision == str(table.taken[seat].asked)):
            raise NotNow("decision_over", *_TOO_LATE)
        answers.answer(
            edit.table, seat, answers.Answer(decision=bound.decision, action=bound.action), edit.now
        )
    except TryLater:
        raise
    except Refusal as refusal:
        return _refused(speaker, table, refusal)
    asked = table.taken[seat].question
    # A secret answer may close its round and still leave nothing to tell, as a pass on a discard does.
    if edit.table.cursor > table.cursor and not (asked and asked.secret):
        return speaker.tell(table, edit)
    written = private.answer_writer(table, seat)(bound.action)
    return speaker.tell(table, edit, phrase("Noted: {move}", "已记下：{move}", move=written))


def send_it_privately(speaker: Speaker) -> Note:
    en, zh = (
        "{who}, that does not count here: send it to me privately.",
        "{who}，这在群里不算数，请私聊发给我。",
    )
    return speaker.here(phrase(en, zh, who=called(speaker.player.name)))


def _answer_talk(speaker: Speaker) -> Effect:
    asked = offer(speaker)
    if speaker.room and not speaker.command.insisted:
        return Effect([asked] if asked else [])
    # One or the other is always sent, so both fall back alike: which it is depends on a hand.
    answer = (asked or not_understood(speaker))._replace(fallback_room=speaker.room)
    return Effect([*_not_played(speaker), answer])


def _refused(speaker: Speaker, table: Table | None, refusal: Refusal) -> Effect:
    """Everyday words may have been chatter after all, so of them a room hears nothing."""
    command = speaker.command
    if speaker.room is None or command.insisted or not is_in_everyday_words(speaker):
        return Effect([*_not_played(speaker), _why_not(speaker, table, refusal)])
    if refusal.code == "not_your_turn" and not any(typed.rest for typed in command.moves.values()):
        return Effect([])
    return Effect([_why_not(speaker, table, refusal, STILL_YOURS)._replace(fallback_room=None)])


def _action(speaker: Speaker, table: Table, seat: int) -> Json:
    """What the message means at the seat's open decision, if it is in time and may be sent from there."""
    command, question, sent_at = speaker.command, table.taken[seat].question, speaker.incoming.sent_at
    pin = command.pin
    if pin and pin.decision and not (question and pin.decision == str(table.taken[seat].asked)):
        raise NotNow("decision_over", *_TOO_LATE)
    if question is None:
        raise _nothing_owed(table)
    if sent_at and question.timer and sent_at.timestamp() < question.timer.started_at:
        raise NotNow("decision_over", *_TOO_LATE)
    if speaker.room and (question.secret or _has_secret_verb(command)):
        raise NotNow("secret_move", *_SECRET)
    notation = load_notation(table.game_id)
    action: Json | None = None
    if pin and pin.move:
        action = private.marked_move(table, seat, pin.move)
    elif typed := command.moves.get(table.game_id):
        action = meaning(table, seat, typed)
        if typed.fit == Fit.VERB_ONLY:
            raise Refusal("unreadable_move", "I could not read that as a move.", "没看懂这一步。")
        if speaker.room and notation.gives_away(typed.rest, action, table.sight(seat)):
            raise NotNow("secret_move", *_SECRET)
    if action is None:
        raise Refusal("no_such_move", "That move is not on offer.", "现在不能这样操作。")
    # A button has no verb, and a plain one such as `play` can stand for a secret move.
    written = read_moves(notation.write_move(action).en, lenient=True)[table.game_id]
    if speaker.room and notation.verbs[written.verb].secret:
        raise NotNow("secret_move", *_SECRET)
    return action


def _nothing_owed(table: Table) -> NotNow:
    if table.status == "waiting":
        return NotNow("not_started", "Play starts when every seat is taken.", "人齐之后才会开局。")
    return NotNow("not_your_turn", *lines([public.NOT_YOUR_TURN, public.whose_turn(table)]))


def _has_secret_verb(command: Command) -> bool:
    """In every game that reads the text, so that the answer does not depend on the table."""
    verbs = [load_notation(game_id).verbs[typed.verb] for game_id, typed in command.moves.items()]
    return bool(verbs) and all(verb.secret for verb in verbs)


def _not_played(speaker: Speaker) -> list[Note]:
    """What a room hears. It depends on the text and its sender, and on nothing at any table."""
    if speaker.room is None:
        return []
    if _has_secret_verb(speaker.command):
        return [send_it_privately(speaker)]
    en, zh = (
        "{who}, that was not played. I have told you why privately.",
        "{who}，这一步没有执行，原因已私聊告诉你。",
    )
    return [speaker.here(phrase(en, zh, who=called(speaker.player.name)))]


def _why_not(speaker: Speaker, table: Table | None, refusal: Refusal, preface: Text | None = None) -> Note:
    """`preface` goes before an example, which would not itself say that nothing was played."""
    seat = table.players.get(speaker.id) if table else None
    if table is None or seat is None or not table.taken[seat].question:
        return speaker.privately(refusal.text, table, refusal.choices if isinstance(refusal, Unclear) else ())
    if refusal.code == "paused":
        return speaker.privately(public.PAUSED, table)
    if isinstance(refusal, Ambiguous):
        return speaker.privately(refusal.text, table, private.offered_choices(table, seat, refusal.moves))
    if refusal.code in ("decision_over", "secret_move"):
        text = lines([refusal.text, private.hand_and_prompt(table, seat)])
    else:
        text = lines([preface, refusal.text, _example(speaker, table, seat)])
    return speaker.privately(text, table, private.prompt_choices(table, seat))


def _example(speaker: Speaker, table: Table, seat: int) -> Text | None:
    """It is a hint, and counts as one. Where there are none, it is chosen with no judgement."""
    try:
        legal = speaker.hint(table, seat).action if table.hints else table.game.any_action(table.sight(seat))
    except TooFast:
        return None
    return phrase("For example: {move}", "例如：{move}", move=private.answer_writer(table, seat)(legal))
