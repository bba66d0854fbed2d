"""How every seat plays in a playout: from its own hand, and the sizes of the others.

The numbers were tuned by playing these habits against themselves. A height is a rank's number from 1.
"""

from collections.abc import Mapping

from paizhuo.games.wushik.bots.packed import POINT_RANKS, POINTS_OF, TRUMPS, Hand, Play
from paizhuo.games.wushik.bots.sorting import best_straight
from paizhuo.games.wushik.combinations import SMALLEST_BOMB, Combination
from paizhuo.games.wushik.deck import RISING_RANKS, TWO

NEARLY_OUT = 3
"""An opponent with no more cards than this is fought for the lead."""

_TWOS = 1 << TWO
_IN_RUNS = _TWOS - 1


def _price(trump: Combination) -> float:
    """The points that a trick must hold for an average hand to spend this on it."""
    if trump.kind != "bomb":
        return 10 if trump.kind == "mixed_510k" else 20
    return 19 + 1.2 * trump.height if trump.size == SMALLEST_BOMB else 38


_PRICES = [*map(_price, TRUMPS)]


def lead(hand: Hand, after: Hand, partner: Hand, before: Hand, shortest_runs: Mapping[int, int]) -> Play:
    """A straight, or its lowest group, the sooner for being a run or the size of its partner's hand."""
    if 1 in shortest_runs and (straight := best_straight(*hand.ranks[1:])):
        return _play(1, straight)
    least, chosen = 99.0, None
    for width in 1, 2, 3:
        if not (ranks := hand.ranks[width]):
            continue
        bits = ranks & -ranks
        cost: float = bits.bit_length()
        size = width
        if width > 1 and bits < _TWOS:
            run = ((ranks & _IN_RUNS) + bits & ~(ranks & _IN_RUNS)) - bits
            if run.bit_count() >= shortest_runs[width]:
                bits, size, cost = run, width * run.bit_count(), cost - 4.5
        if size == after.size or size == before.size:
            # An opponent could go out on it, so it comes last, and from the top.
            cost = 3 * len(RISING_RANKS) - ranks.bit_length()
            bits = _highest(ranks) if size == width else bits
        elif size == partner.size:
            cost -= 3
        if cost < least:
            least, chosen = cost, (width, bits)
    return _play(*chosen) if chosen else hand.trumps[0]


def overtake(hand: Hand, last: Play) -> Play | None:
    """Its partner holds the trick. It goes out if it can, and sheds a group on a low play."""
    width, bits, size, _ = last
    if hand.trumps and hand.trumps[0][2] == hand.size:
        return hand.trumps[0] if width or hand.trumps[0][1] > bits else None
    if width != size:
        return _run(hand.ranks[width], last) if width and hand.size == size else None
    if above := hand.ranks[width] & -(bits << 1):
        lowest = above & -above
        if hand.size == size or lowest.bit_length() + 0.75 * bits.bit_length() + groups(hand) / 2 < 17.25:
            return _play(width, lowest)
    return None


def answer(
    hand: Hand, last: Play, points: int, holder: Hand, after: Hand, partner: Hand, before: Hand
) -> Play | None:
    """An opponent holds the trick. A whole group comes before a part of one, and that before a trump."""
    width, bits, size, _ = last
    ranks, is_last_hope = hand.ranks, holder is after or not partner.size
    if width == size:
        higher = -(bits << 1)
        if whole := ranks[width] & higher:
            if size == after.size or size == before.size:
                return _play(width, _highest(whole))
            # A hand with far to go saves its high cards for points.
            lowest = whole & -whole
            if is_last_hope or points or lowest.bit_length() + 0.45 * groups(hand) < 15:
                return _play(width, lowest)
        elif width < 3 and (parts := (ranks[2] | ranks[3]) & higher):
            is_urgent = points or 0 < holder.size <= NEARLY_OUT
            if is_urgent or parts.bit_length() + 7 * is_last_hope > 8 + groups(hand):
                return _play(width, _highest(parts))
    elif width and (run := _run(ranks[width], last) or (points and _run(_at_least(hand, width), last))):
        return run
    for trump in hand.trumps:
        if width or trump[1] > bits:
            # A trump is dearer when there is far to go, and cheaper when there are many.
            price = _PRICES[trump[1]] + 2 * (groups(hand) - 5) - 7 * (len(hand.trumps) - 2)
            danger = 0.8 * (12 - holder.size) + 30 * (0 < holder.size <= NEARLY_OUT)
            gain = points + danger + 14 * is_last_hope + (0 if width else 8)
            return trump if gain >= price or trump[2] == hand.size else None
    return None


def groups(hand: Hand) -> int:
    """About how many plays it needs, besides its trumps."""
    _, ones, twos, threes = hand.ranks
    starts = ones | twos & ~(twos << 1 & _IN_RUNS) | threes & ~(threes << 1 & _IN_RUNS)
    return starts.bit_count()


def _at_least(hand: Hand, width: int) -> int:
    """The ranks of which it has so many or more."""
    return sum(hand.ranks[width:])


def _highest(ranks: int) -> int:
    return 1 << ranks.bit_length() - 1


def _run(ranks: int, last: Play) -> Play | None:
    """The lowest run among these ranks that beats the last."""
    width, bits, _, _ = last
    lowest = bits & -bits
    starts = ranks = ranks & _IN_RUNS
    for step in range(1, bits.bit_count()):
        starts &= ranks >> step
    starts &= -(lowest << 1)
    return _play(width, (starts & -starts) * (bits // lowest)) if starts else None


def _play(width: int, bits: int) -> Play:
    return width, bits, width * bits.bit_count(), width * POINTS_OF[bits & POINT_RANKS]
