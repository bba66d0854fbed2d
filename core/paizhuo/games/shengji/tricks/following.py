"""Following (跟牌): what a hand owes to a lead, and whether a play pays it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.order import Order, Suit
from paizhuo.games.shengji.tricks.filling import can_fill, stock_of
from paizhuo.games.shengji.tricks.ladders import NOTHING, Rung, shapes_owed
from paizhuo.games.shengji.tricks.leading import Lead


class Duty(NamedTuple):
    """A legal play is the `required` cards and enough of the `choices` to make `size`, filling `shapes`."""

    suit: Suit
    size: int
    required: Sequence[str]
    choices: Sequence[str]
    shapes: Rung


def duty_of(order: Order, lead: Lead, hand: Sequence[str]) -> Duty:
    held = order.of_suit(hand, lead.suit)
    if len(held) > lead.size:
        return Duty(lead.suit, lead.size, (), held, _shapes(order, lead, held))
    others = [card for card in hand if order.suit[card] != lead.suit] if len(held) < lead.size else []
    return Duty(lead.suit, lead.size, held, others, NOTHING)


def check_follow(order: Order, lead: Lead, hand: Sequence[str], cards: Sequence[str]) -> None:
    """Refuses cards from the hand, as many as were led, that do not follow."""
    followed = len(order.of_suit(cards, lead.suit))
    if followed == lead.size == len(lead.parts):
        return
    held = order.of_suit(hand, lead.suit)
    if followed < min(len(held), lead.size):
        raise refusals.must_follow_suit(lead.suit, len(held), lead.size)
    if len(held) > lead.size and not fills(order, lead.suit, owed := _shapes(order, lead, held), cards):
        raise refusals.must_follow_shape(lead.suit, owed)


def fills(order: Order, suit: Suit, owed: Rung, cards: Iterable[str]) -> bool:
    if not any(owed):
        return True
    stock = stock_of(order, cards)
    return any(can_fill(order, suit, shapes, stock) for shapes in owed)


def follow_with(order: Order, duty: Duty, choices: Sequence[str]) -> list[str]:
    """A legal play, given the duty's choices in the order in which the player would part with them."""
    wanted = duty.size - len(duty.required)
    if not any(duty.shapes):
        return [*duty.required, *choices[:wanted]]
    play, needed = list(choices), set()
    for index in reversed(range(len(play))):
        if len(play) == wanted:
            break
        if play[index] not in needed:
            fewer = play[:index] + play[index + 1 :]
            if fills(order, duty.suit, duty.shapes, fewer):
                play = fewer
            else:
                needed.add(play[index])
    return [*duty.required, *play]


def only_follow(order: Order, duty: Duty) -> list[str] | None:
    """The legal play, if there is only one. Any other would have fewer copies of one of its cards."""
    play = follow_with(order, duty, duty.choices)
    chosen = play[len(duty.required) :]
    for card in dict.fromkeys(chosen):
        fewer = [other for other in duty.choices if other != card] + [card] * (chosen.count(card) - 1)
        if len(fewer) >= len(chosen) and fills(order, duty.suit, duty.shapes, fewer):
            return None
    return play


def _shapes(order: Order, lead: Lead, held: Sequence[str]) -> Rung:
    only_singles = len(lead.parts) == lead.size
    return NOTHING if only_singles else shapes_owed(order, lead, stock_of(order, held))
