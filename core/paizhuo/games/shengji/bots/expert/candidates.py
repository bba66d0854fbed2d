"""The plays and burials that are worth trying. All are legal."""

from collections.abc import Iterator
from itertools import combinations

from paizhuo.games.shengji.bots.expert import habits
from paizhuo.games.shengji.bots.expert.bags import (
    FULL,
    GROUPS,
    TRUMP,
    Bag,
    Bags,
    groups_in,
    missing,
    singles_in,
)
from paizhuo.games.shengji.bots.expert.follows import follow_from, winner_from
from paizhuo.games.shengji.bots.expert.picks import cheapest, discards, richest, some_of, sure_of
from paizhuo.games.shengji.bots.expert.playout import Playout

FEW_CARDS = 6
"""From a hand this short, every single card is tried."""


def plays(deal: Playout) -> Iterator[Bag]:
    """For the seat whose turn it is. Of the other hands this uses only what they hold between them."""
    bags, hand = deal.bags, deal.hands[deal.turn]
    unseen = deal.unplayed - hand - (deal.kitty if deal.turn == deal.burier else 0)
    yield habits.choose(deal, hand)
    if deal.waiting and deal.led.size > 1:
        yield from _longer_follows(deal, hand)
        return
    allowed = (deal.waiting and hand & bags.suits[deal.led.suit]) or hand
    for mask in bags.suits:
        if (held := allowed & mask) and deal.waiting:
            yield from _single_follows(deal, held)
        elif held:
            yield from map(deal.allowed, _leads(bags, held, unseen & mask))
    for card in bags.cards(allowed if hand % FULL <= FEW_CARDS else allowed & deal.called):
        yield bags.one[card]


def _leads(bags: Bags, held: Bag, out: Bag) -> Iterator[Bag]:
    """Each group and run, the top card and the cheapest, and throws that are sure or nearly so."""
    yield cheapest(bags, held)
    yield _lowest(bags, held & bags.blanks & bags.low or held)
    if held & bags.from_at[out.bit_length()] or held & bags.suits[TRUMP]:
        yield bags.card_at[held.bit_length()]
    if singles_in(held) & bags.scoring and not out & bags.aces:
        yield richest(bags, held)
    if held & GROUPS:
        yield from bags.parts(groups_in(held))[:3]
    if sure := sure_of(bags, held, out):
        yield sure
        yield groups_in(sure) or sure
        # A throw that fails costs the choice of its part and any penalty, which the playouts weigh.
        top_group = bags.card_at[(out & GROUPS).bit_length()]
        yield sure_of(bags, held, out - (out & top_group * FULL) + top_group)
        yield sure | groups_in(held)


def _single_follows(deal: Playout, held: Bag) -> Iterator[Bag]:
    """From one suit: ways to lose the trick, and ways to win it."""
    bags = deal.bags
    yield cheapest(bags, held)
    yield richest(bags, held)
    yield _lowest(bags, held & bags.blanks or held)
    yield _lowest(bags, held & bags.tens or held & bags.fives or held)
    if held & (bags.suits[deal.led.suit] | bags.suits[TRUMP]) and (winners := held & bags.above[deal.best]):
        yield cheapest(bags, winners)
        yield richest(bags, winners)
        if deal.waiting != 1 << deal.turn:
            yield bags.card_at[winners.bit_length()]
            yield bags.card_at[(winners & bags.blanks & bags.plain or winners).bit_length()]
            yield _lowest(bags, winners & ~bags.plain or winners)
            yield _lowest(bags, winners & ~bags.below_top_trumps or winners)


def _longer_follows(deal: Playout, hand: Bag) -> Iterator[Bag]:
    bags, led = deal.bags, deal.led
    held = hand & bags.suits[led.suit]
    short = led.size - held % FULL
    for feeding in False, True:
        yield follow_from(deal, hand, feeding)
        for mask in bags.suits if short > 0 else ():
            if first := (hand - held) & mask:
                play = held + some_of(bags, first, min(short, first % FULL), feeding)
                yield play + discards(bags, hand - play, led.size - play % FULL, feeding)
    if winner := winner_from(deal, hand):
        yield winner
    rivals = held or hand & bags.suits[TRUMP]
    if not led.thrown and rivals & GROUPS:
        shown = bags.places(led.lead.shapes[0], groups_in(rivals))
        winners = [play for play in shown if bags.power(led, play) > deal.best]
        yield from winners[:1] + winners[-1:]
    elif not led.pairs and not held and rivals % FULL > led.size:
        top = bags.card_at[rivals.bit_length()]
        yield top + some_of(bags, rivals - top, led.size - 1, feeding=True)


def _lowest(bags: Bags, cards: Bag) -> Bag:
    return bags.card_at[(cards & -cards).bit_length()]


def burials(bags: Bags, hand: Bag, count: int) -> Iterator[Bag]:
    """For each choice of suits to empty of their losers: with points kept back, and with points put away."""
    losers = hand & bags.side & ~bags.aces
    loose = singles_in(losers)
    suits = [mask for _, mask in bags.side_suits if losers & mask]
    for voids in range(len(suits) + 1):
        for emptied in map(sum, combinations(suits, voids)):
            for first in losers & emptied, loose & emptied, loose & emptied & bags.blanks:
                if first % FULL <= count:
                    for feeding in False, True:
                        yield _filled(bags, first, [loose, losers, hand], count, feeding)


def _filled(bags: Bags, buried: Bag, sources: list[Bag], count: int, feeding: bool) -> Bag:
    """Makes up the count from each source in turn."""
    for source in sources:
        left = missing(source, buried)
        buried += discards(bags, left, min(left % FULL, count - buried % FULL), feeding)
    return buried
