"""Playing to a trick (一轮)."""

from collections.abc import Sequence
from itertools import chain

from paizhuo.cards import points_in, without
from paizhuo.game import Event, Step
from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.ending.spilling import end_play
from paizhuo.games.shengji.opening.friends import answer_calls
from paizhuo.games.shengji.seats import with_seat
from paizhuo.games.shengji.state import Cards, Deal, Trick
from paizhuo.games.shengji.tricks.following import check_follow
from paizhuo.games.shengji.tricks.leading import forced_out_of, lead_of
from paizhuo.games.shengji.tricks.winning import best_play


def play(deal: Deal, seat: int, cards: Sequence[str]) -> Step[Deal]:
    return _follow(deal, seat, tuple(cards)) if deal.trick.plays else _lead(deal, seat, tuple(cards))


def points_of(trick: Trick) -> int:
    return points_in(chain(*trick.plays))


def _lead(deal: Deal, seat: int, cards: Cards) -> Step[Deal]:
    order, hand = deal.order, deal.hands[seat]
    left = without(hand, cards)
    if len({order.suit[card] for card in cards}) != 1:
        raise refusals.not_one_suit(order, cards)
    lead = lead_of(order, cards)
    if len(lead.parts) > 1:
        if not deal.options.rules.throws:
            raise refusals.no_throws(lead.parts[0].cards)
        if part := forced_out_of(order, lead, deal.hands[:seat] + deal.hands[seat + 1 :]):
            return _fail(deal, seat, cards, part.cards)
    return _lay(deal, seat, left, Trick(seat, (cards,)))


def _fail(deal: Deal, seat: int, throw: Cards, forced: Cards) -> Step[Deal]:
    failed = {"type": "throw_failed", "seat": seat, "cards": list(throw)}
    if penalty := deal.options.rules.throw_penalty:
        failed["penalty"] = penalty
    deal, events = _lay(deal, seat, without(deal.hands[seat], forced), Trick(seat, (forced,), throw))
    return deal, [Event(failed), *events]


def _follow(deal: Deal, seat: int, cards: Cards) -> Step[Deal]:
    leader, plays, attempt = deal.trick
    lead, hand = lead_of(deal.order, plays[0]), deal.hands[seat]
    if len(cards) != lead.size:
        raise refusals.wrong_number_played(lead.size)
    left = without(hand, cards)
    check_follow(deal.order, lead, hand, cards)
    return _lay(deal, seat, left, Trick(leader, (*plays, cards), attempt))


def _lay(deal: Deal, seat: int, left: Cards, trick: Trick) -> Step[Deal]:
    """Puts down the trick's newest play, and gathers the trick if that was its last."""
    hands = with_seat(deal.hands, seat, left)
    events = [Event({"type": "cards_played", "seat": seat, "cards": list(trick.plays[-1])})]
    if deal.calls:
        deal, joined = answer_calls(deal, seat, trick.plays[-1])
        events += joined
    if len(trick.plays) < len(hands):
        return deal._replace(hands=hands, trick=trick), events
    best = best_play(deal.order, lead_of(deal.order, trick.plays[0]), trick.plays)
    winner, points = (trick.leader + best) % len(hands), points_of(trick)
    events.append(Event({"type": "trick_won", "seat": winner, "points": points}))
    deal = deal._replace(
        hands=hands,
        points=with_seat(deal.points, winner, deal.points[winner] + points),
        tricks=(*deal.tricks, trick),
        trick=Trick(winner),
        answers=(),
    )
    if left:
        return deal, events
    deal, scored = end_play(deal)
    return deal, [*events, *scored]
