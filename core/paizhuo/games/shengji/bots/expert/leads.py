"""The habits of a leader."""

from paizhuo.games.shengji.bots.expert.bags import FULL, GROUPS, TRUMP, Bag, groups_in
from paizhuo.games.shengji.bots.expert.picks import cheapest, richest, sure_of
from paizhuo.games.shengji.bots.expert.playout import Playout

FEWEST_TRUMPS_TO_LEAD_LOW = 4


def lead(deal: Playout, hand: Bag) -> Bag:
    """Side winners, then side groups, which are hard to ruff, then a suit that brings a partner in."""
    bags, seat = deal.bags, deal.turn
    unseen = deal.unplayed - hand - (deal.kitty if seat == deal.burier else 0)
    with_trumps, allies = ~deal.voids[TRUMP] & (1 << deal.players) - 1 - (1 << seat), deal.allies[seat]
    if with_trumps & ~allies and (drawing := _drawing_trumps(deal, hand, unseen)):
        return drawing
    safe = groups = risky_groups = to_partner = 0
    for suit, mask in bags.side_suits:
        if held := hand & mask:
            out = unseen & mask
            ruffers = with_trumps & deal.voids[suit] if out else with_trumps
            sure = sure_of(bags, held, out)
            if not ruffers & ~allies:
                if sure:
                    return sure
                safe |= held
                groups = max(groups, groups_in(held))
                to_partner = held if ruffers else to_partner
            elif held & GROUPS:
                risky_groups = sure if sure & GROUPS else bags.parts(groups_in(held))[0]
            elif ruffers & allies and not ruffers >> (seat + deal.players - 1) % deal.players & 1:
                to_partner = to_partner or held
    if groups or risky_groups:
        return bags.parts(groups)[0] if groups else risky_groups
    if to_partner := to_partner or (deal.called and _called_suit(deal, hand)):
        return richest(bags, to_partner)
    return _without_a_winner(deal, hand, unseen, safe)


def _drawing_trumps(deal: Playout, hand: Bag, unseen: Bag) -> Bag:
    """Trumps come first if they make a run, or far outnumber the others'."""
    bags = deal.bags
    trumps, out = hand & bags.suits[TRUMP], unseen & bags.suits[TRUMP]
    if out and trumps & GROUPS and (largest := bags.parts(groups_in(trumps))[0]) % FULL > 2:
        return largest
    if out and 2 * (trumps % FULL) >= 3 * (out % FULL) and (sure := sure_of(bags, trumps, out)):
        return bags.parts(sure)[0]
    return 0


def _called_suit(deal: Playout, hand: Bag) -> Bag:
    if deal.side >> deal.turn & 1:
        for card, _ in deal.calls:
            if held := hand & deal.bags.suits[deal.bags.suit_at[card.bit_length()]] & ~deal.called:
                return held
    return 0


def _without_a_winner(deal: Playout, hand: Bag, unseen: Bag, safe: Bag) -> Bag:
    """`safe` is the side cards that no rival is known to ruff."""
    bags = deal.bags
    trumps, out = hand & bags.suits[TRUMP], unseen & bags.suits[TRUMP]
    sure = sure_of(bags, trumps, out)
    if sure == hand:
        return hand
    if trumps & GROUPS:
        group = bags.parts(groups_in(trumps))[0]
        # A pair of top trumps is kept, to win two tricks or the last.
        if group & bags.plain or not group & sure:
            return group
    side, length = hand - trumps, trumps % FULL
    if side & bags.blanks and not safe & bags.blanks:
        return cheapest(bags, side)
    long = length * (deal.players - 1) > out % FULL
    if length >= FEWEST_TRUMPS_TO_LEAD_LOW and trumps & bags.blanks and (long or not safe & bags.blanks):
        return cheapest(bags, trumps)
    return cheapest(bags, safe or side or hand)
