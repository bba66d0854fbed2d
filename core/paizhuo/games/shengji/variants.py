"""What decks and players change, as tables. The rest of the four-deck game follows `Order.four_decks`."""

from typing import Literal, NamedTuple

from paizhuo.games.shengji.order import Trump

Shown = Literal["level", "BJ", "RJ"]


class Variant(NamedTuple):
    step: int
    """The attackers' points that make one level's difference."""
    declarations: dict[tuple[int, Shown], int]
    """The strength of so many identical level cards, small jokers or big jokers."""
    trump_if_all_pass: Trump = "none"
    takeover_rise: int = 0
    """What attackers rise for taking the deal (上台) with two steps of points."""

    @property
    def needed(self) -> int:
        """The points with which the attackers take the deal."""
        return 2 * self.step


VARIANTS = {
    1: Variant(20, {(1, "level"): 1, (2, "level"): 2}),
    2: Variant(40, {(1, "level"): 1, (2, "level"): 2, (2, "BJ"): 3, (2, "RJ"): 4}),
    3: Variant(
        60,
        {
            (1, "level"): 1,
            (2, "level"): 2,
            (2, "BJ"): 3,
            (2, "RJ"): 3,
            (3, "level"): 4,
            (3, "BJ"): 5,
            (3, "RJ"): 5,
        },
    ),
    4: Variant(
        80,
        {(1, "level"): 1, (2, "level"): 2, (3, "level"): 3, (4, "level"): 4},
        trump_if_all_pass="S",
        takeover_rise=1,
    ),
}

KITTY_SIZES = {
    (4, 1): 6,
    (4, 2): 8,
    (4, 3): 6,
    (4, 4): 0,
    (3, 2): 6,
    (5, 3): 7,
    (6, 3): 6,
    (7, 3): 8,
    (8, 3): 10,
}
"""By players and decks. The other cards are dealt out evenly."""

FRIENDS_DECKS = {3: 2, 4: 2, 5: 3, 6: 3, 7: 3, 8: 3}
FRIENDS_CALLED = {3: 0, 4: 1, 5: 1, 6: 2, 7: 2, 8: 3}
MOST_PLAYERS = max(FRIENDS_DECKS)
