"""Scores a finished deal, and the room that it belongs to."""

from collections.abc import Iterable, Sequence

from paizhuo.cards import points_in
from paizhuo.game import Final, Outcome
from paizhuo.games.wushik.forms import WushikResult, WushikStanding, WushikTally, WushikTerm
from paizhuo.games.wushik.state import SEATS, TEAMS, State, team_of
from paizhuo.games.wushik.views import taken_trick
from paizhuo.shuffle import MOST_DEALS

FIRST_OUT_GAINS = 20
HOLDING_CARDS_COSTS = 20
MARGIN_FOR_A_BASE = 50
ROOM_TARGET = 1000
BASES_FOR_THE_ROOM = 20


def outcome(state: State) -> Outcome:
    tallies = [_tally(state, seat) for seat in SEATS]
    points, bonuses = _by_team([tally["points"] for tally in tallies]), _by_team(state.bonuses)
    higher = _higher_team(points)
    winner = team_of(state.out[0]) if higher is None else higher
    margin = points[winner] - points[1 - winner]
    standing: WushikStanding = {
        "deals": state.earlier.deals + 1,
        "totals": _added(state.earlier.points, points),
        "total_bonuses": _added(state.earlier.bonuses, bonuses),
        "leader": state.out[0],
    }
    if state.options.room == "single":
        terms = terms_of_deal(winner, margin, bonuses, state.options.base)
        final: Final | None = _paid(winner, sum(term["amount"] for term in terms))
    else:
        final = _end_of_1000_room(standing, state.options.base)
    result: WushikResult = {
        "team_points": points,
        "bonuses": bonuses,
        "winning_team": winner,
        "margin": margin,
        "scores": final["scores"] if final else None,
        "totals": standing["totals"],
        "total_bonuses": standing["total_bonuses"],
        "tallies": tallies,
        "out": list(state.out),
        "last_trick": taken_trick(state.last_trick),
    }
    return Outcome(result, standing, final)


def terms_of_deal(winner: int, margin: int, bonuses: Sequence[int], base: int) -> list[WushikTerm]:
    """What each winner gains in the one-deal room."""
    steps, ahead = margin // MARGIN_FOR_A_BASE, bonuses[winner] - bonuses[1 - winner]
    return [
        {"cause": "win", "count": 1, "amount": base},
        {"cause": "margin", "count": steps, "amount": steps * base},
        {"cause": "bonuses", "count": ahead, "amount": ahead * base},
    ]


def _tally(state: State, seat: int) -> WushikTally:
    hand, taken = state.hands[seat], state.points[seat]
    first_out = FIRST_OUT_GAINS if seat == state.out[0] else 0
    penalty = HOLDING_CARDS_COSTS + points_in(hand) if hand else 0
    return {
        "taken": taken,
        "first_out": first_out,
        "penalty": penalty,
        "points": taken + first_out - penalty,
        "bonuses": state.bonuses[seat],
        "cards_left": list(hand),
    }


def room_as_it_stands(totals: Sequence[int], base: int) -> Final:
    higher = _higher_team(totals)
    if higher is None:
        return {"winners": [], "scores": [0 for _ in SEATS]}
    return _paid(higher, BASES_FOR_THE_ROOM * base)


def _end_of_1000_room(standing: WushikStanding, base: int) -> Final | None:
    totals = standing["totals"]
    is_won = max(totals) >= ROOM_TARGET and _higher_team(totals) is not None
    return room_as_it_stands(totals, base) if is_won or standing["deals"] >= MOST_DEALS else None


def _paid(winner: int, score: int) -> Final:
    return {
        "winners": [seat for seat in SEATS if team_of(seat) == winner],
        "scores": [score if team_of(seat) == winner else -score for seat in SEATS],
    }


def _higher_team(by_team: Sequence[int]) -> int | None:
    return None if by_team[0] == by_team[1] else by_team.index(max(by_team))


def _by_team(by_seat: Sequence[int]) -> list[int]:
    return [sum(by_seat[seat] for seat in SEATS if team_of(seat) == team) for team in TEAMS]


def _added(earlier: Iterable[int], now: Iterable[int]) -> list[int]:
    return [before + gained for before, gained in zip(earlier, now, strict=True)]
