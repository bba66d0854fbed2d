"""Calling friends (找朋友), and their joining the dealer's side."""

from collections.abc import Sequence

from paizhuo.cards import SUITED_CARDS
from paizhuo.game import Event, Step
from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.actions import ShengjiCalledCard
from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.state import Call, Deal


def callable_cards(order: Order) -> list[str]:
    return order.for_display(card for card in SUITED_CARDS if order.suit[card] != "trump")


def call_friends(deal: Deal, friends: Sequence[ShengjiCalledCard]) -> Step[Deal]:
    calls = tuple(Call(friend["card"], friend["nth"]) for friend in friends)
    if len(calls) != deal.options.friends_called:
        raise refusals.wrong_number_called(deal.options.friends_called)
    for call in calls:
        if deal.order.suit[call.card] == "trump":
            raise refusals.called_a_trump(call.card)
        if not 1 <= call.nth <= deal.options.decks:
            raise refusals.no_such_copy(deal.options.decks)
    if len(set(calls)) < len(calls):
        raise refusals.called_twice()
    called = [{"card": call.card, "nth": call.nth} for call in calls]
    event = Event({"type": "friends_called", "seat": deal.dealer, "friends": called})
    return deal._replace(phase="play", calls=calls), [event]


def answer_calls(deal: Deal, seat: int, cards: Sequence[str]) -> Step[Deal]:
    """Whoever plays a called copy joins, unless already on that side. The cards are not yet in the trick."""
    events = []
    for index, (card, nth, answered_by) in enumerate(deal.calls):
        if answered_by is None and card in cards and deal.copies_played(card) + cards.count(card) >= nth:
            joins = seat not in deal.side
            events.append(
                Event(
                    {
                        "type": "friend_joined" if joins else "call_wasted",
                        "seat": seat,
                        "card": card,
                        "nth": nth,
                    }
                )
            )
            deal = deal._replace(
                calls=(*deal.calls[:index], Call(card, nth, seat), *deal.calls[index + 1 :]),
                side=(*deal.side, seat) if joins else deal.side,
            )
    return deal, events
