"""Who owes a decision, what they may choose, and when there is only one answer."""

from collections.abc import Sequence

from paizhuo.game import Owed, Sight, owed_by
from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.ending import spilling
from paizhuo.games.shengji.forms import (
    Decision,
    ShengjiCallState,
    ShengjiDeclareDecision,
    ShengjiPlayDecision,
    ShengjiSpillDecision,
    ShengjiView,
)
from paizhuo.games.shengji.levels import LEVELS
from paizhuo.games.shengji.opening.declaring import declarations_in, strength_of_declaration, trump_made_by
from paizhuo.games.shengji.opening.friends import callable_cards
from paizhuo.games.shengji.opening.theft import thefts_open_to
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.state import Deal
from paizhuo.games.shengji.tricks.following import Duty, duty_of, follow_with, only_follow
from paizhuo.games.shengji.tricks.ladders import NOTHING
from paizhuo.games.shengji.tricks.leading import lead_of, leads_of_one_part
from paizhuo.games.shengji.tricks.shapes import shape_of

ShengjiSight = Sight[ShengjiOptions, ShengjiView, Decision]


def owed_in(deal: Deal) -> Sequence[Owed]:
    match deal.phase:
        case "play":
            return owed_by(deal.turn, "play")
        case "declare" | "theft":
            return [
                Owed(seat, "declare", secret=True) for seat, cards in enumerate(deal.answers) if cards is None
            ]
        case "bury":
            return (Owed(deal.burier, "bury"),)
        case "call":
            return (Owed(deal.dealer, "call"),)
        case "spill":
            return (Owed(spilling.giver(deal), "spill"),)
        case "gift":
            return (Owed(deal.spill.offered[-1], "gift"),)
        case "over":
            return ()


def decision_of(deal: Deal, seat: int) -> Decision:
    match deal.phase:
        case "declare" | "theft":
            return _declare_decision(deal, seat)
        case "bury":
            return {"kind": "bury", "count": len(deal.kitty)}
        case "call":
            count, cards = deal.options.friends_called, callable_cards(deal.order)
            return {"kind": "call", "count": count, "cards": cards, "copies": deal.options.decks}
        case "spill":
            return _spill_decision(deal, seat)
        case "gift":
            giver, level = spilling.giver(deal), spilling.level_after_gift(deal, seat)
            return {"kind": "gift", "giver": giver, "count": deal.spill.spare[giver], "level": LEVELS[level]}
        case _:
            return _play_decision(deal, seat)


def order_in(sight: ShengjiSight) -> Order:
    return sight.options.order(sight.view["level"], sight.view["trump"])


def burier_in(view: ShengjiView) -> int:
    """Who took the kitty last."""
    return view["thefts"][-1]["seat"] if "thefts" in view else view["dealer_side"][0]


def open_calls(view: ShengjiView) -> list[ShengjiCallState]:
    """Those by which a friend may yet join, for all that everyone knows."""
    return [call for call in view["calls"] if call["seat"] is None and "lost" not in call]


def duty_in(decision: ShengjiPlayDecision) -> Duty | None:
    """The duty that a play decision describes, or None for a leader."""
    if decision["suit"] is None or decision["count"] is None:
        return None
    shapes = [tuple(shape_of(**shape) for shape in shapes) for shapes in decision["shapes"]]
    return Duty(
        decision["suit"], decision["count"], decision["required"], decision["choices"], shapes or NOTHING
    )


def only_action(sight: ShengjiSight) -> Action | None:
    decision, hand = sight.decision, sight.view["hand"]
    if decision["kind"] == "declare" and not decision["declarations"]:
        return {"type": "pass"}
    if decision["kind"] == "bury" and len(set(hand)) == 1:
        return {"type": "bury", "cards": hand[: decision["count"]]}
    if decision["kind"] == "play" and (duty := duty_in(decision)):
        cards = only_follow(order_in(sight), duty)
        return {"type": "play", "cards": cards} if cards else None
    return last_play(sight)


def last_play(sight: ShengjiSight) -> Action | None:
    """The whole hand, if that is all that can be played. A leader with more than one card has a choice."""
    decision, hand = sight.decision, sight.view["hand"]
    if decision["kind"] == "play" and len(hand) == (decision["count"] or 1):
        return {"type": "play", "cards": list(hand)}
    return None


def any_action(sight: ShengjiSight) -> Action:
    decision, hand = sight.decision, sight.view["hand"]
    if decision["kind"] == "bury":
        return {"type": "bury", "cards": hand[-decision["count"] :]}
    if decision["kind"] == "call":
        called = decision["cards"][: decision["count"]]
        return {"type": "call", "friends": [{"card": card, "nth": 1} for card in called]}
    if decision["kind"] == "play":
        duty = duty_in(decision)
        return {
            "type": "play",
            "cards": follow_with(order_in(sight), duty, duty.choices) if duty else hand[-1:],
        }
    return {"type": "pass"}


def _declare_decision(deal: Deal, seat: int) -> ShengjiDeclareDecision:
    options, order = deal.options, deal.order
    is_for_kitty = deal.phase == "theft"
    held = thefts_open_to(deal, seat) if is_for_kitty else declarations_in(options, order, deal.hands[seat])
    return {
        "kind": "declare",
        "declarations": [
            {
                "cards": list(cards),
                "trump": trump_made_by(options, cards[0]),
                "strength": strength_of_declaration(options, order, cards),
            }
            for cards in held
        ],
    }


def _spill_decision(deal: Deal, seat: int) -> ShengjiSpillDecision:
    return {
        "kind": "spill",
        "count": deal.spill.spare[seat],
        "offer": [
            {"seat": winner, "level": LEVELS[spilling.level_after_gift(deal, winner)]}
            for winner in spilling.may_be_offered(deal)
        ],
        "lower": [
            {"seat": loser, "level": LEVELS[spilling.level_after_fall(deal, loser)]}
            for loser in spilling.losers(deal)
        ],
    }


def _lead_decision(deal: Deal, hand: list[str]) -> ShengjiPlayDecision:
    decision: ShengjiPlayDecision = {
        "kind": "play",
        "suit": None,
        "count": None,
        "required": [],
        "choices": hand,
        "shapes": [],
    }
    if not deal.options.rules.throws:
        decision["leads"] = list(map(list, leads_of_one_part(deal.order, hand)))
    return decision


def _play_decision(deal: Deal, seat: int) -> ShengjiPlayDecision:
    hand = deal.order.for_display(deal.hands[seat])
    if not deal.trick.plays:
        return _lead_decision(deal, hand)
    duty = duty_of(deal.order, lead_of(deal.order, deal.trick.plays[0]), hand)
    return {
        "kind": "play",
        "suit": duty.suit,
        "count": duty.size,
        "required": list(duty.required),
        "choices": list(duty.choices),
        "shapes": [
            [{"width": shape.width, "length": shape.length} for shape in shapes]
            for shapes in duty.shapes
            if shapes
        ],
    }
