"""Declaring trump (亮主), in one sealed round."""

from collections.abc import Sequence
from typing import cast

from paizhuo.cards import BIG_JOKER, SMALL_JOKER, without
from paizhuo.game import Event, Step
from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.opening.burying import hand_over_kitty
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Order, Trump
from paizhuo.games.shengji.rules import Shown
from paizhuo.games.shengji.seats import with_seat
from paizhuo.games.shengji.state import Cards, Deal, Declaration, side_of

_JOKERS: dict[str, Shown] = {SMALL_JOKER: "BJ", BIG_JOKER: "RJ"}


def strength_of_declaration(options: ShengjiOptions, order: Order, cards: Sequence[str]) -> int:
    """0 if the cards are no declaration."""
    if len({order.face[card] for card in cards}) != 1:
        return 0
    shown = _JOKERS.get(cards[0], "level" if cards[0][1] == order.level else None)
    return options.rules.declarations.get((len(cards), shown), 0) if shown else 0


def trump_made_by(options: ShengjiOptions, card: str) -> Trump:
    if card in _JOKERS:
        return "none"
    if options.rules.tricks.two_colours:
        return "red" if card[0] in "HD" else "black"
    return cast(Trump, card[0])


def declarations_in(options: ShengjiOptions, order: Order, hand: Sequence[str]) -> list[Cards]:
    """All that the hand could declare, weakest first."""
    groups: dict[str, list[str]] = {}
    for card in order.for_display(order.of_suit(hand, "trump")):
        groups.setdefault(order.face[card], []).append(card)
    found = dict.fromkeys(
        tuple(group[start:end])
        for group in groups.values()
        for start in range(len(group))
        for end in range(start + 1, len(group) + 1)
    )
    strengths = {cards: strength_of_declaration(options, order, cards) for cards in found}
    return sorted(filter(strengths.__getitem__, found), key=strengths.__getitem__)


def declare(deal: Deal, seat: int, cards: Sequence[str]) -> Step[Deal]:
    without(deal.hands[seat], cards)
    if not strength_of_declaration(deal.options, deal.order, cards):
        raise refusals.not_a_declaration(declarations_in(deal.options, deal.order, deal.hands[seat]))
    return answer(deal, seat, tuple(cards))


def answer(deal: Deal, seat: int, cards: Cards) -> Step[Deal]:
    deal = deal._replace(answers=with_seat(deal.answers, seat, cards))
    return (deal, ()) if None in deal.answers else _settle_trump(deal)


def _settle_trump(deal: Deal) -> Step[Deal]:
    options, first = deal.options, deal.first or 0

    def precedence(declaration: Declaration) -> tuple[int, int, int]:
        """The strongest, then the one that could have been shown first."""
        seat, cards = declaration
        face = deal.order.face
        draws = [draw for draw, card in enumerate(deal.hands[seat]) if face[card] == face[cards[0]]]
        strength = strength_of_declaration(options, deal.order, cards)
        return -strength, draws[len(cards) - 1], (seat - first) % options.players

    declared = [Declaration(seat, cards) for seat, cards in enumerate(deal.answers) if cards]
    best = min(declared, key=precedence, default=None)
    trump, turned = (trump_made_by(options, best.cards[0]), ()) if best else _if_all_pass(deal)
    side = deal.side or side_of(options, best.seat if best else first)
    settled = {
        "type": "trump_settled",
        "trump": trump,
        "dealer": side[0],
        "seat": best.seat if best else None,
        "cards": list(best.cards) if best else [],
    }
    if turned:
        settled["turned"] = list(turned)
    order = options.order(deal.order.level, trump)
    deal, events = hand_over_kitty(deal._replace(order=order, declaration=best, side=side, turned=turned))
    return deal, [Event(settled), *events]


def _if_all_pass(deal: Deal) -> tuple[Trump, Cards]:
    """Trump, and any cards of the kitty that were turned (翻底) to find it."""
    rule = deal.options.rules.all_pass
    if rule != "kitty":
        return "S" if rule == "spades" else "none", ()
    for count, card in enumerate(deal.kitty, 1):
        if card not in _JOKERS:
            return trump_made_by(deal.options, card), deal.kitty[:count]
    return "none", deal.kitty
