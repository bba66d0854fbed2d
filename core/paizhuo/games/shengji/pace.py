"""Shengji's easy follows, and plans for a run of leads."""

from collections.abc import Sequence

from paizhuo.game import Json
from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.bots import normal
from paizhuo.games.shengji.decisions import ShengjiSight, duty_in, open_calls, order_in
from paizhuo.games.shengji.forms import Decision, ShengjiView
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.tricks.filling import places_held, stock_of
from paizhuo.games.shengji.tricks.following import Duty
from paizhuo.games.shengji.tricks.leading import Lead, lead_of, wider_answers
from paizhuo.games.shengji.tricks.winning import CANNOT_WIN, Strength, strength_of
from paizhuo.pace import Pace
from paizhuo.text import Text


class ShengjiPace(Pace[ShengjiOptions, Action, ShengjiView, Decision]):
    easy_cases = {
        "cannot_win": Text(
            "You follow, and nothing that you may play would be winning the trick.",
            "跟牌时，怎么出都大不过。",
        ),
        "side_has_it": Text("You play last, and your side has the trick.", "你最后一个出，本方已经最大。"),
    }
    lasting_plan = Text(
        "Lead the planned cards in order, until someone else takes a trick.",
        "轮到你领出时，按顺序出预设的牌，直到别人赢下一轮。",
    )
    lasting_types = ("play",)

    def easy_case(self, sight: ShengjiSight) -> str | None:
        view, decision, trick = sight.view, sight.decision, sight.view["trick"]
        if decision["kind"] != "play" or not (duty := duty_in(decision)) or not trick:
            return None
        if any(call["card"] in duty.choices for call in open_calls(view)):
            return None  # Whether to join the dealer is the player's to decide.
        is_last = len(trick["plays"]) == len(view["hand_sizes"]) - 1
        if is_last and _are_known_allies(view, sight.seat, trick["winner"]):
            return "side_has_it"
        order = order_in(sight)
        lead = lead_of(order, tuple(trick["plays"][0]["cards"]))
        best = max(strength_of(order, lead, play["cards"]) for play in trick["plays"])
        return "cannot_win" if _strongest_follow(order, lead, duty) <= best else None

    def easy_action(self, sight: ShengjiSight) -> Action:
        return normal.choose(sight)

    def is_for_plan(self, sight: ShengjiSight) -> bool:
        return sight.decision["kind"] == "play" and duty_in(sight.decision) is None

    def planned(self, sight: ShengjiSight, legal: Sequence[Action]) -> Action | None:
        return legal[0] if legal else None

    def ends_plan(self, event: Json, seat: int) -> bool:
        """Leads that were planned under one trump are not meant for another."""
        return bool(
            event["type"] == "kitty_stolen" or (event["type"] == "trick_won" and event["seat"] != seat)
        )


def _are_known_allies(view: ShengjiView, seat: int, other: int | None) -> bool:
    with_dealer = seat in view["dealer_side"], other in view["dealer_side"]
    sides_are_known = not open_calls(view)
    return all(with_dealer) or (sides_are_known and not any(with_dealer))


def _strongest_follow(order: Order, lead: Lead, duty: Duty) -> Strength:
    """A play with the lead's own shapes is always legal, so the best is found in the whole holding."""
    if duty.required:
        return strength_of(order, lead, duty.required) if len(duty.required) == duty.size else CANNOT_WIN
    held = order.of_suit(duty.choices, lead.suit) or order.of_suit(duty.choices, "trump")
    if len(held) < lead.size:
        return CANNOT_WIN
    suit, stock = order.suit[held[0]], stock_of(order, held)
    bombs = [
        Strength(shape.width, suit == "trump", place.rank)
        for shape in wider_answers(order, lead)
        for place in places_held(order, suit, shape, stock)
    ]
    return max([strength_of(order, lead, held), *bombs])


PACE = ShengjiPace()
