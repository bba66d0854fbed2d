"""Wushik's easy passes, and plans for the rest of a trick."""

from collections.abc import Sequence

from paizhuo.game import Json
from paizhuo.games.wushik.bots.sorting import sort_hand
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.forms import Action, WushikDecision, WushikSight, WushikTurn, WushikView
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.games.wushik.state import partner_of
from paizhuo.pace import Pace
from paizhuo.text import Text

WORTH_A_FIGHT = 10
NEARLY_OUT = 5
_PASS: Action = {"type": "pass"}


class WushikPace(Pace[WushikOptions, Action, WushikView, WushikDecision]):
    easy_cases = {
        "partner_on_top": Text(
            "Your partner's play is on top, and you cannot go out.", "对家的牌最大，你也不能一手出完。"
        ),
        "too_dear": Text(
            "To beat it you would have to break up a pair, triple or run, or use a 510K or a bomb. The trick "
            "holds under 10 points, its player has more than five cards, and you cannot go out.",
            "不拆牌、不用五十K或炸弹就管不上，而这一轮不到 10 分，对方手里多于五张，你也不能一手出完。",
        ),
    }
    lasting_plan = Text(
        "For the rest of this trick, make the first planned play that beats an opponent, or else pass.",
        "这一轮里，预设的牌能管上对手就出，否则不要。",
    )
    lasting_types = ("play", "pass")
    spent_plan = (_PASS,)

    def easy_case(self, sight: WushikSight) -> str | None:
        view, top, plays = sight.view, sight.decision["to_beat"], sight.decision["plays"]
        if top is None or any(len(play["cards"]) == len(view["hand"]) for play in plays):
            return None
        if top["seat"] == partner_of(sight.seat):
            return "partner_on_top"
        is_idle = view["trick_points"] < WORTH_A_FIGHT and view["hand_sizes"][top["seat"]] > NEARLY_OUT
        return "too_dear" if is_idle and not _is_beaten_by_a_whole_group(sight, top) else None

    def easy_action(self, sight: WushikSight) -> Action:
        return _PASS

    def planned(self, sight: WushikSight, legal: Sequence[Action]) -> Action | None:
        if (top := sight.decision["to_beat"]) is None:
            return None
        if top["seat"] == partner_of(sight.seat):
            return _PASS
        return next((action for action in legal if action["type"] == "play"), _PASS)

    def ends_plan(self, event: Json, seat: int) -> bool:
        return bool(event["type"] == "trick_taken")


def _is_beaten_by_a_whole_group(sight: WushikSight, top: WushikTurn) -> bool:
    to_beat = combination_of(tuple(top["cards"]), sight.options)
    held = (group.combination for group in sort_hand(sight.view["hand"], sight.options))
    return any(to_beat and not each.is_trump and each.beats(to_beat) for each in held)


PACE = WushikPace()
