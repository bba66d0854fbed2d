"""Answers what is no clear move or command: with the moves that it may have meant, or with what to do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paizhuo.game import Json
from paizhuo.games import load_notation
from paizhuo.notation.phrases import lines
from paizhuo.notation.picking import NOT_HELD, Ambiguous, ambiguous
from paizhuo.refusal import Refusal
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import is_named
from paizhuo_api.chat.reading.mentions import SOME_MOVE
from paizhuo_api.chat.reading.moves import Typed
from paizhuo_api.chat.wording import private, public
from paizhuo_api.chat.wording.notes import Choice, Note

MOST_OFFERED = 6

STILL_YOURS = Text("Nothing was played, and it is still your turn.", "刚才那句没有执行，现在仍然轮到你。")
_DID_YOU_MEAN = Text("If you meant a move, send it here like this:", "如果是想这样操作，请在这里照着发：")
_NOT_UNDERSTOOD = Text("I did not understand that.", "没看懂这句话。")
_NO_SUCH_COMMAND = Text("I know no such command.", "没有这个命令。")
_SEE_HELP = Text("Type “help” to see what I can do.", "发送“帮助”可以看所有命令。")
_NO_UNDO = Text(
    "A move cannot be taken back, as others may have seen it.", "出过的牌别人可能已经看到，不能撤回。"
)
_HELP = Text("help", "帮助")


class _Offer(NamedTuple):
    moves: list[Text]
    """Legal ones, as they can be typed."""
    objections: list[Text | None]
    """Why the others are not. There is nothing to say against a move that was not named."""


def unknown(speaker: Speaker) -> Effect:
    if speaker.room:
        return Effect([speaker.here(lines([_NO_SUCH_COMMAND, _SEE_HELP]), choices=[Choice(_HELP, _HELP)])])
    return Effect([not_understood(speaker)])


def no_undo(speaker: Speaker) -> Effect:
    return Effect([speaker.here(_NO_UNDO)])


def not_understood(speaker: Speaker) -> Note:
    is_slashed = speaker.command.name == "unknown" and speaker.command.insisted
    text = lines([_NO_SUCH_COMMAND if is_slashed else _NOT_UNDERSTOOD, _SEE_HELP])
    for table, seat in _owed(speaker):
        text = lines([text, STILL_YOURS, private.hand_and_prompt(table, seat)])
        return speaker.privately(text, table, private.prompt_choices(table, seat))
    playing = [table for table in speaker.own_tables_here if table.status == "playing"]
    if len(playing) == 1:
        return speaker.privately(
            lines([text, public.whose_turn(playing[0])]), playing[0], [Choice(_HELP, _HELP)]
        )
    return speaker.privately(text, choices=[Choice(_HELP, _HELP)])


def offer(speaker: Speaker) -> Note | None:
    """Whether there is one depends on a hand, so a room must never hear of it, even as undelivered."""
    offers = [
        (table, seat, _offer_for(table, seat, speaker.command.mentions.get(table.game_id, ())))
        for table, seat in _owed(speaker)
    ]
    for table, seat, (moves, objections) in sorted(offers, key=lambda each: not each[2].moves):
        if moves or objections:
            then = [_DID_YOU_MEAN, *moves] if moves else [objections[0], private.hand_and_prompt(table, seat)]
            choices = private.offered_choices(table, seat, moves)
            return speaker.privately(lines([STILL_YOURS, *then]), table, choices)._replace(fallback_room=None)
    return None


def meaning(table: Table, seat: int, typed: Typed) -> Json:
    """The action at the seat's open decision. Where a word may be a card, the rules settle it if they can."""
    notation, sight = load_notation(table.game_id), table.sight(seat)
    kind = sight.decision["kind"]
    verb = kind if typed.is_bare and kind in notation.verbs else typed.verb
    if typed.or_else is not None:
        both = [Typed(verb, rest, typed.fit) for rest in (typed.or_else, typed.rest)]
        shorter, longer = (_offer_for(table, seat, [each]).moves for each in both)
        if shorter and longer and shorter != longer:
            raise ambiguous([*shorter, *longer])
        typed = both[bool(longer)]
    action: Json = notation.read_move(verb, typed.rest, sight)
    return action


def _owed(speaker: Speaker) -> Iterator[tuple[Table, int]]:
    for table in speaker.own_tables_here:
        seat = table.players[speaker.id]
        if is_named(speaker.command, table) and table.taken[seat].question:
            yield table, seat


def _offer_for(table: Table, seat: int, mentions: Sequence[Typed]) -> _Offer:
    moves, objections = list[Text](), list[Text | None]()
    for typed in mentions:
        if typed == SOME_MOVE:
            objections.append(None)
            continue
        try:
            action = meaning(table, seat, typed)
            table.game.apply(table.state, seat, action)
            moves.append(private.answer_writer(table, seat)(action))
        except Ambiguous as question:
            moves += question.moves
        except Refusal as refusal:
            # Cards that are neither held nor given a verb are somebody else's.
            if not (typed.is_bare and refusal.code in NOT_HELD):
                objections.append(refusal.text)
    return _Offer(list(dict.fromkeys(moves))[:MOST_OFFERED], objections)
