"""What a seat is shown, and what it is asked."""

from paizhuo.games.wushik.forms import WushikDecision, WushikTakenTrick, WushikTurn, WushikView
from paizhuo.games.wushik.holding import Holding
from paizhuo.games.wushik.state import State, Trick, Turn, last_play, points_of, to_beat
from paizhuo.games.wushik.tricks import bonuses_of


def view(state: State, seat: int | None) -> WushikView:
    seen: WushikView = {
        "deal": state.earlier.deals + 1,
        "totals": list(state.earlier.points),
        "total_bonuses": list(state.earlier.bonuses),
        "hand_sizes": [len(hand) for hand in state.hands],
        "to_play": state.to_play,
        "trick": [_turn(turn) for turn in state.trick],
        "trick_points": points_of(state.trick),
        "to_beat": _last_play(state.trick),
        "last_trick": taken_trick(state.last_trick) if state.last_trick else None,
        "played": [list(cards) for cards in state.played],
        "points": list(state.points),
        "bonuses": list(state.bonuses),
        "out": list(state.out),
    }
    if seat is not None:
        seen["hand"] = list(state.hands[seat])
    return seen


def decision(state: State, seat: int) -> WushikDecision:
    holding = Holding(state.hands[seat], state.options)
    legal = holding.combinations(to_beat(state.trick))
    return {
        "kind": "play",
        "can_pass": bool(state.trick),
        "to_beat": _last_play(state.trick),
        "plays": [{"kind": each.kind, "cards": list(holding.cards_for(each))} for each in legal],
    }


def taken_trick(trick: Trick) -> WushikTakenTrick:
    return {
        "turns": [_turn(turn) for turn in trick],
        "seat": last_play(trick).seat,
        "points": points_of(trick),
        "bonuses": bonuses_of(trick),
    }


def _last_play(trick: Trick) -> WushikTurn | None:
    return _turn(last_play(trick)) if trick else None


def _turn(turn: Turn) -> WushikTurn:
    seat, cards, combination = turn
    return {"seat": seat, "kind": combination.kind if combination else "pass", "cards": list(cards)}
