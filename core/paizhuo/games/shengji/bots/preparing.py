"""Before play: declaring, taking the kitty, burying and calling."""

from collections.abc import Sequence
from itertools import combinations

from paizhuo.cards import DECK, points_in
from paizhuo.games.shengji.actions import ShengjiCalledCard
from paizhuo.games.shengji.bots.memory import Memory
from paizhuo.games.shengji.bots.worth import worth_of_cards
from paizhuo.games.shengji.decisions import ShengjiSight, burier_in
from paizhuo.games.shengji.forms import ShengjiDeclareDecision
from paizhuo.games.shengji.opening.friends import callable_cards
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Order, Trump
from paizhuo.games.shengji.tricks.filling import stock_of

A_VOID = 10.0
LAST_TRICK_RISK = 2.3
SAFE_IN_KITTY = 0.35
"""For each buried point: what it costs if the last trick is surely lost, and what it saves anyway."""
WON_ANYWAY = 0.9
"""For each point that an attacker buries: what it might have brought in a trick, and the risk of waiting."""
A_BURIAL = 4.0
A_RIVALS_BURIAL = 4.0
"""In trumps: what it is worth to bury, and how much more if that undoes the other side's burial."""


def choose_declaration(sight: ShengjiSight, decision: ShengjiDeclareDecision) -> list[str] | None:
    """The trump in which the hand is longest, as strongly as it can be shown, unless that is short."""
    best = max(
        decision["declarations"],
        key=lambda choice: (_advantage(sight, choice["trump"]), choice["strength"]),
        default=None,
    )
    if best and (standing := sight.view["trump"]):
        return best["cards"] if _worth_a_theft(sight, best["trump"], standing) else None
    # In a first deal a declaration may also win the kitty, which is worth a trump in 25 cards.
    least = -len(sight.view["hand"]) / 25 if sight.view["dealer"] is None else 0
    if sight.options.friends and sight.view["dealer"] == sight.seat:
        least = -3  # With no partner to rely on, nearly any suit is better than another player's long one.
    return best["cards"] if best and _advantage(sight, best["trump"]) >= least else None


def _worth_a_theft(sight: ShengjiSight, trump: Trump, standing: Trump) -> bool:
    """Burying is worth so much that only a far worse trump outweighs it."""
    side = sight.view["dealer_side"]
    from_a_partner = not sight.options.friends and (burier_in(sight.view) in side) == (sight.seat in side)
    given_up = _advantage(sight, standing) - _advantage(sight, trump)
    return given_up <= A_BURIAL + (0 if from_a_partner else A_RIVALS_BURIAL)


def _advantage(sight: ShengjiSight, trump: Trump) -> float:
    """How many more trumps the hand would have than an average hand, with a little for pairs."""
    order, hand = sight.options.order(sight.view["level"], trump), sight.view["hand"]
    held = order.of_suit(hand, "trump")
    average = len(order.of_suit(DECK, "trump")) * len(hand) / len(DECK)
    advantage = len(held) + len(stock_of(order, held).pairs) / 4 - average
    # The jokers that declare no-trump are as good under any other trump.
    return advantage - 2 if trump == "none" else advantage


def choose_burial(sight: ShengjiSight, count: int) -> list[str]:
    """Empties short side suits of all but their top cards, and buries points only behind strong trumps."""
    memory, hand = Memory(sight), sight.view["hand"]
    order, decks = memory.order, sight.options.decks
    worth = worth_of_cards(memory, hand, decks)
    trumps = order.of_suit(hand, "trump")
    share = len(trumps) / (len(trumps) + memory.unseen_in["trump"])
    holds_the_top = bool(trumps) and not memory.higher_than("trump", order.rank[trumps[0]])
    safety = min(1, share * sight.options.players / 3 + 0.25 * holds_the_top)
    if sight.seat in sight.view["dealer_side"]:
        a_point = LAST_TRICK_RISK * (1 - safety) - SAFE_IN_KITTY
    else:
        a_point = WON_ANYWAY - LAST_TRICK_RISK * safety
    cost = {card: worth[card] + points_in([card]) * a_point for card in worth}
    cheapest_first = sorted(hand, key=lambda card: (order.suit[card] == "trump", cost[card]))
    losers = {
        suit: [card for card in order.of_suit(hand, suit) if memory.higher_than(suit, order.rank[card])]
        for suit in order.suits[1:]
    }
    burials = []
    for voids in range(len(losers) + 1):
        for suits in combinations(losers, voids):
            emptied = [card for suit in suits for card in losers[suit]]
            if len(emptied) <= count:
                buried = [*emptied, *(card for card in cheapest_first if card not in emptied)][:count]
                burials.append((sum(cost[card] for card in buried) - A_VOID * voids, buried))
    return order.for_display(min(burials)[1])


def calls_for(
    options: ShengjiOptions, order: Order, hand: Sequence[str], kitty: Sequence[str]
) -> list[ShengjiCalledCard]:
    """Top cards that others hold, each the first copy after the dealer's own, in suits that it can lead."""
    ranked = []
    for card in callable_cards(order):
        suit, held = order.suit[card], hand.count(card)
        from_top = order.places(suit, 1)[0].rank - order.rank[card]
        cannot_lead = len(order.of_suit(hand, suit)) == held
        for nth in range(1, options.decks + 1):
            copy = nth + held if options.rules.skip_own_copies else nth
            never_called = not held < copy <= options.decks - kitty.count(card)
            ranked.append((never_called, from_top, nth + cannot_lead, card, nth))
    return [{"card": card, "nth": nth} for *_, card, nth in sorted(ranked)[: options.friends_called]]
