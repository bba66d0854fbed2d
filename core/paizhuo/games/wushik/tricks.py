"""Playing, passing and taking tricks."""

from collections.abc import Sequence
from typing import TypeVar

from paizhuo.cards import without
from paizhuo.game import Event, Step
from paizhuo.games.wushik import refusals
from paizhuo.games.wushik.combinations import Combination, combination_of
from paizhuo.games.wushik.deck import Cards, in_order
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.games.wushik.state import SEATS, State, Trick, Turn, last_play, partner_of, points_of, to_beat

T = TypeVar("T")


def play(state: State, seat: int, chosen: Sequence[str]) -> Step[State]:
    hand = without(state.hands[seat], chosen)
    cards = in_order(chosen)
    combination = combination_in(state.options, cards)
    if (last := to_beat(state.trick)) and not combination.beats(last):
        raise refusals.does_not_beat(combination, last, state.options)

    events = [Event({"type": "played", "seat": seat, "kind": combination.kind, "cards": list(cards)})]
    out = state.out
    if not hand:
        out = (*out, seat)
        events.append(Event({"type": "went_out", "seat": seat, "place": len(out)}))
    state = state._replace(
        hands=_with(state.hands, seat, hand),
        to_play=_next_with_cards(state, seat),
        trick=(*state.trick, Turn(seat, cards, combination)),
        played=_with(state.played, seat, state.played[seat] + cards),
        out=out,
    )
    if not hand and partner_of(seat) in out:
        return _take_trick(state, state.trick, events, leader=None)
    return state, events


def combination_in(options: WushikOptions, cards: Cards) -> Combination:
    combination = combination_of(cards, options)
    if combination is None:
        raise refusals.no_combination(cards, options)
    return combination


def pass_turn(state: State, seat: int) -> Step[State]:
    if not state.trick:
        raise refusals.must_lead()
    events = [Event({"type": "passed", "seat": seat})]
    trick = (*state.trick, Turn(seat))
    holder, following = last_play(trick).seat, _next_with_cards(state, seat)
    # Every other seat with cards has passed once the turn would reach the last player, or skip over them.
    if _steps(seat, following) < _steps(seat, holder):
        return state._replace(trick=trick, to_play=following), events
    return _take_trick(state, trick, events, leader=holder if state.hands[holder] else _heir(state, holder))


def bonuses_of(trick: Trick) -> int:
    last = to_beat(trick)
    return last.bonuses if last else 0


def _take_trick(state: State, trick: Trick, events: list[Event], leader: int | None) -> Step[State]:
    taker, points, bonuses = last_play(trick).seat, points_of(trick), bonuses_of(trick)
    taken = [Event({"type": "trick_taken", "seat": taker, "points": points, "bonuses": bonuses})]
    if leader not in (taker, None):
        taken.append(Event({"type": "lead_given", "seat": leader}))
    state = state._replace(
        to_play=leader,
        trick=(),
        last_trick=trick,
        points=_with(state.points, taker, state.points[taker] + points),
        bonuses=_with(state.bonuses, taker, state.bonuses[taker] + bonuses),
    )
    return state, events + taken


def _heir(state: State, taker: int) -> int:
    return _next_with_cards(state, taker + state.options.steps_to_heir - 1)


def _next_with_cards(state: State, seat: int) -> int:
    following = (seat + 1) % len(SEATS)
    while not state.hands[following]:
        following = (following + 1) % len(SEATS)
    return following


def _steps(start: int, end: int) -> int:
    return (end - start) % len(SEATS)


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
