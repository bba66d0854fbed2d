"""Deals for rule tests, in the short notation "123m 55p 7z"."""

import re
from collections import Counter

import pytest

from paizhuo.games.lanzhou.game import GAME
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.tiles import TILES

ON_5S = "123456789m 111p 5s"
ON_25S = "123456789p 11m 34s"
ON_58S = "123456789m 99p 67s"
"""Hands of 13 that are ready, named for their waits."""


def tiles(text):
    return [number + suit for numbers, suit in re.findall(r"(\d+)([mpsz])", text) for number in numbers]


def action(text):
    """Reads "5p", "5p ready", "kong 5p", "throw 19m1z", "stake run lao", "pung", "win" or "pass"."""
    verb, *rest = text.split()
    if verb == "stake":
        return {"type": "stake", **dict.fromkeys(rest, True)}
    if verb == "throw":
        return {"type": "throw", "tiles": tiles("".join(rest))}
    if verb == "kong":
        return {"type": "kong", "tile": rest[0]}
    if verb in TILES:
        return {"type": "discard", "tile": verb, **dict.fromkeys(rest, True)}
    return {"type": verb}


def filled(hands, wall, dealer):
    """Fills up each hand with single tiles of kinds that the test does not name."""
    named = {tile for group in (*hands, wall) for tile in group}
    used = Counter(tile for group in (*hands, wall) for tile in group)
    for seat, hand in enumerate(hands):
        spare = sorted((tile for tile in reversed(TILES) if tile not in named), key=used.__getitem__)
        # A hand that names many kinds leaves too few, and the rest come from those named least.
        spare += sorted((tile for tile in TILES if tile in named and tile not in hand), key=used.__getitem__)
        more = spare[: 13 + (seat == dealer) - len(hand)]
        used.update(more)
        yield hand + more


class Deal:
    """A deal from a position, at the dealer's first turn unless a `phase` is given."""

    def __init__(self, *hands, wall="", phase=None, options=None, dealer=0, **stakes):
        hands = [tiles(hand) for hand in (*hands, "", "", "", "")[:4]]
        position = {"hands": list(filled(hands, tiles(wall), dealer)), "wall": tiles(wall), "dealer": dealer}
        self.options = read(GAME.forms.options, options or {})
        position = read(GAME.forms.position, {**position, **stakes, "phase": phase or "throw"})
        self.state, self.events = GAME.arrange(self.options, position), []
        if phase is None:
            self.play("0 throw, 1 throw, 2 throw, 3 throw")

    def play(self, moves):
        """Plays moves such as "0 5s ready, 2 pung". `events` are those of this call."""
        self.events = []
        for move in moves.split(","):
            seat, text = move.split(maxsplit=1)
            self.state, events = GAME.apply(self.state, int(seat), read(GAME.forms.action, action(text)))
            self.events += events
        return self

    def leave(self, seat):
        self.state, self.events = GAME.leave(self.state, seat)
        return self

    def refusal(self, move):
        with pytest.raises(Refusal) as refused:
            self.play(move)
        return refused.value

    def refused(self, move):
        return self.refusal(move).code

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def decision(self, seat):
        return GAME.decision(self.state, seat)

    def sight(self, seat):
        return GAME.sight(self.options, self.state, seat)

    def told(self, kind, seat=None):
        return [event.seen_by(seat) for event in self.events if event.public["type"] == kind]

    @property
    def to_act(self):
        return [owed.seat for owed in GAME.owed(self.state)]

    @property
    def points(self):
        return GAME.points(self.state)

    @property
    def result(self):
        return GAME.outcome(self.state).result
