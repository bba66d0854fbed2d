"""Ratings, by openskill's Plackett-Luce model, on a scale like chess's."""

from collections.abc import Sequence
from typing import NamedTuple

LUCK = 200
"""The model's beta: how far one table's play strays from a player's strength. With cards, that is far."""
DRIFT = 4
"""Its tau: the doubt that each table adds, so that a rating can follow a player who improves."""


class Rating(NamedTuple):
    strength: float
    doubt: float

    @property
    def shown(self) -> int:
        return round(self.strength)


NEWCOMER = Rating(1500, 200)


def rated(before: Sequence[Rating], sides: Sequence[Sequence[int]], places: Sequence[int]) -> list[Rating]:
    """Each seat's rating after a table. `places` is by side: the lowest is best, and equal ones tie."""
    from openskill.models import PlackettLuce  # Only counting a rated table pays for it.

    model = PlackettLuce(mu=NEWCOMER.strength, sigma=NEWCOMER.doubt, beta=LUCK, tau=DRIFT)
    teams = [[model.rating(*before[seat]) for seat in side] for side in sides]
    after = {
        seat: Rating(round(new.mu, 3), round(new.sigma, 3))
        for side, team in zip(sides, model.rate(teams, ranks=list(map(float, places))), strict=True)
        for seat, new in zip(side, team, strict=True)
    }
    return [after[seat] for seat in range(len(before))]
