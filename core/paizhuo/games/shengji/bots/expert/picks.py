"""Which of some cards to part with. To feed a trick is to give it points, because one's own side has it."""

from paizhuo.games.shengji.bots.expert.bags import FULL, GROUPS, Bag, Bags, groups_in, singles_in


def cheapest(bags: Bags, cards: Bag) -> Bag:
    """A five goes before an ace or a pair does, and any points before a top trump."""
    loose = singles_in(cards) & bags.low
    if not (best := loose & bags.blanks or loose & bags.fives):
        cards = cards & bags.below_top_trumps or cards
        best = cards & bags.blanks or cards & bags.fives or cards
        best = singles_in(best) & bags.plain or best
    return bags.card_at[(best & -best).bit_length()]


def richest(bags: Bags, cards: Bag) -> Bag:
    """No pair is broken for the sake of its points."""
    cards = singles_in(cards) & bags.low or cards
    cards = cards & bags.tens or cards & bags.fives or cards
    return bags.card_at[(cards & -cards).bit_length()]


def discard(bags: Bags, hand: Bag, feeding: int) -> Bag:
    """Side cards go before trumps, and from the shortest suit, toward a void."""
    side = hand & bags.side
    if feeding and (side & bags.scoring or not side):
        return richest(bags, side or hand)
    loose, shortest, fewest = singles_in(side) & bags.low & bags.blanks, 0, FULL
    for _, mask in bags.side_suits:
        if loose & mask and (length := (side & mask) % FULL) < fewest:
            shortest, fewest = loose & mask, length
    return shortest & -shortest or cheapest(bags, side or hand)


def discards(bags: Bags, hand: Bag, count: int, feeding: int) -> Bag:
    left = hand
    for _ in range(count):
        left -= discard(bags, left, feeding)
    return hand - left


def some_of(bags: Bags, held: Bag, count: int, feeding: int) -> Bag:
    """From the cards of one suit."""
    left = held
    for _ in range(count):
        left -= richest(bags, left) if feeding else cheapest(bags, left)
    return held - left


def pairs_of(bags: Bags, held: Bag, count: int, feeding: int) -> Bag:
    """Or as many as there are."""
    taken = 0
    while count > 0 and (groups := (held - taken) & GROUPS):
        groups = groups & (bags.scoring if feeding else bags.blanks) or groups
        taken += 2 * bags.card_at[(groups & -groups).bit_length()]
        count -= 1
    return taken


def sure_of(bags: Bags, held: Bag, out: Bag) -> Bag:
    """The cards of one suit that the unseen ones cannot beat, as singles or as groups."""
    sure = held & bags.from_at[out.bit_length()]
    if held & GROUPS:
        sure |= groups_in(held) & bags.from_at[(out & GROUPS).bit_length()]
    return sure
