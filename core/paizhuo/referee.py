"""Judges moves from a position, without a table. It plays nothing for anybody."""

from typing import Annotated

from pydantic import Field, WrapValidator
from typing_extensions import TypedDict

from paizhuo.game import MOST_SEATS, Json
from paizhuo.games import load_game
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


class RefereeRequest(Input):
    game: Annotated[str, Field(max_length=64)]
    options: GameOptions = {}
    position: GamePosition
    moves: Annotated[list[_UnreadMove], Field(max_length=MOST_MOVES)] = []


class Refused(TypedDict):
    move: int
    code: str
    detail: str


class Verdict(TypedDict):
    refused: Refused | None
    to_act: list[int]
    hands: list[list[str]]
    points: list[int]
    state: GameView
    events: list[GameEvent]
    result: GameResult | None
    working: GameWorking | None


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
        if move["seat"] >= seats:
            raise Refusal(
                "invalid_field",
                f"moves.{index}.seat must be at most {seats - 1}.",
                f"moves.{index}.seat 不能大于 {seats - 1}。",
            )
        action = read_action(game, move["action"], f"moves.{index}.action")
        try:
            _, _, happened, deal = deal.move(move["seat"], action)
        except Refusal as refusal:
            refused = {"move": index, "code": refusal.code, "detail": refusal.text.say(lang)}
            break
        events += [event.public for event in happened]
    state, outcome = deal.state, deal.outcome
    return {
        "refused": refused,
        "to_act": [owed.seat for owed in deal.owed],
        "hands": [list(hand) for hand in game.hands(state)],
        "points": list(game.points(state)),
        "state": game.view(state, None),
        "events": events,
        "result": outcome.result if outcome else None,
        "working": game.working(options, outcome.result) if outcome else None,
    }
