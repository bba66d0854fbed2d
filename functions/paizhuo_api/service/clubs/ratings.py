"""Ratings, by openskill's Plackett-Luce model, on a scale like chess's."""

from collections.abc import Collection, Iterator, Sequence
from math import lcm
from statistics import fmean
from typing import NamedTuple

from paizhuo.game import Final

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


Sides = Sequence[Sequence[int]]


def rated(
    before: Sequence[Rating], partners: Sides, final: Final, left: Collection[int] = ()
) -> list[Rating]:
    """Each seat's rating after a table. Whoever left is rated as if their side had come last.

    Winners come first, whatever their score. How large a margin was counts for nothing.
    """
    sides = partners or [[seat] for seat in range(len(before))]
    merits = [(side[0] in final["winners"], sum(final["scores"][seat] for seat in side)) for side in sides]
    places = [sum(other > merit for other in merits) for merit in merits]
    after = _placed(before, sides, places)
    for seat in left:
        as_last = [len(sides) if seat in side else place for side, place in zip(sides, places, strict=True)]
        after[seat] = _placed(before, sides, as_last)[seat]
    return after


def _placed(before: Sequence[Rating], sides: Sides, places: Sequence[int]) -> list[Rating]:
    from openskill.models import PlackettLuce  # Only counting a rated table pays for it.

    model = PlackettLuce(mu=NEWCOMER.strength, sigma=NEWCOMER.doubt, beta=LUCK, tau=DRIFT)
    teams = [[model.rating(*before[seat]) for seat in side] for side in sides]
    outcomes = [model.rate(teams, ranks=ranks) for ranks in _ties_broken(places)]
    after = {
        seat: Rating(round(fmean(new.mu for new in news), 3), round(fmean(new.sigma for new in news), 3))
        for side, *team_in_each in zip(sides, *outcomes, strict=True)
        for seat, *news in zip(side, *team_in_each, strict=True)
    }
    return [after[seat] for seat in range(len(before))]


def _ties_broken(places: Sequence[int]) -> Iterator[list[float]]:
    """Rankings in which sides that tie take each of their places equally often.

    The model's own rule splits one gain among those who tie, so winners could gain less than a loser.
    """
    for turn in range(lcm(*map(places.count, places))):
        yield [
            place + (places[:side].count(place) + turn) % places.count(place)
            for side, place in enumerate(places)
        ]
