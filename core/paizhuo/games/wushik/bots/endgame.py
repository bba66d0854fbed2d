"""Solves the end of a deal by the rules themselves, once two seats are left and both hands are known."""

from collections.abc import Callable, Iterator
from math import inf

from paizhuo.games.wushik import scoring, tricks
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.deck import Cards, in_order
from paizhuo.games.wushik.forms import WushikSight
from paizhuo.games.wushik.holding import Holding
from paizhuo.games.wushik.state import SEATS, Earlier, State, Turn, team_of, to_beat

Worth = Callable[[int, int], float]
"""Of a lead in points and a lead in bonuses."""


class TooLong(Exception):
    """The endgame has more positions than may be looked at."""


def solve(sight: WushikSight, other: Cards, worth: Worth, positions: int) -> list[Cards]:
    """Every move that does best against the best replies. A pass has no cards."""
    solver, best = _Solver(team_of(sight.seat), worth, positions), -inf
    found: list[Cards] = []
    for cards, after in _moves(_state(sight, in_order(other))):
        value = solver.value(after, best - 0.01, inf)
        if value > best:
            best, found = value, []
        if value == best:
            found.append(cards)
    return found


class _Solver:
    def __init__(self, team: int, worth: Worth, positions: int) -> None:
        self._team, self._worth, self._left = team, worth, positions

    def value(self, state: State, low: float, high: float) -> float:
        """Alpha-beta: exact between the bounds, and otherwise the bound that it passes."""
        self._left -= 1
        if self._left < 0:
            raise TooLong
        if state.to_play is None:
            result, team = scoring.outcome(state).result, self._team
            return self._worth(
                *(result[key][team] - result[key][1 - team] for key in ("team_points", "bonuses"))
            )
        is_ours = team_of(state.to_play) == self._team
        for _, after in _moves(state):
            value = self.value(after, low, high)
            low, high = (max(low, value), high) if is_ours else (low, min(high, value))
            if low >= high:
                break
        return low if is_ours else high


def _moves(state: State) -> Iterator[tuple[Cards, State]]:
    """The longest plays come first, as they settle matters soonest."""
    seat = state.to_play
    assert seat is not None
    holding = Holding(state.hands[seat], state.options)
    for combination in sorted(holding.combinations(to_beat(state.trick)), key=lambda each: -each.size):
        cards = holding.cards_for(combination)
        yield cards, tricks.play(state, seat, cards)[0]
    if state.trick:
        yield (), tricks.pass_turn(state, seat)[0]


def _state(sight: WushikSight, other: Cards) -> State:
    options, seat, view, _ = sight
    hands = [other if view["hand_sizes"][each] else () for each in SEATS]
    hands[seat] = tuple(view["hand"])
    turns = [(turn["seat"], tuple(turn["cards"])) for turn in view["trick"]]
    return State(
        options,
        Earlier(),
        tuple(hands),
        to_play=seat,
        trick=tuple(Turn(by, cards, combination_of(cards, options)) for by, cards in turns),
        points=tuple(view["points"]),
        bonuses=tuple(view["bonuses"]),
        out=tuple(view["out"]),
    )
