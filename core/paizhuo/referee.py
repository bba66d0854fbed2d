"""Judges moves from a position, without a table. It plays nothing for anybody."""

from typing import Annotated, NotRequired

from pydantic import Field, WrapValidator
from typing_extensions import TypedDict

from paizhuo.bots import answer
from paizhuo.game import MOST_SEATS, Json
from paizhuo.games import NORMAL, load_bot, load_game, load_notation
from paizhuo.placeholders import (
    GameAction,
    GameEvent,
    GameOptions,
    GamePosition,
    GameResult,
    GameView,
    GameWorking,
)
from paizhuo.reading import Input, InputDict, read
from paizhuo.refusal import Refusal
from paizhuo.running_deal import RunningDeal, read_action
from paizhuo.text import Lang

MOST_MOVES = 2000


class RefereeMove(InputDict):
    seat: Annotated[int, Field(ge=0, lt=MOST_SEATS)]
    action: GameAction


_UnreadMove = Annotated[RefereeMove, WrapValidator(lambda move, _: move)]
"""A move is checked only when it is reached, as any after the last one played are ignored."""


class RefereeHint(Input):
    """Asks what a bot would do in a seat, after the moves."""

    seat: Annotated[int, Field(ge=0, lt=MOST_SEATS)]
    level: Annotated[str, Field(max_length=32, examples=[NORMAL, "expert"])] = NORMAL


class RefereeRequest(Input):
    game: Annotated[str, Field(max_length=64)]
    options: GameOptions = {}
    position: GamePosition
    moves: Annotated[list[_UnreadMove], Field(max_length=MOST_MOVES)] = []
    hint: RefereeHint | None = None


class Refused(TypedDict):
    move: int
    code: str
    detail: str


class Verdict(TypedDict):
    """`hint` and its reason, `why`, are there if a hint was asked for, and null if its seat owes nothing."""

    refused: Refused | None
    to_act: list[int]
    hands: list[list[str]]
    points: list[int]
    state: GameView
    events: list[GameEvent]
    result: GameResult | None
    working: GameWorking | None
    hint: NotRequired[GameAction | None]
    why: NotRequired[str | None]


def judge(request: object, lang: Lang = "en") -> Verdict:
    """Plays a request's moves until one is refused or the deal ends. A malformed request raises Refusal."""
    asked = read(RefereeRequest, request)
    game = load_game(asked.game)
    options = game.read_options(asked.options)
    position = read(game.forms.position, asked.position, "position")
    deal = RunningDeal(game, options, game.arrange(options, position))
    seats = game.seats(options)
    events: list[Json] = []
    refused: Refused | None = None
    for index, unread in enumerate(asked.moves):
        if not deal.owed:
            break
        move = read(RefereeMove, unread, f"moves.{index}")
        _check_seat(move["seat"], seats, f"moves.{index}.seat")
        action = read_action(game, move["action"], f"moves.{index}.action")
        try:
            _, _, happened, deal = deal.move(move["seat"], action)
        except Refusal as refusal:
            refused = {"move": index, "code": refusal.code, "detail": refusal.text.say(lang)}
            break
        events += [event.public for event in happened]
    state, outcome = deal.state, deal.outcome
    verdict: Verdict = {
        "refused": refused,
        "to_act": [owed.seat for owed in deal.owed],
        "hands": [list(hand) for hand in game.hands(state)],
        "points": list(game.points(state)),
        "state": game.view(state, None),
        "events": events,
        "result": outcome.result if outcome else None,
        "working": game.working(options, outcome.result) if outcome else None,
    }
    if asked.hint:
        _check_seat(asked.hint.seat, seats, "hint.seat")
        verdict["hint"], verdict["why"] = _hint(deal, asked.hint, lang)
    return verdict


def _hint(deal: RunningDeal, asked: RefereeHint, lang: Lang) -> tuple[GameAction, str] | tuple[None, None]:
    bot = load_bot(deal.game.id, asked.level)
    if all(owed.seat != asked.seat for owed in deal.owed):
        return None, None
    sight = deal.sight(asked.seat)
    action = answer(deal.game, sight, bot)
    return dict(action), load_notation(deal.game.id).why(sight, action).say(lang)


def _check_seat(seat: int, seats: int, where: str) -> None:
    if seat >= seats:
        en, zh = f"{where} must be at most {seats - 1}.", f"{where} 不能大于 {seats - 1}。"
        raise Refusal("invalid_field", en, zh)
