"""The habits of a follower."""

from paizhuo.games.shengji.bots.expert.bags import (
    FULL,
    GROUPS,
    TRUMP,
    TRUMPING,
    Bag,
    groups_in,
    pairs_in,
    singles_in,
)
from paizhuo.games.shengji.bots.expert.picks import cheapest, discard, discards, pairs_of, richest, some_of
from paizhuo.games.shengji.bots.expert.playout import Playout

WORTH_A_TOP_TRUMP = 10
"""Points in the trick."""
ENDING = 6
"""With so few cards left, the best trump is kept for the last trick."""


def follow_a_card(deal: Playout, hand: Bag, held: Bag) -> Bag:
    """`held` is the hand's cards of the led suit."""
    bags, suit, best = deal.bags, deal.led.suit, deal.best
    if held == bags.card_at[held.bit_length()]:
        return held
    allies = deal.allies[deal.turn]
    ours, rivals = allies >> deal.holder & 1, deal.waiting & ~allies
    if held & deal.called and allies >> deal.dealer & 1 and not deal.side >> deal.turn & 1:
        return bags.card_at[(held & deal.called).bit_length()]
    if rivals & deal.voids[suit] & ~deal.voids[TRUMP] and (best < TRUMPING or not ours):
        return cheapest(bags, held)
    threats = (deal.unplayed - hand) & bags.suits[suit] if rivals & ~deal.voids[suit] else 0
    if ours and best >= bags.power_at[threats.bit_length()]:
        return richest(bags, held)
    if not (winners := held & bags.above[best]):
        return cheapest(bags, held)
    sure = winners & bags.from_at[threats.bit_length()]
    if suit == TRUMP:
        return _contest_a_trump(deal, held, sure, bool(threats), ours)
    if sure:
        return richest(bags, singles_in(sure) or sure)
    return bags.card_at[(singles_in(winners) & bags.blanks).bit_length()] or cheapest(bags, held)


def _contest_a_trump(deal: Playout, held: Bag, sure: Bag, threatened: bool, ours: int) -> Bag:
    """Takes a trick that is cheap or rich, or else covers it so that no point card can win it."""
    bags = deal.bags
    top, points = bags.card_at[held.bit_length()], bags.points(deal.table)
    if sure and points >= WORTH_A_TOP_TRUMP:
        return richest(bags, sure)
    if sure and not threatened:
        card = richest(bags, sure)
        guards = held & card * FULL == top and deal.hands[deal.turn] % FULL <= ENDING
        if (points or card & bags.plain) and not guards:
            return card
    if not points and deal.waiting & deal.allies[deal.turn] & ~(1 << deal.turn):
        return richest(bags, held)
    covers = singles_in(held) & bags.blanks & bags.above[deal.best]
    high = covers & ~bags.plain if points else covers & ~bags.plain & bags.below_top_trumps
    if high and high & -high != top and not (ours and deal.best > bags.plain_trump):
        return high & -high
    return (not ours and bags.card_at[(covers & bags.plain).bit_length()]) or cheapest(bags, held)


def ruff_or_discard(deal: Playout, hand: Bag) -> Bag:
    bags, suit, best = deal.bags, deal.led.suit, deal.best
    trumps, allies = hand & bags.suits[TRUMP], deal.allies[deal.turn]
    rivals = deal.waiting & ~allies
    overruffers = rivals & deal.voids[suit] & ~deal.voids[TRUMP]
    outranked = rivals & ~deal.voids[suit] and deal.unplayed & bags.suits[suit] & bags.above[best]
    if allies >> deal.holder & 1 and not (overruffers or outranked):
        return discard(bags, hand, feeding=True)
    if winners := trumps & bags.above[best]:
        points = bags.points(deal.table)
        if overruffers and points:
            high = points >= WORTH_A_TOP_TRUMP
            return bags.card_at[winners.bit_length()] if high else cheapest(bags, winners)
        card = richest(bags, singles_in(winners) or winners)
        # An empty trick is ruffed only to bring a trump's own points home, or before others can add theirs.
        spare = trumps % FULL > 1 or hand % FULL > ENDING
        if points or (not overruffers and spare and (card & bags.scoring or (rivals and card & bags.plain))):
            return card
    return discard(bags, hand, feeding=False)


def follow_several(deal: Playout, hand: Bag) -> Bag:
    held = hand & deal.bags.suits[deal.led.suit]
    if held % FULL == deal.led.size:
        return held
    ours = deal.allies[deal.turn] >> deal.holder & 1
    return (not ours and winner_from(deal, hand)) or follow_from(deal, hand, ours)


def winner_from(deal: Playout, hand: Bag) -> Bag:
    """A play of the lead's own shapes that takes the lead in the trick, or nothing."""
    bags, led = deal.bags, deal.led
    following = hand & bags.suits[led.suit]
    held = following or hand & bags.suits[TRUMP]
    if (following and led.thrown) or held % FULL < led.size or (led.pairs and not held & GROUPS):
        return 0
    if not led.plain:
        for top in bags.places(led.lead.shapes[0], groups_in(held)):
            if play := _winner_around(deal, held, top):
                return play
    elif above := (held & GROUPS if led.pairs else held) & bags.above[deal.best]:
        above = above & bags.scoring or above
        return _winner_around(
            deal, held, bags.card_at[(above & -above).bit_length()] * (2 if led.pairs else 1)
        )
    return 0


def _winner_around(deal: Playout, held: Bag, top: Bag) -> Bag:
    bags, led = deal.bags, deal.led
    pairs = min(led.pairs - pairs_in(top), (led.size - top % FULL) // 2)
    play = top + pairs_of(bags, held - top, pairs, feeding=True)
    play += some_of(bags, held - play, led.size - play % FULL, feeding=True)
    return play if bags.power(led, play) > deal.best else 0


def follow_from(deal: Playout, hand: Bag, feeding: int) -> Bag:
    """A legal play that does not try to win."""
    bags, led = deal.bags, deal.led
    held = hand & bags.suits[led.suit]
    if (count := held % FULL) <= led.size:
        return held + discards(bags, hand - held, led.size - count, feeding)
    owed = 0
    if groups := groups_in(bags.unprotected(led, held)):
        owed = pairs_of(bags, groups, led.pairs, feeding) if led.plain else bags.owed(led.lead.shapes, groups)
    return owed + some_of(bags, held - owed, led.size - owed % FULL, feeding)
