"""The decisions, views and results that are sent."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.games.shengji.levels import LevelName
from paizhuo.games.shengji.order import Suit, Trump
from paizhuo.games.shengji.rules import LastTrick
from paizhuo.games.shengji.state import Phase


class ShengjiDeclarationChoice(TypedDict):
    """Cards that may be declared, and the trump that they would make. The greater strength wins."""

    cards: list[str]
    trump: Trump
    strength: int


class ShengjiDeclareDecision(TypedDict):
    """Declare one of these, which come weakest first, or pass. In the phase `theft` it is for the kitty."""

    kind: Literal["declare"]
    declarations: list[ShengjiDeclarationChoice]


class ShengjiBuryDecision(TypedDict):
    """Bury any `count` cards of the hand."""

    kind: Literal["bury"]
    count: int


class ShengjiCallDecision(TypedDict):
    """Make `count` different calls, each one of the `cards` and a copy of it from 1 to `copies`."""

    kind: Literal["call"]
    count: int
    cards: list[str]
    copies: int


class ShengjiShape(TypedDict):
    """`length` adjacent groups of `width` identical cards: a pair is 2 by 1, and a tractor 2 by 2."""

    width: int
    length: int


class ShengjiPlayDecision(TypedDict):
    """Play `count` cards: all the `required` ones and the rest from `choices`, filling one set of `shapes`.

    A leader has no `suit` or `count`, and plays any cards of one of the view's `suits`.
    At a table without throws, a leader plays one of the `leads`.
    """

    kind: Literal["play"]
    suit: Suit | None
    count: int | None
    required: list[str]
    choices: list[str]
    shapes: list[list[ShengjiShape]]
    leads: NotRequired[list[list[str]]]


class ShengjiSeatLevel(TypedDict):
    """A seat, and the level at which this choice would leave it."""

    seat: int
    level: LevelName


class ShengjiSpillDecision(TypedDict):
    """Spill `count` levels to a winner in `offer` or a loser in `lower`, or pass."""

    kind: Literal["spill"]
    count: int
    offer: list[ShengjiSeatLevel]
    lower: list[ShengjiSeatLevel]


class ShengjiGiftDecision(TypedDict):
    """Accept the `giver`'s `count` levels, which would leave you at `level`, or pass."""

    kind: Literal["gift"]
    giver: int
    count: int
    level: LevelName


Decision = (
    ShengjiDeclareDecision
    | ShengjiBuryDecision
    | ShengjiCallDecision
    | ShengjiPlayDecision
    | ShengjiSpillDecision
    | ShengjiGiftDecision
)


class ShengjiSeatCards(TypedDict):
    seat: int
    cards: list[str]


class ShengjiSuitCards(TypedDict):
    suit: Suit
    cards: list[str]


class ShengjiTrick(TypedDict):
    """`winner` has won it, or is winning it so far. `attempt` is the leader's throw, if it failed."""

    leader: int
    plays: list[ShengjiSeatCards]
    winner: int | None
    points: int
    attempt: NotRequired[list[str]]


class ShengjiCallState(TypedDict):
    """A call, how many copies of its card have been `played`, and the `seat` that played the called one.

    Copies that do not count are `skipped`, and not among those `played`. They can leave a call `lost`.
    """

    card: str
    nth: int
    played: int
    seat: int | None
    skipped: NotRequired[int]
    lost: NotRequired[bool]


class ShengjiTheft(TypedDict):
    """A declaration that took the kitty. Only its `seat`, and the one it was `buried_by`, see the `kitty`."""

    seat: int
    cards: list[str]
    buried_by: int
    kitty: NotRequired[list[str]]


class ShengjiPenalty(TypedDict):
    """`seats` has one for each failed throw. At `each`, they add `points` to the attackers', or take away."""

    each: int
    seats: list[int]
    points: int


class ShengjiExtra(TypedDict):
    """The last trick adds `points` times `multiplier` to the attackers' points."""

    points: int
    multiplier: int


