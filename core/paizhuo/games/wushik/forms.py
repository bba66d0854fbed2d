"""The JSON that Wushik takes and sends."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.cards import Card
from paizhuo.game import Sight
from paizhuo.games.wushik.combinations import Kind
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.reading import InputDict


class WushikPlay(InputDict):
    """Lead a combination, or beat the last play. The cards may come in any order."""

    type: Literal["play"]
    cards: Annotated[list[Card], Field(max_length=108)]


class WushikPass(InputDict):
    """Let the last play stand for now."""

    type: Literal["pass"]


Action = Annotated[WushikPlay | WushikPass, Field(discriminator="type")]


class WushikOffer(TypedDict):
    """A combination that may be played, in one choice of suits."""

    kind: Kind
    cards: list[str]


class WushikTurn(TypedDict):
    """What a seat did in a trick. A pass has no cards."""

    seat: int
    kind: Kind | Literal["pass"]
    cards: list[str]


class WushikDecision(TypedDict):
    """Play or pass. `plays` holds each distinct legal combination, weakest first. A lead has no `to_beat`."""

    kind: Literal["play"]
    can_pass: bool
    to_beat: WushikTurn | None
    plays: list[WushikOffer]


class WushikTakenTrick(TypedDict):
    """A finished trick, with the seat that took it and what that earned."""

    turns: list[WushikTurn]
    seat: int
    points: int
    bonuses: int


class WushikView(TypedDict):
    """`totals` and `total_bonuses` are by team, from earlier deals. `out` is in the order of going out."""

    deal: int
    totals: list[int]
    total_bonuses: list[int]
    hand: NotRequired[list[str]]
    hand_sizes: list[int]
    to_play: int | None
    trick: list[WushikTurn]
    trick_points: int
    to_beat: WushikTurn | None
    last_trick: WushikTakenTrick | None
    played: list[list[str]]
    points: list[int]
    bonuses: list[int]
    out: list[int]


WushikSight = Sight[WushikOptions, WushikView, WushikDecision]


class WushikHandDealt(TypedDict):
    """Only the seat itself sees `cards`."""

    type: Literal["hand_dealt"]
    seat: int
    cards: NotRequired[list[str]]


class WushikLeadGiven(TypedDict):
    """The seat leads without having taken a trick: the deal has begun, or the seat that took one is out."""

    type: Literal["lead_given"]
    seat: int


class WushikPlayed(TypedDict):
    type: Literal["played"]
    seat: int
    kind: Kind
    cards: list[str]


class WushikPassed(TypedDict):
    type: Literal["passed"]
    seat: int


class WushikWentOut(TypedDict):
    """The seat played its last card. `place` is 1 for the first to do so."""

    type: Literal["went_out"]
    seat: int
    place: int


class WushikTrickTaken(TypedDict):
    type: Literal["trick_taken"]
    seat: int
    points: int
    bonuses: int


AnyEvent = Annotated[
    WushikHandDealt | WushikLeadGiven | WushikPlayed | WushikPassed | WushikWentOut | WushikTrickTaken,
    Field(discriminator="type"),
]


class WushikTally(TypedDict):
    """One seat's deal: `points` is `taken` plus `first_out` less `penalty`."""

    taken: int
    first_out: int
    penalty: int
    points: int
    bonuses: int
    cards_left: list[str]


class WushikResult(TypedDict):
    """How a deal was scored. `totals` include it, and `scores` is null while a 1000-point room goes on."""

    team_points: list[int]
    bonuses: list[int]
    winning_team: int
    margin: int
    scores: list[int] | None
    totals: list[int]
    total_bonuses: list[int]
    tallies: list[WushikTally]
    out: list[int]
    last_trick: WushikTakenTrick


RoomState = Literal["single", "short", "tied", "reached", "out_of_deals"]


class WushikPenalty(TypedDict):
    """A seat's `penalty` in its two parts: for `holding` any cards, and the `points` of those cards."""

    holding: int
    points: int


class WushikTerm(TypedDict):
    """A part of the sum: `count` bases for its `cause`, which come to `amount`."""

    cause: Literal["win", "margin", "bonuses", "room"]
    count: int
    amount: int


class WushikPayout(TypedDict):
    """The `terms` add up to `total`, which each player of `team` gains. Bonuses can make it negative."""

    team: int
    terms: list[WushikTerm]
    total: int


class WushikWorking(TypedDict):
    """`payout` is null until a team has won the room. A `margin` term counts each `margin_step` points."""

    penalties: list[WushikPenalty]
    margin_step: int
    bonuses_score: bool
    payout: WushikPayout | None
    room: RoomState


class WushikStanding(TypedDict):
    """The deals played, what each team has from them, and the seat that leads the next."""

    deals: int
    totals: list[int]
    total_bonuses: list[int]
    leader: int
