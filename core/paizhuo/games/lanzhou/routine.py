"""Answers that need no thought: the only legal one, and those that a seat's standing orders give."""

from collections.abc import Sequence

from paizhuo.game import GameOrder
from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.decisions import LanzhouSight, TurnDecision


def forced(sight: LanzhouSight) -> Action | None:
    decision = sight.decision
    if decision["kind"] == "throw" and decision["sizes"] == [0]:
        return {"type": "throw", "tiles": []}
    if decision["kind"] == "turn":
        return _only_discard(decision)
    return None


def idle_discard(sight: LanzhouSight) -> Action | None:
    decision = sight.decision
    if decision["kind"] == "turn" and sight.view["seats"][sight.seat]["declared"]:
        return _only_discard(decision)
    return None


def any_action(sight: LanzhouSight) -> Action:
    decision = sight.decision
    if decision["kind"] == "turn":
        return {"type": "discard", "tile": decision["discards"][0]}
    if decision["kind"] == "throw":
        return {"type": "throw", "tiles": []}
    return {"type": "stake"} if decision["kind"] == "stake" else {"type": "pass"}


def take_win(sight: LanzhouSight, on: bool) -> Action | None:
    decision = sight.decision
    drew_it = decision["kind"] == "turn" and decision["win"]
    is_offered_it = decision["kind"] == "claim" and "win" in decision["claims"]
    return {"type": "win"} if on and (drew_it or is_offered_it) else None


def claim_listed(sight: LanzhouSight, listed: Sequence[str] | None) -> Action | None:
    """It never passes a win."""
    claim = sight.decision
    if listed is None or claim["kind"] != "claim" or "win" in claim["claims"]:
        return None
    if claim["tile"] not in listed:
        return {"type": "pass"}
    return {"type": "kong", "tile": claim["tile"]} if "kong" in claim["claims"] else {"type": "pung"}


def keep_stakes(sight: LanzhouSight, on: bool) -> Action | None:
    return {"type": "stake"} if on and sight.decision["kind"] == "stake" else None


ORDERS = (
    GameOrder("win", take_win, outranks_plans=True),
    GameOrder("claims", claim_listed),
    GameOrder("keep_stakes", keep_stakes),
)


def _only_discard(turn: TurnDecision) -> Action | None:
    if len(turn["discards"]) > 1 or turn["ready"] or turn["kongs"] or turn["win"]:
        return None
    return {"type": "discard", "tile": turn["discards"][0]}
