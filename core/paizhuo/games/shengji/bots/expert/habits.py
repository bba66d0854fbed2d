"""How every seat plays in a playout: by quick habits, which know only its own hand and what has been seen.

Habits that looked at the other hands would make the expert count on luck that no real player has.
Each habit here won points against the same habits without it.
"""

from paizhuo.games.shengji.bots.expert.bags import (
    FULL,
    GROUPS,
    TRUMP,
    TRUMPING,
    Bag,
    Bags,
    groups_in,
    pairs_in,
    singles_in,
)
from paizhuo.games.shengji.bots.expert.playout import Playout

WORTH_A_TOP_TRUMP = 10
"""Points in the trick."""
ENDING = 6
"""With so few cards left, the best trump is kept for the last trick."""


def play_out(deal: Playout) -> None:
    hands, play = deal.hands, deal.play
    while hand := hands[deal.turn]:
        play(choose(deal, hand))


def choose(deal: Playout, hand: Bag) -> Bag:
    if not deal.waiting:
        return _lead(deal, hand)
    if deal.led.size == 1:
        held = hand & deal.bags.suits[deal.led.suit]
        return _follow_a_card(deal, hand, held) if held else _ruff_or_discard(deal, hand)
    return _follow_several(deal, hand)


def _lead(deal: Playout, hand: Bag) -> Bag:
    """Side winners, then side groups, which are hard to ruff, then a suit that brings a partner in."""
    bags, seat, voids = deal.bags, deal.turn, deal.voids
    unseen = deal.unplayed - hand - (deal.kitty if seat == deal.dealer else 0)
    with_trumps, allies = ~voids[TRUMP] & (1 << deal.players) - 1 - (1 << seat), deal.allies[seat]
    safe = groups = risky_groups = to_partner = 0
    for suit, mask in bags.side_suits:
        if held := hand & mask:
            out = unseen & mask
            ruffers = with_trumps & voids[suit] if out else with_trumps
            if ruffers & ~allies:
                if held & GROUPS:
                    sure = sure_of(bags, held, out)
                    risky_groups = sure if sure & GROUPS else bags.parts(groups_in(held))[0]
            elif sure := sure_of(bags, held, out):
                return sure
            else:
                safe |= held
                groups = max(groups, groups_in(held))
                to_partner = held if ruffers else to_partner
    if groups:
        return bags.parts(groups)[0]
    if risky_groups:
        return risky_groups
    if to_partner := to_partner or (deal.called and _called_suit(deal, hand)):
        return _richest(bags, to_partner)
    return _lead_without_a_winner(deal, hand, unseen, safe)


def _called_suit(deal: Playout, hand: Bag) -> Bag:
    if deal.side >> deal.turn & 1:
        for card, _ in deal.calls:
            if held := hand & deal.bags.suits[deal.bags.suit_at[card.bit_length()]] & ~deal.called:
                return held
    return 0


def _lead_without_a_winner(deal: Playout, hand: Bag, unseen: Bag, safe: Bag) -> Bag:
    bags = deal.bags
    trumps, out = hand & bags.suits[TRUMP], unseen & bags.suits[TRUMP]
    if trumps == hand and sure_of(bags, trumps, out) == hand:
        return hand
    if trumps & GROUPS:
        return bags.parts(groups_in(trumps))[0]
    side, length = hand - trumps, trumps % FULL
    if side & bags.blanks and not safe & bags.blanks:
        return _cheapest(bags, side)
    long = length * (deal.players - 1) > out % FULL
    if length > 1 and trumps & bags.blanks and (long or not safe & bags.blanks):
        return _cheapest(bags, trumps)
    return _cheapest(bags, safe or side or hand)


def sure_of(bags: Bags, held: Bag, out: Bag) -> Bag:
    """The cards of one suit that the unseen ones cannot beat, as singles or as groups."""
    sure = held & bags.from_at[out.bit_length()]
    if held & GROUPS:
        sure |= groups_in(held) & bags.from_at[(out & GROUPS).bit_length()]
    return sure


def _follow_a_card(deal: Playout, hand: Bag, held: Bag) -> Bag:
    bags, suit, best = deal.bags, deal.led.suit, deal.best
    if held == bags.card_at[held.bit_length()]:
        return held
    allies = deal.allies[deal.turn]
    ours, rivals = allies >> deal.holder & 1, deal.waiting & ~allies
    if held & deal.called and allies >> deal.dealer & 1 and not deal.side >> deal.turn & 1:
        return bags.card_at[(held & deal.called).bit_length()]
    if rivals & deal.voids[suit] & ~deal.voids[TRUMP] and (best < TRUMPING or not ours):
        return _cheapest(bags, held)
    threats = (deal.unplayed - hand) & bags.suits[suit] if rivals & ~deal.voids[suit] else 0
    if ours and best >= bags.power_at[threats.bit_length()]:
        return _richest(bags, held)
    if not (winners := held & bags.above[best]):
        return _cheapest(bags, held)
    sure = winners & bags.from_at[threats.bit_length()]
    if suit == TRUMP:
        return _contest_a_trump(deal, held, sure, bool(threats), ours)
    if sure:
        return _richest(bags, singles_in(sure) or sure)
    return bags.card_at[(singles_in(winners) & bags.blanks).bit_length()] or _cheapest(bags, held)


