"""The rules by name. Each number of decks is a preset of them, which a table's options then vary."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from paizhuo.games.shengji.tricks.shapes import Shape

Shown = Literal["level", "BJ", "RJ"]
LastTrick = Literal["power", "double", "flat", "each_card"]


class TrickRules(NamedTuple):
    """How cards rank, and how they are led, followed and beaten."""

    two_colours: bool = False
    permanent_twos: bool = False
    """Every 2 is a trump (常主)."""
    trump_runs_by_face_value: bool = False
    wider_wins: bool = False
    """A wider group or run of as many cards beats a part, and may always answer it."""
    own_ladders: bool = False
    """Six shapes have ladders of their own."""
    throw_needs_a_holder: bool = False
    """A throw fails if no other hand holds its suit."""
    protect_groups: bool = False
    """A follower owes nothing from a group that is wider than any that was led."""

    def wider_than(self, shape: Shape) -> list[Shape]:
        """The shapes that beat this one by width alone."""
        return shape.wider() if self.wider_wins else []


class Rules(NamedTuple):
    step: int
    """The attackers' points that make one level's difference."""
    declarations: Mapping[tuple[int, Shown], int]
    """The strength of so many identical level cards, small jokers or big jokers."""
    all_pass: Literal["no_trump", "spades", "kitty"] = "no_trump"
    """What is trump if nobody declares."""
    kitty_theft: bool = False
    skip_own_copies: bool = False
    """The dealer's side's own copies of a called card are not counted."""
    tricks: TrickRules = TrickRules()
    throws: bool = True
    throw_penalty: int = 0
    last_trick: LastTrick = "power"
    """What multiplies the kitty or, with `each_card`, the points that the losers played to the trick."""
    takeover_rise: int = 0
    """What attackers rise for taking the deal (上台) with two steps of points."""
    hook_level: str | None = None
    """At this level, a last trick won with nothing but that rank sends the dealer's side down (勾到底)."""

    @property
    def needed(self) -> int:
        """The points with which the attackers take the deal."""
        return 2 * self.step


BY_DECKS = {
    1: Rules(20, {(1, "level"): 1, (2, "level"): 2}),
    2: Rules(40, {(1, "level"): 1, (2, "level"): 2, (2, "BJ"): 3, (2, "RJ"): 4}),
    3: Rules(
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
    4: Rules(
        80,
        {(1, "level"): 1, (2, "level"): 2, (3, "level"): 3, (4, "level"): 4},
        all_pass="spades",
        tricks=TrickRules(
            permanent_twos=True,
            trump_runs_by_face_value=True,
            wider_wins=True,
            own_ladders=True,
            throw_needs_a_holder=True,
        ),
        last_trick="each_card",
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

DECKS_FOR = {3: 2, 4: 2, 5: 3, 6: 3, 7: 3, 8: 3}
"""By players. Only four in fixed sides may choose another number."""
FRIENDS_CALLED = {3: 0, 4: 1, 5: 1, 6: 2, 7: 2, 8: 3}
MOST_PLAYERS = max(DECKS_FOR)
