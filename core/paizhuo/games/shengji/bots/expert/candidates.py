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
from paizhuo.games.shengji.bots.expert.playout import Playout


def plays(deal: Playout) -> Iterator[Bag]:
    """For the seat whose turn it is. Of the other hands this uses only what they hold between them."""
    bags, hand = deal.bags, deal.hands[deal.turn]
    unseen = deal.unplayed - hand - (deal.kitty if deal.turn == deal.dealer else 0)
    yield habits.choose(deal, hand)
    if not deal.waiting:
        for mask in bags.suits:
            if hand & mask:
                yield from _leads(bags, hand & mask, unseen & mask)
    elif deal.led.size == 1:
        yield from _single_follows(deal, hand, unseen)
    else:
        yield from _longer_follows(deal, hand)


def _leads(bags: Bags, held: Bag, out: Bag) -> Iterator[Bag]:
    """Each group and run, the top card and the cheapest, and throws that are sure or nearly so."""
    top = bags.card_at[held.bit_length()]
    yield habits.some_of(bags, held, 1, feeding=False)
    if held & bags.from_at[out.bit_length()] or held & bags.suits[TRUMP] or not held & bags.blanks:
        yield top
    if not out or (held & bags.scoring & ~groups_in(held) and out % FULL < 8):
        yield habits.some_of(bags, held, 1, feeding=True)
    if held & GROUPS:
        yield from bags.parts(groups_in(held))[:3]
    if sure := habits.sure_of(bags, held, out):
        yield sure
        if sure & GROUPS:
            yield groups_in(sure)
    # A throw that fails costs only the choice of its part.
    bolder = habits.sure_of(bags, held, singles_in(out) + _without_top(bags, groups_in(out)))
    if bolder != sure and sure:
        yield bolder


def _without_top(bags: Bags, groups: Bag) -> Bag:
    top = bags.card_at[groups.bit_length()]
    return groups - (groups & top * FULL) + top


def _single_follows(deal: Playout, hand: Bag, unseen: Bag) -> Iterator[Bag]:
    bags = deal.bags
    led = hand & bags.suits[deal.led.suit]
    for mask in bags.suits:
        if held := (led or hand) & mask:
            yield habits.some_of(bags, held, 1, feeding=False)
            yield habits.some_of(bags, held, 1, feeding=True)
            if (led or mask == bags.suits[TRUMP]) and (winners := held & bags.above[deal.best]):
                yield habits.some_of(bags, winners, 1, feeding=False)
                yield habits.some_of(bags, winners, 1, feeding=True)
                if deal.waiting != 1 << deal.turn:
                    yield bags.card_at[winners.bit_length()]
                    if high := winners & ~bags.plain:
                        yield habits.some_of(bags, high, 1, feeding=False)
    if called := (led or hand) & deal.called:
        yield bags.card_at[called.bit_length()]


def _longer_follows(deal: Playout, hand: Bag) -> Iterator[Bag]:
    bags, led = deal.bags, deal.led
    held = hand & bags.suits[led.suit]
    short = led.size - held % FULL
    for feeding in False, True:
        yield habits.follow_from(deal, hand, feeding)
        for _, mask in bags.side_suits if short > 0 else ():
            if first := (hand - held) & mask:
                play = held + habits.some_of(bags, first, min(short, first % FULL), feeding)
                yield play + habits.some_of(bags, hand - play, led.size - play % FULL, feeding)
    if winner := habits.winner_from(deal, hand):
        yield winner
    rivals = held or hand & bags.suits[TRUMP]
    if not led.thrown and rivals & GROUPS:
        shown = bags.places(led.lead.shapes[0], groups_in(rivals))
        winners = [play for play in shown if bags.power(led, play) > deal.best]
        yield from winners[:1] + winners[-1:]


def burials(bags: Bags, hand: Bag, count: int) -> Iterator[Bag]:
    """For each choice of suits to empty of their losers: with points kept back, and with points put away."""
    losers = hand & bags.side & ~bags.aces
    suits = [losers & mask for _, mask in bags.side_suits if losers & mask]
    for voids in range(3):
        for emptied in combinations(suits, voids):
            for first in dict.fromkeys(
                [sum(emptied), singles_in(sum(emptied)), singles_in(sum(emptied)) & bags.blanks]
            ):
                if first % FULL <= count:
                    for feeding in False, True:
                        yield _filled(bags, first, [singles_in(losers), losers, hand], count, feeding)


def _filled(bags: Bags, buried: Bag, sources: list[Bag], count: int, feeding: bool) -> Bag:
    """Makes up the count from each source in turn."""
    for source in sources:
        left = missing(source, buried)
        buried += habits.some_of(bags, left, min(left % FULL, count - buried % FULL), feeding)
    return buried
