"""Positions for the referee."""

from itertools import chain
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from paizhuo.cards import Card, check_copies
from paizhuo.game import MOST_SEATS
from paizhuo.games.shengji.actions import CardList
from paizhuo.games.shengji.levels import TypedLevel, level_numbers
from paizhuo.games.shengji.opening.burying import hand_over_kitty
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Trump
from paizhuo.games.shengji.rules import MOST_PLAYERS
from paizhuo.games.shengji.state import Deal, Trick, side_of
from paizhuo.reading import Input
from paizhuo.refusal import Refusal

LARGEST_HAND = 54
"""The hand of the four-deck game. The time that judging a play can take is measured at this size."""
MOST_POINTS = 1_000_000

_NEEDED = {"declare": {"first"}, "bury": {"dealer", "trump"}, "play": {"dealer", "trump", "leader"}}
_OUT_OF_PLACE = {"declare": {"trump", "leader"}, "bury": {"leader"}, "play": set()}


def _tidy_trump(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    word = typed.strip()
    return word.upper() if len(word) == 1 else word.lower()


_Seat = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
_Hand = Annotated[list[Card], Field(min_length=1, max_length=LARGEST_HAND)]
_Points = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]


class ShengjiPosition(Input):
    phase: Literal["declare", "bury", "play"]
    levels: Annotated[list[TypedLevel], Field(max_length=MOST_PLAYERS)]
    hands: Annotated[list[_Hand], Field(max_length=MOST_PLAYERS)]
    kitty: CardList = []
    points: Annotated[list[_Points], Field(max_length=MOST_PLAYERS)] | None = None
    dealer: _Seat | None = None
    first: _Seat | None = None
    trump: Annotated[Trump, BeforeValidator(_tidy_trump)] | None = None
    leader: _Seat | None = None


def arrange(options: ShengjiOptions, position: ShengjiPosition) -> Deal:
    _check_phase(position, options)
    _check_seats(position, options.players)
    _check_cards(position, options)
    deal = Deal(
        options=options,
        number=1,
        levels=level_numbers(position.levels),
        phase=position.phase,
        order=options.order(position.levels[position.dealer or 0], position.trump),
        hands=tuple(map(tuple, position.hands)),
        kitty=tuple(position.kitty),
        points=tuple(position.points or [0] * options.players),
        first=position.first,
        answers=(None,) * options.players if position.phase == "declare" else (),
        side=side_of(options, position.dealer),
        trick=Trick(position.leader or 0),
    )
    return hand_over_kitty(deal)[0] if position.phase == "bury" else deal


def _check_phase(position: ShengjiPosition, options: ShengjiOptions) -> None:
    phase = position.phase
    if options.friends and phase == "play":
        raise _invalid(
            "Friends are called before play: start from the phase declare or bury. The kitty may be empty.",
            "找朋友要先叫朋友再出牌：请从 declare 或 bury 阶段开始，底牌可以为空。",
        )
    given = {name for name, value in position if value is not None}
    if name := min(_NEEDED[phase] - given, default=None):
        raise _invalid(f"The phase {phase} needs a {name}.", f"{phase} 阶段的局面必须给出 {name}。")
    if name := min(_OUT_OF_PLACE[phase] & given, default=None):
        raise _invalid(f"The phase {phase} has no {name} yet.", f"{phase} 阶段的局面还不能有 {name}。")
    if position.dealer is None and len(set(position.levels)) > 1:
        raise _invalid(
            "Without a dealer this is a first deal, and all levels must be equal.",
            "没有 dealer 就是第一局，各家的级数必须相同。",
        )


def _check_seats(position: ShengjiPosition, players: int) -> None:
    for name in "levels", "hands", "points":
        if (by_seat := getattr(position, name)) is not None and len(by_seat) != players:
            raise _invalid(
                f"{name} must have one item for each of the {players} seats.",
                f"{name} 必须有 {players} 项，每个座位一项。",
            )
    for name in "dealer", "first", "leader":
        if (getattr(position, name) or 0) >= players:
            raise _invalid(
                f"{name} must be a seat from 0 to {players - 1}.",
                f"{name} 必须是 0 到 {players - 1} 的座位号。",
            )


def _check_cards(position: ShengjiPosition, options: ShengjiOptions) -> None:
    if position.levels[position.dealer or 0] == "A+":
        raise _invalid("No deal is played at the level A+.", "没有打 A+ 的牌局。")
    if len(set(map(len, position.hands))) > 1:
        raise _invalid("The hands must be of equal size.", "各家手牌的张数必须相同。")
    check_copies(chain(position.kitty, *position.hands), options.decks)
    trumps = ("red", "black", "none") if options.colours else ("S", "H", "D", "C", "none")
    if position.trump is not None and position.trump not in trumps:
        raise _invalid(
            f"With these options trump must be one of {', '.join(trumps)}.",
            f"在这些选项下，trump 必须是 {'、'.join(trumps)} 之一。",
        )


def _invalid(en: str, zh: str) -> Refusal:
    return Refusal("invalid_position", en, zh)
