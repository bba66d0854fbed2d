"""The rules of a trick, sentence by sentence from docs/rules/shengji.md, trying everything.

It shares nothing with the engine. A shape is (width, number of groups).
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "23456789TJQKA"
JOKERS = ("BJ", "RJ")
TAIL = [
    *("2x3 2", "2x3", "2x2 2 2", "2x2 2", "2x2", "4 2 2", "4 2", "4", "3 3", "3 2 2", "3 2", "3"),
    *("2 2 2 2", "2 2 2", "2 2", "2", ""),
]
OWN_LADDERS = {
    (2, 2): ["2x2|4", "2 2", "2", ""],
    (4, 1): ["4", "2x2", "2 2", "3", "2", ""],
    (2, 3): ["2x3|3x2", "4 2", "2x2 2", "2 2 2", "2 2", "2", ""],
    (3, 2): ["3x2", "2x3", "4 2", "2x2 2", "3 3", "3 2", "2 2 2", "2 2", "2", ""],
    (2, 4): ["2x4|4 4", *TAIL],
    (4, 2): ["4x2", "4 4", "2x4", *TAIL],
}


def largeness(shape):
    return shape[0] * shape[1], shape[0]


def shapes_in(text):
    return [(int(word[0]), int(word[2:] or 1)) for word in text.split()]


@cache
def general_ladder(width, groups):
    shapes = [(w, n) for w in range(2, width + 1) for n in range(1, groups + 1)]
    sets = [
        sorted(chosen, key=largeness, reverse=True)
        for count in range(groups + 1)
        for chosen in combinations_with_replacement(shapes, count)
        if sum(n for _, n in chosen) <= groups
    ]
    return sorted(sets, key=lambda chosen: list(map(largeness, chosen)), reverse=True)


def wider_than(shape):
    cards = shape[0] * shape[1]
    return [(width, cards // width) for width in (2, 3, 4) if width > shape[0] and cards % width == 0]


def plays_from(hand, count):
    """Every different choice of so many cards."""
    plays = [()]
    for card, copies in Counter(hand).items():
        plays = [play + (card,) * n for play in plays for n in range(copies + 1) if len(play) + n <= count]
    return [play for play in plays if len(play) == count]


@dataclass(frozen=True)
class Book:
    decks: int
    colours: bool
    level: str
    trump: str
    permanent_twos: bool = False
    protect_groups: bool = False

    @property
    def twos(self):
        return self.decks == 4 or self.permanent_twos

    def printed(self, card):
        return ("red" if card[0] in "HD" else "black") if self.colours else card[0]

    def identity(self, card):
        return card if card in JOKERS else (self.printed(card), card[1])

    def suit(self, card):
        if card in JOKERS or card[1] == self.level or (self.twos and card[1] == "2"):
            return "trump"
        return "trump" if self.printed(card) == self.trump else self.printed(card)

    def step(self, card):
        steps = [rank for rank in RANKS if rank != self.level and not (self.twos and rank == "2")]
        for rank in dict.fromkeys(("2", self.level) if self.twos else (self.level,)):
            steps += [f"off {rank}"] if self.trump == "none" else [f"off {rank}", f"main {rank}"]
        steps += JOKERS
        if card in JOKERS:
            return steps.index(card)
        if card[1] in steps:
            return steps.index(card[1])
        return steps.index(f"{'main' if self.printed(card) == self.trump else 'off'} {card[1]}")

    def rank_of_run(self, cards):
        """Takes one card of each group. None if they make no run."""
        if len(cards) == 1 or self.decks < 4 or self.suit(cards[0]) != "trump":
            steps = sorted(map(self.step, cards))
            return (steps[-1],) if steps == list(range(steps[0], steps[0] + len(cards))) else None
        if any(card in JOKERS or card[0] != cards[0][0] for card in cards):
            return None
        for ace in 14, 1:
            values = sorted(ace if card[1] == "A" else RANKS.index(card[1]) + 2 for card in cards)
            if values == list(range(values[0], values[0] + len(cards))):
                return values[-1], cards[0][0] == self.trump
        return None

    def groups(self, cards):
        groups = {}
        for card in sorted(cards, key=lambda card: "SHDCBR".index(card[0])):
            groups.setdefault(self.identity(card), []).append(card)
        return list(groups.values())

    def ways(self, cards, shape):
        """Every (rank, cards) with which cards of one suit can show a shape."""
        width, length = shape
        for chosen in combinations([group for group in self.groups(cards) if len(group) >= width], length):
            if rank := self.rank_of_run([group[0] for group in chosen]):
                yield rank, [card for group in chosen for card in group[:width]]

    def fills(self, cards, shapes):
        shapes = sorted((shape for shape in shapes if shape != (1, 1)), key=largeness, reverse=True)
        return _fills(self, tuple(sorted(cards)), tuple(shapes))

    def parts(self, lead):
        """(shape, rank, cards), largest first."""
        parts, left = [], list(lead)
        while left:
            width = len(self.groups(left)[0])
            same = [card for group in self.groups(left) if len(group) == width for card in group]
            lengths = range(1, len(same) // width + 1) if width > 1 else [1]
            found = [
                ((width, n), rank, cards) for n in lengths for rank, cards in self.ways(same, (width, n))
            ]
            parts.append(max(found, key=lambda part: (part[0], part[1], -suit_place(part[2], self))))
            left = less(left, parts[-1][2])
        return sorted(parts, key=lambda part: largeness(part[0]), reverse=True)

    def held(self, hand, suit):
        return [card for card in hand if self.suit(card) == suit]

    def lead_played(self, lead, other_hands):
        parts = self.parts(lead)
        others = [self.held(hand, self.suit(lead[0])) for hand in other_hands]
        beatable = [part for part in parts if any(self.beats(held, part) for held in others)]
        if self.decks == 4 and not any(others):
            beatable = parts
        if len(parts) == 1 or not beatable:
            return lead
        return min(beatable, key=lambda part: (largeness(part[0]), part[1], suit_place(part[2], self)))[2]

    def beats(self, held, part):
        shape, rank, _ = part
        if any(other > rank for other, _ in self.ways(held, shape)):
            return True
        return self.decks == 4 and any(self.fills(held, [wider]) for wider in wider_than(shape))

    def ladder(self, shape):
        if self.decks == 4 and shape in OWN_LADDERS:
            return [list(map(shapes_in, rung.split("|"))) for rung in OWN_LADDERS[shape]]
        return [[rung] for rung in general_ladder(*shape)]

    def owed(self, lead, held):
        parts, owed = self.parts(lead), [[]]
        if self.protect_groups:
            widest = max(map(len, self.groups(lead)))
            held = [card for card in held if held.count(card) <= widest]
        for shape, _, _ in parts:
            for rung in self.ladder(shape):
                if filled := [old + new for old in owed for new in rung if self.fills(held, old + new)]:
                    owed = filled
                    break
        if self.decks == 4 and len(parts) == 1:
            owed += [[wider] for wider in wider_than(parts[0][0])]
        return owed

    def legal_follows(self, lead, hand):
        held = self.held(hand, self.suit(lead[0]))
        if len(held) <= len(lead):
            return [(*held, *more) for more in plays_from(less(hand, held), len(lead) - len(held))]
        owed = self.owed(lead, held)
        return [play for play in plays_from(held, len(lead)) if any(self.fills(play, each) for each in owed)]

    def winner(self, plays):
        shapes = [shape for shape, _, _ in self.parts(plays[0])]
        largest = [shapes[0], *(wider_than(shapes[0]) if self.decks == 4 and len(shapes) == 1 else [])]
        showings = [
            (shape[0], suit == "trump", rank, -index)
            for index, play in enumerate(plays)
            for suit in (self.suit(plays[0][0]), "trump")
            if len(self.held(play, suit)) == len(play)
            for shape in largest
            for rank, cards in self.ways(play, shape)
            if self.fills(less(play, cards), shapes[1:])
        ]
        return -max(showings)[-1]


@cache
def _fills(book, cards, shapes):
    return not shapes or any(
        book.fills(less(cards, used), shapes[1:]) for _, used in book.ways(cards, shapes[0])
    )


def suit_place(cards, book):
    """The place in ♠ ♥ ♦ ♣ of a part's highest card, which is where equal parts differ."""
    top = max(map(book.step, cards))
    return min("SHDCBR".index(card[0]) for card in cards if book.step(card) == top)


def less(cards, taken):
    return list((Counter(cards) - Counter(taken)).elements())
