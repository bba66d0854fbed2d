"""How every seat plays in a playout. The numbers were tuned by playing these habits against themselves."""

from paizhuo.games.wushik.bots.packed import FIRST_BOMB, POINT_RANKS, POINTS_OF, Hand, Play
from paizhuo.games.wushik.combinations import SMALLEST_BOMB
from paizhuo.games.wushik.deck import RISING_RANKS, TEN, TWO

POINTS_FOR_A_510K = 10
POINTS_FOR_A_BOMB = 20
POINTS_FOR_A_BIG_BOMB = 30
NEARLY_OUT_FOR_A_510K = 5
NEARLY_OUT = 3
"""An opponent with no more cards than this is not allowed to keep the lead."""
FEW_GROUPS = 3
"""With no more than this, a hand stops saving its 2s and makes for the way out."""

_TWOS = 1 << TWO
_IN_RUNS = _TWOS - 1
_BELOW_TENS = (1 << TEN) - 1
_BELOW_NINES = (1 << RISING_RANKS.index("9")) - 1


def lead(hand: Hand, after: Hand, before: Hand, min_pair_run: int) -> Play:
    """A low run or its lowest group, but no group on which an opponent could go out."""
    _, ones, twos, threes = ranks = hand.ranks
    if not (held := ones | twos | threes):
        return hand.trumps[0]
    safe = held
    for size in after.size, before.size:
        if 0 < size < SMALLEST_BOMB:
            safe &= ~ranks[size]
    safe = (twos & twos >> 1 | threes & threes >> 1) & safe & _BELOW_NINES or safe
    bit = safe & -safe or 1 << held.bit_length() - 1
    width = 1 if ones & bit else 2 if twos & bit else 3
    if width > 1 and bit != _TWOS:
        alike = ranks[width] & _IN_RUNS
        run = (alike + bit & ~alike) - bit
        if width == 3 or run.bit_count() >= min_pair_run:
            bit = run
    return _play(width, bit)


def overtake(hand: Hand, last: Play, partner: Hand) -> Play | None:
    """Its partner holds the trick. It goes out if it can, and sheds a group if that is cheap."""
    width, bits, size, _ = last
    if hand.size <= 8 and hand.trumps and hand.trumps[0][2] == hand.size:
        return hand.trumps[0] if width or hand.trumps[0][1] > bits else None
    if width != size:
        return _run(hand.ranks[width], last) if width and hand.size == size else None
    above = hand.ranks[width] & -(bits << 1)
    if above and (hand.size == size or (partner.size and (above & _BELOW_TENS or groups(hand) < FEW_GROUPS))):
        return _play(width, above & -above)
    return None


def answer(hand: Hand, last: Play, points: int, holder: Hand, after: Hand, before: Hand) -> Play | None:
    """An opponent holds the trick. A whole group comes before a part of one, and that before a trump."""
    width, bits, size, _ = last
    ranks = hand.ranks
    if width == size:
        higher = -(bits << 1)
        if whole := ranks[width] & higher:
            if size == after.size or size == before.size:
                return _play(width, 1 << whole.bit_length() - 1)
            saves_twos = whole == _TWOS and not points and groups(hand) > FEW_GROUPS
            return None if saves_twos else _play(width, whole & -whole)
        parts = (ranks[2] | ranks[3]) & higher if width < 3 else 0
        if parts and (points or parts & _TWOS or 0 < holder.size <= NEARLY_OUT):
            return _play(width, 1 << parts.bit_length() - 1)
    elif width and (run := _run(ranks[width], last) or (points and _run(ranks[width] | ranks[3], last))):
        return run
    return _trump(hand, 0 if width else bits + 1, points, holder) if hand.trumps else None


def groups(hand: Hand) -> int:
    """About how many plays it needs, besides its trumps."""
    _, ones, twos, threes = hand.ranks
    starts = ones | twos & ~(twos << 1 & _IN_RUNS) | threes & ~(threes << 1 & _IN_RUNS)
    return starts.bit_count()


def _trump(hand: Hand, least: int, points: int, holder: Hand) -> Play | None:
    for trump in hand.trumps:
        _, strength, size, _ = trump
        if strength < least:
            continue
        if strength < FIRST_BOMB:
            needed, nearly_out = POINTS_FOR_A_510K, NEARLY_OUT_FOR_A_510K
        else:
            needed, nearly_out = POINTS_FOR_A_BOMB if size == 4 else POINTS_FOR_A_BIG_BOMB, NEARLY_OUT
        if points >= needed or 0 < holder.size <= nearly_out or groups(hand) <= 1:
            return trump
        break
    return None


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
