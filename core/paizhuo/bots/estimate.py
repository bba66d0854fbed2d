"""A mean, with how far it can be trusted."""

from collections.abc import Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple, Self


class Estimate(NamedTuple):
    mean: float
    error: float
    """The standard error of the mean. One value gives no idea of it, so it is then infinite."""

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        size = len(values)
        mean = fsum(values) / size
        squares = fsum([(value - mean) * (value - mean) for value in values])
        return cls(mean, sqrt(squares / (size - 1) / size) if size > 1 else inf)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval, by the normal approximation: sound from about 30 values."""
        return 1.96 * self.error
