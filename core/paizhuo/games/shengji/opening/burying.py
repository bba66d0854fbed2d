"""Taking up the kitty (底牌), and burying as many cards (扣底)."""

from collections.abc import Sequence

from paizhuo.cards import without
from paizhuo.game import Event, Step
from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.seats import with_seat
from paizhuo.games.shengji.state import Deal, Trick


def hand_over_kitty(deal: Deal) -> Step[Deal]:
    deal = deal._replace(trick=Trick(deal.dealer))
    if not deal.kitty:
        return leave_kitty(deal), ()
    return deal._replace(phase="bury"), [_kitty_event("kitty_taken", deal)]


def bury(deal: Deal, cards: Sequence[str]) -> Step[Deal]:
    if len(cards) != len(deal.kitty):
        raise refusals.wrong_number_buried(len(deal.kitty))
    hand = without(deal.hand(deal.burier), cards)
    deal = deal._replace(hands=with_seat(deal.hands, deal.burier, hand), kitty=tuple(cards))
    return leave_kitty(deal), [_kitty_event("kitty_buried", deal)]


def leave_kitty(deal: Deal) -> Deal:
    """The dealer calls any friends, and leads."""
    return deal._replace(phase="call" if deal.options.friends_called else "play")


def _kitty_event(what: str, deal: Deal) -> Event:
    public = {"type": what, "seat": deal.burier, "count": len(deal.kitty)}
    return Event(public, (deal.burier, {"cards": deal.order.for_display(deal.kitty)}))
