"""How an expert chooses: it tries each candidate on the same samples of what it cannot see."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from paizhuo.bots.estimate import Estimate

CandidateT = TypeVar("CandidateT")
SampleT = TypeVar("SampleT")


class Effort(NamedTuple):
    """Work is counted, not timed. Gains are in standard errors unless they say otherwise."""

    playouts: int
    """The most in all, except that every candidate is tried for one round."""
    round: int = 12
    """The samples between one weeding of the candidates and the next."""
    hopeless: float = 2.0
    """A candidate that is this far behind the best is dropped."""
    clear: float = 1.0
    """The usual choice is left only for one that is this far ahead of it …"""
    least_gain: float = 0.0
    """… and by this much more, in the playout's own units."""


def search(
    candidates: Sequence[CandidateT],
    sample: Callable[[], SampleT],
    play_out: Callable[[SampleT, CandidateT], float],
    effort: Effort,
) -> CandidateT:
    """The first candidate, which is the usual choice, unless another clearly gains on it.

    `play_out` says what a candidate is worth in a sample, and must leave the sample as it was.
    """
    worths: dict[int, list[float]] = {number: [] for number in range(len(candidates))}
    left = max(effort.playouts, effort.round * len(worths))
    while len(worths) > 1 and left >= effort.round * len(worths):
        left -= effort.round * len(worths)
        for _ in range(effort.round):
            guess = sample()
            for number, found in worths.items():
                found.append(play_out(guess, candidates[number]))
        worths = _weeded(worths, effort, left)
        if len(worths) == 2 and _gains(worths, _best(worths), effort._replace(clear=2 * effort.hopeless)):
            break
    best = _best(worths)
    return candidates[best if _gains(worths, best, effort) else 0]


def _weeded(worths: dict[int, list[float]], effort: Effort, left: int) -> dict[int, list[float]]:
    """Drops the hopeless, and then the worst until the rest can afford as many samples again."""
    best = worths[_best(worths)]
    behind = {number: _lead(best, found) for number, found in worths.items() if number}
    hopeful = [number for number, gap in behind.items() if gap.mean <= effort.hopeless * gap.error]
    # One that has never differed from the usual choice is the same move in all but name.
    hopeful = [number for number in hopeful if len(best) < 3 * effort.round or worths[number] != worths[0]]
    hopeful.sort(key=lambda number: behind[number].mean)
    return {number: worths[number] for number in (0, *hopeful[: max(1, left // len(best) - 1)])}


def _best(worths: dict[int, list[float]]) -> int:
    return max(worths, key=lambda number: sum(worths[number]))


def _gains(worths: dict[int, list[float]], number: int, effort: Effort) -> bool:
    if number == 0:
        return False
    gain = _lead(worths[number], worths[0])
    return gain.mean > effort.clear * gain.error + effort.least_gain


def _lead(one: Sequence[float], other: Sequence[float]) -> Estimate:
    return Estimate.of([mine - theirs for mine, theirs in zip(one, other, strict=True)])
