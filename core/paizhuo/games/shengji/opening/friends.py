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
    if seat in deal.side and deal.options.rules.skip_own_copies:
        return _skip_copies(deal, seat, cards)
    events = []
    for index, call in enumerate(deal.calls):
        if call.card not in cards or call.seat is not None:
            continue
        if copies_counted(deal, call) + cards.count(call.card) >= call.nth:
            joins = seat not in deal.side
            events.append(_event("friend_joined" if joins else "call_wasted", seat, call))
            deal = deal._replace(
                calls=(*deal.calls[:index], call._replace(seat=seat), *deal.calls[index + 1 :]),
                side=(*deal.side, seat) if joins else deal.side,
            )
    return deal, events


def copies_counted(deal: Deal, call: Call) -> int:
    return deal.copies_played(call.card) - call.skipped


def _skip_copies(deal: Deal, seat: int, cards: Sequence[str]) -> Step[Deal]:
    calls = tuple(call._replace(skipped=call.skipped + cards.count(call.card)) for call in deal.calls)
    decks = deal.options.decks
    lost = [
        now for was, now in zip(deal.calls, calls, strict=True) if now.is_lost(decks) > was.is_lost(decks)
    ]
    return deal._replace(calls=calls), [_event("call_lost", seat, call) for call in lost]


def _event(what: str, seat: int, call: Call) -> Event:
    return Event({"type": what, "seat": seat, "card": call.card, "nth": call.nth})
