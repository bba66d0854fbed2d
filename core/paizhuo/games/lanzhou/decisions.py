"""What each seat owes, and all that it may choose."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.game import Owed, Sight, nothing_owed
from paizhuo.games.lanzhou.claims import choices
from paizhuo.games.lanzhou.hands import waits_without
from paizhuo.games.lanzhou.melds import has_pung
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.stakes import offers
from paizhuo.games.lanzhou.state import Claim, StakeName, Staking, State, Throwing, Turn, Window
from paizhuo.games.lanzhou.throws import THROW_SIZES, throwable
from paizhuo.games.lanzhou.turns import can_win, kongs, playable
from paizhuo.games.lanzhou.views import LanzhouView


class StakeOffer(TypedDict):
    """A stake that can be taken or raised, and the `amount` at which it would then stand, before `base`.

    `cost` is what it would add to a payment.
    """

    stake: StakeName
    amount: int
    cost: int


class StakeDecision(TypedDict):
    """Take any of the offers, or none."""

    kind: Literal["stake"]
    offers: list[StakeOffer]


class ThrowDecision(TypedDict):
    """Throw any of `tiles`, as many as one of `sizes`."""

    kind: Literal["throw"]
    tiles: list[str]
    sizes: list[int]


class ReadyDiscard(TypedDict):
    """A discard with which the seat may declare, and what it would then wait on."""

    tile: str
    waits: list[str]


class OpenKong(TypedDict):
    """A kong that the seat can make in this turn."""

    tile: str
    kind: Literal["concealed_kong", "added_kong"]


class TurnDecision(TypedDict):
    """Discard one of `discards`, declare with one of `ready`, make one of `kongs`, or win if `win`."""

    kind: Literal["turn"]
    discards: list[str]
    ready: list[ReadyDiscard]
    kongs: list[OpenKong]
    win: bool


class ClaimDecision(TypedDict):
    """Make one of `claims` on the tile from `source`, or pass. With `robbing` it is an added kong's."""

    kind: Literal["claim"]
    tile: str
    source: int
    robbing: bool
    claims: list[Claim]


Decision = StakeDecision | ThrowDecision | TurnDecision | ClaimDecision
TaggedDecision = Annotated[Decision, Field(discriminator="kind")]
LanzhouSight = Sight[LanzhouOptions, LanzhouView, Decision]

_SECRET_KINDS = {Staking: "stake", Throwing: "throw", Window: "claim"}


def owed(state: State) -> list[Owed]:
    phase = state.phase
    if isinstance(phase, Turn):
        return [Owed(phase.seat, "turn")]
    if phase is None:
        return []
    return [Owed(seat, _SECRET_KINDS[type(phase)], secret=True) for seat in phase.waiting]


def decision(state: State, seat: int) -> Decision:
    match state.phase:
        case Turn() as turn if turn.seat == seat:
            return _turn_decision(state, turn)
        case Staking(waiting) if seat in waiting:
            offered = [
                StakeOffer(stake=stake, amount=to, cost=to * state.options.base)
                for stake, to in offers(state, seat).items()
            ]
            return StakeDecision(kind="stake", offers=offered)
        case Throwing(waiting) if seat in waiting:
            tiles = list(throwable(state.players[seat].hand, state.options))
            return ThrowDecision(kind="throw", tiles=tiles, sizes=[n for n in THROW_SIZES if n <= len(tiles)])
        case Window(waiting, source=source, tile=tile, added=added) if seat in waiting:
            claims = list(choices(state, seat, tile))
            return ClaimDecision(kind="claim", tile=tile, source=source, robbing=added, claims=claims)
    raise nothing_owed()


def _turn_decision(state: State, turn: Turn) -> TurnDecision:
    player = state.players[turn.seat]
    discards = playable(player, turn)
    ready = [
        ReadyDiscard(tile=tile, waits=list(waits))
        for tile in discards
        if not player.declared and (waits := waits_without(player, tile, state.options))
    ]
    open_kongs = [
        OpenKong(tile=tile, kind="added_kong" if has_pung(player, tile) else "concealed_kong")
        for tile in kongs(state, turn)
    ]
    return TurnDecision(
        kind="turn", discards=list(discards), ready=ready, kongs=open_kongs, win=can_win(state, turn)
    )
