"""What a seat or a spectator may know."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.games.lanzhou.actions import TaggedAction
from paizhuo.games.lanzhou.hands import waits, waits_without
from paizhuo.games.lanzhou.state import MeldKind, Phase, Player, Staking, State, Throwing, Turn, Window

PhaseName = Literal["stakes", "throw", "play", "over"]


class ShownMeld(TypedDict):
    """`tile` is null in another seat's concealed kong. `source` is the seat whose discard was claimed."""

    kind: MeldKind
    tile: str | None
    source: int | None


class ShownSeat(TypedDict):
    """What lies before a seat. `held` counts its concealed tiles; `discards` leaves out those claimed."""

    held: int
    thrown: list[str]
    melds: list[ShownMeld]
    discards: list[str]
    won: list[str]
    declared: bool


class SeatTile(TypedDict):
    """A tile, and the seat that it came from."""

    seat: int
    tile: str


class LanzhouView(TypedDict):
    """The table. Stakes are by seat and before `base`; `totals` include this deal's `points`.

    `wild` is there if the table has a tile that may stand for any other in a complete hand.
    """

    phase: PhaseName
    deals_played: int
    dealer: int
    repeats: int
    run: list[int]
    zhan: list[int]
    lao: list[int]
    dice: list[int]
    wall: int
    turn: int | None
    last_discard: SeatTile | None
    adding: SeatTile | None
    first_winner: int | None
    seats: list[ShownSeat]
    points: list[int]
    totals: list[int]
    wild: NotRequired[str]
    hand: NotRequired[list[str]]
    drawn: NotRequired[str | None]
    waits: NotRequired[list[str]]
    missed_win: NotRequired[bool]
    answer: NotRequired[TaggedAction | None]


def view(state: State, seat: int | None) -> LanzhouView:
    """Of an open claim window it shows only what cannot be hidden: that nobody has the turn yet."""
    phase, stakes = state.phase, state.stakes
    seen = LanzhouView(
        phase=_phase_name(phase),
        deals_played=state.deals_played,
        dealer=stakes.dealer,
        repeats=stakes.repeats,
        run=list(stakes.run),
        zhan=list(stakes.zhan),
        lao=list(stakes.lao),
        dice=list(state.dice),
        wall=len(state.wall),
        turn=phase.seat if isinstance(phase, Turn) else None,
        last_discard=_last_discard(state),
        adding=_adding(phase),
        first_winner=state.first_winner,
        seats=[_shown(player, reveal=at == seat or phase is None) for at, player in enumerate(state.players)],
        points=points(state),
        totals=totals(state),
    )
    if wild := state.options.wild_tile:
        seen["wild"] = wild
    if seat is not None:
        _add_own(seen, state, seat)
    return seen


def open_view(state: State) -> LanzhouView:
    seen = view(state, None)
    seen["seats"] = [_shown(player, reveal=True) for player in state.players]
    return seen


def points(state: State) -> list[int]:
    return [sum(player.gains) for player in state.players]


def totals(state: State) -> list[int]:
    return [before + gain for before, gain in zip(state.totals, points(state), strict=True)]


def shown_melds(player: Player, *, reveal: bool) -> list[ShownMeld]:
    return [
        ShownMeld(kind=kind, tile=tile if reveal or kind != "concealed_kong" else None, source=source)
        for kind, tile, source in player.melds
    ]


def _add_own(seen: LanzhouView, state: State, seat: int) -> None:
    player, phase = state.players[seat], state.phase
    drawn = phase.drawn if isinstance(phase, Turn) and phase.seat == seat else None
    seen["hand"] = [] if isinstance(phase, Staking) else list(player.hand)
    seen["drawn"] = drawn
    seen["waits"] = []
    if player.declared:
        options = state.options
        seen["waits"] += waits_without(player, drawn, options) if drawn else waits(player, options)
    seen["missed_win"] = player.missed_win
    seen["answer"] = phase.answers.get(seat) if isinstance(phase, Staking | Throwing | Window) else None


def _shown(player: Player, *, reveal: bool) -> ShownSeat:
    return ShownSeat(
        held=len(player.hand),
        thrown=list(player.thrown),
        melds=shown_melds(player, reveal=reveal),
        discards=list(player.discards),
        won=list(player.won),
        declared=player.declared,
    )


def _phase_name(phase: Phase) -> PhaseName:
    if isinstance(phase, Staking):
        return "stakes"
    if isinstance(phase, Throwing):
        return "throw"
    return "over" if phase is None else "play"


def _last_discard(state: State) -> SeatTile | None:
    seat = state.last_discarder
    return None if seat is None else SeatTile(seat=seat, tile=state.players[seat].discards[-1])


def _adding(phase: Phase) -> SeatTile | None:
    if isinstance(phase, Window) and phase.added:
        return SeatTile(seat=phase.source, tile=phase.tile)
    return None
