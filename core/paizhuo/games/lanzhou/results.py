"""How a deal came out, and what the next one starts from."""

from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from paizhuo.game import Final, Outcome
from paizhuo.games.lanzhou.hands import distinct, stood_for, waits
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.state import SEATS, Player, Stakes, State, next_seat
from paizhuo.games.lanzhou.views import ShownMeld, points, shown_melds, totals


class SeatGains(TypedDict):
    """A seat's points in a deal, by cause. `losses` is what it paid for others' wins; `kongs` is net."""

    wins: int
    losses: int
    kongs: int
    nobody_won: int
    fine: int


class RevealedSeat(TypedDict):
    """A seat at the end of a deal, with nothing hidden. `waits` is empty unless it had declared."""

    hand: list[str]
    thrown: list[str]
    melds: list[ShownMeld]
    declared: bool
    waits: list[str]
    won: list[str]
    gains: SeatGains


class LanzhouResult(TypedDict):
    """`repeats`, `run`, `zhan` and `lao` are those that the next deal starts with."""

    dealer: int
    first_winner: int | None
    points: list[int]
    totals: list[int]
    seats: list[RevealedSeat]
    next_dealer: int
    repeats: int
    run: list[int]
    zhan: list[int]
    lao: list[int]


class ChickWin(TypedDict):
    """A seat's wins on `tile`, and what each chick `stood_for`, the winning tile included if it is one."""

    seat: int
    tile: str
    stood_for: list[str]


class LanzhouWorking(TypedDict):
    """Why the dealer stays, if so, and whether every run is chosen afresh. `paid` events itemise the rest.

    `chicks` is there with `wild_chick`, and has each different win in which there was a chick.
    """

    dealer_stays: Literal["nobody_won", "won_first"] | None
    runs_lapse: bool
    chicks: NotRequired[list[ChickWin]]


class LanzhouStanding(TypedDict):
    """What a match carries from one deal to the next."""

    deals_played: int
    totals: list[int]
    dealer: int
    repeats: int
    run: list[int]
    zhan: list[int]
    lao: list[int]


def outcome(state: State) -> Outcome:
    following, scores = _next_stakes(state), totals(state)
    standing = LanzhouStanding(
        deals_played=state.deals_played + 1,
        totals=scores,
        dealer=following.dealer,
        repeats=following.repeats,
        run=list(following.run),
        zhan=list(following.zhan),
        lao=list(following.lao),
    )
    result = LanzhouResult(
        dealer=state.stakes.dealer,
        first_winner=state.first_winner,
        points=points(state),
        totals=scores,
        seats=[_revealed(state, player) for player in state.players],
        next_dealer=following.dealer,
        repeats=following.repeats,
        run=standing["run"],
        zhan=standing["zhan"],
        lao=standing["lao"],
    )
    if standing["deals_played"] < state.options.deals:
        return Outcome(result, standing, None)
    return Outcome(result, standing, final_of(scores))


def final_of(scores: list[int]) -> Final:
    return Final(winners=[seat for seat in SEATS if scores[seat] == max(scores)], scores=scores)


def working_of(options: LanzhouOptions, result: LanzhouResult) -> LanzhouWorking:
    first, someone_left = result["first_winner"], any(seat["gains"]["fine"] for seat in result["seats"])
    working = LanzhouWorking(
        dealer_stays="nobody_won" if first is None else "won_first" if first == result["dealer"] else None,
        runs_lapse=options.stakes and someone_left,
    )
    if options.wild_tile:
        working["chicks"] = _chick_wins(options, result)
    return working


def _chick_wins(options: LanzhouOptions, result: LanzhouResult) -> list[ChickWin]:
    """A declared hand's kongs keep its waits, so the hand as it ends explains its earlier wins too."""
    return [
        ChickWin(seat=seat, tile=tile, stood_for=list(tiles))
        for seat, shown in enumerate(result["seats"])
        for tile in distinct(shown["won"])
        if (tiles := stood_for((*shown["hand"], tile), options.seven_pairs))
    ]


def _next_stakes(state: State) -> Stakes:
    """The dealer stays (连庄) unless another seat won first. Runs last until someone leaves."""
    stakes = state.stakes
    if any(player.gains.fine for player in state.players):
        stakes = stakes._replace(run=(0, 0, 0, 0))
    if state.first_winner in (None, stakes.dealer):
        return stakes._replace(repeats=stakes.repeats + 1)
    return Stakes(dealer=next_seat(stakes.dealer), run=stakes.run)


def _revealed(state: State, player: Player) -> RevealedSeat:
    return RevealedSeat(
        hand=list(player.hand),
        thrown=list(player.thrown),
        melds=shown_melds(player, reveal=True),
        declared=player.declared,
        waits=list(waits(player, state.options)) if player.declared else [],
        won=list(player.won),
        gains=cast(SeatGains, player.gains._asdict()),
    )
