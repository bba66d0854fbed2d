"""The plan that a careful player might leave on going away, made from their own view alone."""

from paizhuo.games.lanzhou.bots.distance import distance
from paizhuo.games.lanzhou.hands import HONOURS
from paizhuo.games.shengji.tricks.leading import parts_of
from paizhuo.games.wushik.bots.sorting import sort_hand
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.table.orders import LONGEST_PLAN


def lasting(actions):
    return {"actions": actions[:LONGEST_PLAN], "lasts": True} if actions else None


def wushik(options, seat, view):
    """Whole groups that beat the play on top, cheapest first. With 10 points at stake, 510Ks and bombs too.

    It plans nothing once anyone is down to five cards.
    """
    top = view["to_beat"]
    if top is None or not view["hand"] or any(0 < size <= 5 for size in view["hand_sizes"]):
        return None
    to_beat = combination_of(tuple(top["cards"]), options)
    plays = [
        {"type": "play", "cards": list(cards)}
        for combination, cards in sort_hand(view["hand"], options)
        if combination.beats(to_beat) and (not combination.is_trump or view["trick_points"] >= 10)
    ]
    return lasting(plays or [{"type": "pass"}])


def shengji(options, seat, view):
    """The highest cards of side suits, and then side pairs and tractors."""
    if view["phase"] != "play":
        return None
    order = options.order(view["level"], view["trump"])
    leads = [
        part
        for suit in order.suits[1:]
        for part in parts_of(order, suit, order.of_suit(view["hand"], suit))
        if part.shape.width > 1 or part.rank == order.places(suit, 1)[0].rank
    ]
    leads.sort(key=lambda part: -part.rank)
    return lasting([{"type": "play", "cards": list(part.cards)} for part in leads])


def lanzhou(options, seat, view):
    """While the hand lacks three tiles or more, a lone honour or terminal goes whatever is drawn."""
    hand = tuple(view["hand"])
    if view["phase"] != "play" or len(hand) % 3 != 1 or distance(hand, options).missing < 3:
        return None
    lone = [tile for tile in reversed(hand) if (tile in HONOURS or tile[0] in "19") and _is_lone(tile, hand)]
    return {"actions": [{"type": "discard", "tile": lone[0]}]} if lone else None


def _is_lone(tile, hand):
    reach = 0 if tile in HONOURS else 2
    return sum(other[1] == tile[1] and abs(int(other[0]) - int(tile[0])) <= reach for other in hand) == 1


PLANNERS = {"wushik": wushik, "shengji": shengji, "lanzhou": lanzhou}