class ShengjiResult(TypedDict):
    """`points` is what each seat took in tricks; `attacker_points` also has the last trick's `extra`.

    It has any `penalty` too. `hooked` is there if the jack hook has sent the dealer's side down to 2.
    """

    attacker_points: int
    levels: list[LevelName]
    next_dealer: int
    match_winners: list[int]
    level: str
    trump: Trump
    dealer: int
    dealer_side: list[int]
    winners: list[int]
    rise: int
    weights: list[int]
    levels_before: list[LevelName]
    levels_before_spilling: list[LevelName]
    points: list[int]
    extra: ShengjiExtra
    kitty: list[str]
    last_trick: ShengjiTrick
    penalty: NotRequired[ShengjiPenalty]
    hooked: NotRequired[bool]


Stop = Literal["goal", "reached_must_play", "on_must_play"]
Ending = Literal["goal", "highest", "last_deal", "shared"]


class ShengjiLastTrick(TypedDict):
    """How `extra` got its multiplier from so many `cards` of the last lead, unless it was `capped`."""

    attackers_won: bool
    rule: LastTrick
    cards: int
    capped: bool


class ShengjiBand(TypedDict):
    """The thresholds that the attackers' points lay between. With no points, or fewer, there are none."""

    least: int | None
    below: int | None


class ShengjiRise(TypedDict):
    """A seat's levels: `earned` by its weight, left `spare` by a `stop`, and `spilled` on it by others.

    `fell` is how many it lost to the jack hook.
    """

    earned: int
    stop: Stop | None
    spare: int
    spilled: int
    fell: NotRequired[int]


class ShengjiWorking(TypedDict):
    """The dealer's side `held` unless the attackers had the points `needed`. `rises` is by seat."""

    held: bool
    trick_points: int
    last_trick: ShengjiLastTrick
    needed: int
    band: ShengjiBand
    rises: list[ShengjiRise]
    ending: Ending | None


class ShengjiSpilling(TypedDict):
    """`spare` is by seat. The `giver` has made offers to `offered`; in the phase `gift` the last is open.

    `result` is the deal's as it stands so far.
    """

    winners: list[int]
    spare: list[int]
    giver: int
    offered: list[int]
    result: ShengjiResult
    working: ShengjiWorking


class ShengjiBeaten(TypedDict):
    """Your own declaration, which lost to a stronger one or to an equal one that was drawn earlier.

    For the kitty, the equal one wins that is nearer after the seat that buried.
    """

    cards: list[str]
    by: Literal["stronger", "earlier", "nearer"]


class ShengjiView(TypedDict):
    """`drawn` (the hand in the order drawn) and `answer` (your sealed cards) are there while declaring.

    `beaten` is there until the first trick has been taken. In a replay, `suits` sorts a whole deck.

    House rules add the rest. `turned` is the kitty's cards that settled trump. After `thefts`, the last of
    them is the `declaration` and has the kitty, and any from before them is the `first_declaration`.
    `penalty` is not in `attacker_points` until the deal is scored. `hook` says that it can fall in this deal.
    `open_to_theft` says, during a burial, that the others will then be asked whether to take the kitty.
    """

    phase: Phase
    deal_number: int
    level: str
    levels: list[LevelName]
    first: int | None
    dealer: int | None
    trump: Trump | None
    declaration: ShengjiSeatCards | None
    dealer_side: list[int]
    calls: list[ShengjiCallState]
    hand_sizes: list[int]
    kitty_size: int
    points: list[int]
    attacker_points: int
    dealer_side_points: int
    needed: int
    step: int
    trick: ShengjiTrick | None
    last_trick: ShengjiTrick | None
    tricks: list[ShengjiTrick]
    spilling: ShengjiSpilling | None
    hand: NotRequired[list[str]]
    suits: NotRequired[list[ShengjiSuitCards]]
    drawn: NotRequired[list[str]]
    answer: NotRequired[list[str]]
    beaten: NotRequired[ShengjiBeaten]
    kitty: NotRequired[list[str]]
    turned: NotRequired[list[str]]
    thefts: NotRequired[list[ShengjiTheft]]
    first_declaration: NotRequired[ShengjiSeatCards]
    penalty: NotRequired[ShengjiPenalty]
    hook: NotRequired[bool]
    open_to_theft: NotRequired[bool]


class ShengjiStanding(TypedDict):
    """How many deals have been played, and where they left the match."""

    deals: int
    levels: list[LevelName]
    dealer: int
