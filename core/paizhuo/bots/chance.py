"""A bot's guesses. They are drawn from its sight alone, so one sight always gives one move."""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256, shake_128
from itertools import chain, count, islice
from struct import unpack
from typing import Any, Self, TypeVar

from paizhuo.game import Sight

T = TypeVar("T")

_BLOCK = 1024


class Chance:
    """Several times as quick as `Shuffle`, and biased by a few parts in a million. It deals no real cards."""

    def __init__(self, seed: bytes) -> None:
        key = sha256(seed).digest()
        blocks = (shake_128(b"%b%d" % (key, number)).digest(4 * _BLOCK) for number in count())
        self._words: Iterator[int] = chain.from_iterable(unpack(f">{_BLOCK}I", block) for block in blocks)

    @classmethod
    def of(cls, sight: Sight[Any, Any, Any]) -> Self:
        return cls(json.dumps([sight.seat, sight.view, sight.decision], sort_keys=True).encode())

    def below(self, bound: int) -> int:
        return next(self._words) * bound >> 32

    def fraction(self) -> float:
        """At least 0 and less than 1."""
        return next(self._words) / 2**32

    def shuffled(self, items: Sequence[T]) -> list[T]:
        keys = list(islice(self._words, len(items)))
        return [items[place] for place in sorted(range(len(items)), key=keys.__getitem__)]
