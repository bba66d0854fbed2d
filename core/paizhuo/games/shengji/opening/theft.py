"""Taking the kitty (炒地皮): after each burial, a sealed round in which a stronger declaration takes it."""

from collections.abc import Sequence

from paizhuo.cards import without
from paizhuo.game import Event, Step
from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.opening.burying import hand_over_kitty, leave_kitty
from paizhuo.games.shengji.opening.declaring import declarations_in, strength_of_declaration, trump_made_by
from paizhuo.games.shengji.seats import seats_from, with_seat
from paizhuo.games.shengji.state import Cards, Deal, Theft

FEWEST_CARDS = 2


def is_open_to_theft(deal: Deal) -> bool:
    """Whether a round follows the burial. That, and who is asked, never depends on what anyone holds."""
    rules = deal.options.rules
    return rules.kitty_theft and _standing_strength(deal) < max(rules.declarations.values())


def offer_kitty(deal: Deal, burial: Sequence[Event]) -> Step[Deal]:
    if not is_open_to_theft(deal):
        return deal, burial
    answers = with_seat((None,) * len(deal.hands), deal.burier, ())
    opened = Event({"type": "theft_opened", "seat": deal.burier})
    return deal._replace(phase="theft", answers=answers), [*burial, opened]


def thefts_open_to(deal: Deal, seat: int) -> list[Cards]:
    """The declarations with which the seat could take the kitty, weakest first."""
    standing = _standing_strength(deal)
    return [
        cards
        for cards in declarations_in(deal.options, deal.order, deal.hands[seat])
        if len(cards) >= FEWEST_CARDS and _strength(deal, cards) > standing
    ]


def declare(deal: Deal, seat: int, cards: Sequence[str]) -> Step[Deal]:
    without(deal.hands[seat], cards)
    if not _strength(deal, cards):
        raise refusals.not_a_declaration(thefts_open_to(deal, seat), is_for_kitty=True)
    if tuple(cards) not in (thefts := thefts_open_to(deal, seat)):
        raise refusals.too_weak_for_the_kitty(deal.standing.cards if deal.standing else (), thefts)
    return answer(deal, seat, tuple(cards))


def answer(deal: Deal, seat: int, cards: Cards) -> Step[Deal]:
    deal = deal._replace(answers=with_seat(deal.answers, seat, cards))
    return (deal, ()) if None in deal.answers else _settle(deal)


def _settle(deal: Deal) -> Step[Deal]:
    """The strongest wins, and between equals the nearest after the seat that buried."""
    nearest_first = seats_from(deal.burier, len(deal.hands))
    thefts = [Theft(seat, cards, deal.kitty) for seat in nearest_first if (cards := deal.answers[seat])]
    if not thefts:
        return leave_kitty(deal), [Event({"type": "kitty_kept", "seat": deal.burier})]
    best = max(thefts, key=lambda theft: _strength(deal, theft.cards))
    trump = trump_made_by(deal.options, best.cards[0])
    stolen = Event({"type": "kitty_stolen", "seat": best.seat, "cards": list(best.cards), "trump": trump})
    deal, events = hand_over_kitty(
        deal._replace(order=deal.options.order(deal.order.level, trump), thefts=(*deal.thefts, best))
    )
    return deal, [stolen, *events]


def _standing_strength(deal: Deal) -> int:
    return _strength(deal, deal.standing.cards) if deal.standing else 0


def _strength(deal: Deal, cards: Sequence[str]) -> int:
    return strength_of_declaration(deal.options, deal.order, cards)
