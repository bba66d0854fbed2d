"""Mahjong's idle draws and claims, and plans for discards in order."""

from collections.abc import Sequence

from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.bots import normal
from paizhuo.games.lanzhou.bots.distance import distance
from paizhuo.games.lanzhou.decisions import ClaimDecision, Decision, LanzhouSight, TurnDecision
from paizhuo.games.lanzhou.hands import distinct, without
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.state import Tiles
from paizhuo.games.lanzhou.views import LanzhouView
from paizhuo.pace import Pace
from paizhuo.text import Text


class LanzhouPace(Pace[LanzhouOptions, Action, LanzhouView, Decision]):
    easy_cases = {
        "idle_draw": Text(
            "Your draw brings the hand no nearer, and you cannot declare, kong or win.",
            "摸到的牌没有进张，也不能报听、杠或胡。",
        ),
        "idle_claim": Text(
            "A pung would bring the hand no nearer, and you cannot declare, kong or win.",
            "碰了也没有进张，也不能报听、杠或胡。",
        ),
    }
    lasting_plan = Text(
        "Discard the planned tiles in order, until a draw helps or you could declare or kong.",
        "按顺序打出预设的牌，直到摸到进张，或者可以报听、杠。",
    )
    lasting_types = ("discard",)

    def easy_case(self, sight: LanzhouSight) -> str | None:
        decision = sight.decision
        if decision["kind"] == "turn" and _is_idle_draw(sight, decision):
            return "idle_draw"
        return "idle_claim" if decision["kind"] == "claim" and _is_idle_claim(sight, decision) else None

    def easy_action(self, sight: LanzhouSight) -> Action:
        return {"type": "pass"} if sight.decision["kind"] == "claim" else normal.choose(sight)

    def is_for_plan(self, sight: LanzhouSight) -> bool:
        return sight.decision["kind"] == "turn"

    def planned(self, sight: LanzhouSight, legal: Sequence[Action]) -> Action | None:
        return legal[0] if legal and self.easy_case(sight) else None


def _is_idle_draw(sight: LanzhouSight, turn: TurnDecision) -> bool:
    hand, drawn = tuple(sight.view["hand"]), sight.view["drawn"]
    if drawn is None or turn["ready"] or turn["kongs"] or turn["win"]:
        return False
    return _missing_after_discard(sight, hand) >= _missing(sight, without(hand, drawn))


def _is_idle_claim(sight: LanzhouSight, claim: ClaimDecision) -> bool:
    if claim["claims"] != ["pung"]:
        return False
    hand = tuple(sight.view["hand"])
    after = _missing_after_discard(sight, without(hand, claim["tile"], claim["tile"]))
    could_declare = after == 1
    return after >= _missing(sight, hand) and not could_declare


def _missing(sight: LanzhouSight, hand: Tiles) -> int:
    return distance(hand, sight.options).missing


def _missing_after_discard(sight: LanzhouSight, hand: Tiles) -> int:
    return min(_missing(sight, without(hand, tile)) for tile in distinct(hand))


PACE = LanzhouPace()
