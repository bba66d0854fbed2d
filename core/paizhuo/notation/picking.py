"""Settles which cards or tiles of a hand were meant, by what it holds and what is legal."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations_with_replacement, groupby, islice, product

from paizhuo.notation.phrases import lines
from paizhuo.refusal import Refusal
from paizhuo.text import Text

Named = tuple[str, ...]
"""All that one typed card or tile could be: one card for `♥5`, and four for `5`."""
Reading = tuple[Named, ...]
Pieces = tuple[str, ...]

MOST_LISTED = 6
MOST_TRIED = 400
NOT_HELD = ("cards_not_held", "tile_not_held")


class Ambiguous(Refusal):
    """A question, and then one move to a line, each as it can be typed."""

    def __init__(self, question: Text, moves: Sequence[Text]) -> None:
        super().__init__("ambiguous", *lines([question, *moves]))
        self.moves = moves


class Picker(ABC):
    """One decision's idea of what is legal, and of which differences matter."""

    def __init__(self, hand: Sequence[str]) -> None:
        self.hand = hand

    @abstractmethod
    def is_legal(self, pieces: Pieces) -> bool: ...

    @abstractmethod
    def write(self, pieces: Pieces) -> Text:
        """The move that these would make."""

    @abstractmethod
    def not_held(self, missing: Reading) -> Refusal: ...

    def effect(self, pieces: Pieces) -> Hashable:
        """The same for choices between which no player would care."""
        return tuple(sorted(pieces))

    def candidates(self, reading: Reading) -> Iterable[Pieces]:
        """The ways to take a reading from the hand. Illegal ones may be left out, as may equal ones."""
        return ways(reading, self.hand)

    def pick(self, readings: Sequence[Reading]) -> list[str]:
        """The one legal choice. If there is none, an illegal one, for the game to refuse in its own words."""
        held = [reading for reading in readings if not missing_from(self.hand, reading)]
        if not held:
            raise self.not_held(min((missing_from(self.hand, reading) for reading in readings), key=len))
        fewest = min(map(_left_open, held))
        held = [reading for reading in held if _left_open(reading) == fewest]
        candidates = chain.from_iterable(map(self.candidates, held))
        legal: dict[Hashable, Pieces] = {}
        for pieces in islice(candidates, MOST_TRIED):
            if self.is_legal(pieces):
                legal.setdefault(self.effect(pieces), pieces)
            if len(legal) > MOST_LISTED:
                break
        if len(legal) > 1:
            raise ambiguous(map(self.write, legal.values()))
        if next(candidates, None) is not None:
            raise Refusal(
                "too_vague",
                "That could mean too many things. Give the suits as well.",
                "这样写可能的组合太多了，请写明花色。",
            )
        for pieces in chain(legal.values(), self.candidates(held[0]), ways(held[0], self.hand)):
            return list(pieces)
        raise self.not_held(held[0])


def ambiguous(moves: Iterable[Text]) -> Ambiguous:
    shown = list(islice(moves, MOST_LISTED + 1))
    if len(shown) > MOST_LISTED:
        question = Text("Which do you mean? These are some of the readings:", "你是指哪一种？比如：")
    else:
        question = Text("Which do you mean?", "你是指哪一种？")
    return Ambiguous(question, shown[:MOST_LISTED])


def ways(reading: Reading, pool: Sequence[str]) -> Iterator[Pieces]:
    """Each different set of pieces from the pool that fits the reading, made only when it is asked for."""
    if missing_from(pool, reading):
        return
    exact = [named[0] for named in reading if len(named) == 1]
    left = Counter(pool) - Counter(exact)
    vague = Counter(named for named in reading if len(named) > 1)
    for chosen in product(*(_selections(named, count, left) for named, count in vague.items())):
        pieces = list(chain(*chosen))
        if Counter(pieces) <= left:
            yield (*exact, *pieces)


def missing_from(pool: Sequence[str], reading: Reading) -> Reading:
    """What the pool lacks, once those that were named exactly have been taken from it."""
    left, missing = Counter(pool), list[Named]()
    for named, copies in groupby(sorted(reading, key=lambda named: (len(named), named))):
        count = len(list(copies))
        missing += [named] * (count - sum(left[piece] for piece in named))
        if len(named) == 1:
            left -= Counter({named[0]: count})
    return tuple(missing)


def narrowed(reading: Reading, pieces: Iterable[str]) -> Reading:
    """The reading with these pieces settled as part of it, wherever it has room for them."""
    settled: list[Named] = []
    rest = sorted(reading, key=len)
    for piece in pieces:
        if named := next((named for named in rest if piece in named), None):
            rest.remove(named)
            settled.append((piece,))
    return (*settled, *rest)


def _selections(named: Named, count: int, left: Counter[str]) -> list[Pieces]:
    choices = combinations_with_replacement([piece for piece in named if left[piece]], count)
    return [choice for choice in choices if all(choice.count(piece) <= left[piece] for piece in named)]


def _left_open(reading: Reading) -> int:
    return sum(len(named) > 1 for named in reading)