def _contest_a_trump(deal: Playout, held: Bag, sure: Bag, threatened: bool, ours: int) -> Bag:
    """Takes a trick that is cheap or rich, or else covers it so that no point card can win it."""
    bags = deal.bags
    top = bags.card_at[held.bit_length()]
    if sure and (not threatened or bags.points(sum(deal.plays)) >= WORTH_A_TOP_TRUMP):
        card = _richest(bags, sure)
        if held & card * FULL != top or deal.hands[deal.turn] % FULL > ENDING:
            return card
    covers = singles_in(held) & bags.blanks & bags.above[max(deal.best, bags.plain_trump)]
    if covers and not (ours and deal.best > bags.plain_trump) and covers & -covers != top:
        return covers & -covers
    return _cheapest(bags, held)


def _ruff_or_discard(deal: Playout, hand: Bag) -> Bag:
    bags, suit, best = deal.bags, deal.led.suit, deal.best
    trumps, allies = hand & bags.suits[TRUMP], deal.allies[deal.turn]
    rivals = deal.waiting & ~allies
    overruffers = rivals & deal.voids[suit] & ~deal.voids[TRUMP]
    threatened = overruffers or (
        rivals & ~deal.voids[suit] and deal.unplayed & bags.suits[suit] & bags.above[best]
    )
    if allies >> deal.holder & 1 and not threatened:
        return _richest(bags, hand - trumps or hand)
    if winners := trumps & bags.above[best]:
        points = sum(deal.plays) & bags.scoring
        if points or trumps % FULL > 1 or hand % FULL > ENDING:
            if not overruffers:
                return _richest(bags, singles_in(winners) or winners)
            return bags.card_at[winners.bit_length()] if points else _cheapest(bags, winners)
    return _cheapest(bags, hand - trumps or hand)


def _follow_several(deal: Playout, hand: Bag) -> Bag:
    bags, led = deal.bags, deal.led
    held = hand & bags.suits[led.suit]
    if held % FULL == led.size:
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
        tops = bags.places(led.lead.shapes[0], groups_in(held))
    elif above := (held & GROUPS if led.pairs else held) & bags.above[deal.best]:
        high = following and deal.waiting & ~deal.allies[deal.turn]
        tops = [bags.card_at[(above if high else above & -above).bit_length()] * (2 if led.pairs else 1)]
    else:
        return 0
    for top in tops:
        play = top + _pairs(
            bags, held - top, min(led.pairs - pairs_in(top), (led.size - top % FULL) // 2), True
        )
        play += some_of(bags, held - play, led.size - play % FULL, True)
        if bags.power(led, play) > deal.best:
            return play
    return 0


def follow_from(deal: Playout, hand: Bag, feeding: int) -> Bag:
    """A legal play that does not try to win."""
    bags, led = deal.bags, deal.led
    held = hand & bags.suits[led.suit]
    if (count := held % FULL) <= led.size:
        return held + some_of(bags, hand - held, led.size - count, feeding)
    owed = 0
    if held & GROUPS:
        owed = (
            _pairs(bags, held, led.pairs, feeding)
            if led.plain
            else bags.owed(led.lead.shapes, groups_in(held))
        )
    return owed + some_of(bags, held - owed, led.size - owed % FULL, feeding)


def some_of(bags: Bags, cards: Bag, count: int, feeding: int) -> Bag:
    """Side cards before trumps: the richest for a trick of one's own side, and else the cheapest."""
    left, pick, side = cards, _richest if feeding else _cheapest, bags.side
    for _ in range(count):
        left -= pick(bags, left & side or left)
    return cards - left


def _pairs(bags: Bags, held: Bag, count: int, feeding: int) -> Bag:
    taken = 0
    while count > 0 and (groups := (held - taken) & GROUPS):
        groups = groups & (bags.scoring if feeding else bags.blanks) or groups
        taken += 2 * bags.card_at[(groups & -groups).bit_length()]
        count -= 1
    return taken


def _cheapest(bags: Bags, cards: Bag) -> Bag:
    cards = cards & bags.blanks or cards & bags.fives or cards
    if cards & GROUPS:
        cards = singles_in(cards) & bags.plain or cards
    return bags.card_at[(cards & -cards).bit_length()]


def _richest(bags: Bags, cards: Bag) -> Bag:
    cards = cards & bags.tens or cards & bags.fives or cards
    if cards & GROUPS:
        cards = singles_in(cards) & bags.plain or cards
    return bags.card_at[(cards & -cards).bit_length()]
