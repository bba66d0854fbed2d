"""Guesses at the hidden cards, each of which agrees with every clue.

Dealing at random until all clues are met could take for ever late in a deal. So one deal is mended until it
agrees, and each sample is the last one after many swaps that keep it so, taken as the hunches favour them
(a Metropolis walk).
"""

from collections.abc import Sequence

from paizhuo.bots.chance import Chance
from paizhuo.cards import DECK
from paizhuo.games.shengji.bots.expert.bags import FULL, Bag, Bags
from paizhuo.games.shengji.bots.expert.clues import Clue, Clues
from paizhuo.games.shengji.bots.expert.hunches import Hunches
from paizhuo.games.shengji.decisions import ShengjiSight

MOST_MENDS = 20_000
STUMBLE = 0.02
"""How often a mend that makes matters worse is kept, to get out of a dead end."""
SETTLING = 8
"""The samples that are thrown away at first, while the hunches take hold."""

Sample = tuple[list[Bag], Bag]
"""The hands and the kitty."""


class Sampler:
    def __init__(self, sight: ShengjiSight, bags: Bags, chance: Chance) -> None:
        view, self._chance = sight.view, chance
        hand = bags.bag(view["hand"])
        kitty = bags.bag(view.get("kitty", ())) if view["phase"] != "bury" else 0
        tricks = [*view["tricks"], view["trick"]] if view["trick"] else []
        played = sum(bags.bag(play["cards"]) for trick in tricks for play in trick["plays"])
        unseen = bags.bag(DECK) * sight.options.decks - hand - kitty - played
        clues = Clues(bags, view, sight.seat, unseen)
        self._barred = clues.barred
        self._piles = clues.shown.copy()
        self._piles[sight.seat], self._piles[-1] = hand, kitty
        self._clues = [
            [clue for clue in clues.others if pile in clue.seats] for pile in range(len(self._piles))
        ]
        self._all_clues = clues.others
        self._cards = chance.shuffled([bags.one[card] for card in bags.cards(unseen - sum(clues.shown))])
        self._places = [
            seat
            for seat, size in enumerate(view["hand_sizes"])
            for _ in range(size - self._piles[seat] % FULL)
        ]
        """The pile of each hidden card."""
        # The rest are the kitty and, in a position that was arranged, cards that are out of play.
        self._left_out = len(self._cards) - len(self._places) - (0 if "kitty" in view else view["kitty_size"])
        self._places += [len(self._piles) - 1] * (len(self._cards) - len(self._places))
        self._odds = Hunches(bags, sight.options.rules, view, whole_deck=not self._left_out).odds
        for pile, card in zip(self._places, self._cards, strict=True):
            self._piles[pile] += card

    def start(self) -> bool:
        """Whether a deal was found that agrees with the clues. Only then can there be samples."""
        places, chance = self._places, self._chance
        faults = self._faults(range(len(self._piles)), self._all_clues)
        for _ in range(MOST_MENDS):
            if not faults:
                for _ in range(SETTLING):
                    self.sample()
                return True
            one, other = chance.below(len(places)), chance.below(len(places))
            if places[one] != places[other]:
                piles, clues = (places[one], places[other]), self._clues_on(one, other)
                before = self._faults(piles, clues)
                self._swap(one, other)
                more = self._faults(piles, clues) - before
                if more <= 0 or (more == 1 and chance.fraction() < STUMBLE):
                    faults += more
                else:
                    self._swap(one, other)
        return False

    def sample(self) -> Sample:
        self._walk()
        *hands, kitty = self._piles
        return hands, kitty - sum(self._cards[len(self._cards) - self._left_out :])

    def _walk(self) -> None:
        cards, places, barred, chance = self._cards, self._places, self._barred, self._chance
        for one, here in enumerate(places):
            there = places[other := chance.below(len(places))]
            if here == there or cards[other] & barred[here]:
                continue
            if cards[one] & barred[there]:
                self._try_rotating(one, other, chance.below(len(places)))
            elif (favour := self._favour(one, other)) >= 1 or chance.fraction() < favour:
                self._swap(one, other)
                if any(clue.faults(self._piles) for clue in self._clues_on(one, other)):
                    self._swap(one, other)

    def _try_rotating(self, one: int, other: int, third: int) -> None:
        """Three hands with different voids may have no way to trade suits but in a ring."""
        cards, places, barred = self._cards, self._places, self._barred
        if cards[one] & barred[places[third]] or cards[third] & barred[places[other]]:
            return
        # If two swaps would do, the walk comes here by them, and must not come more often than it leaves.
        if cards[other] & barred[places[third]] and cards[third] & barred[places[one]]:
            favour = self._favour(one, other)
            self._swap(one, other)
            favour *= self._favour(other, third)
            self._swap(other, third)
            if self._chance.fraction() >= favour or self._faults((), self._all_clues):
                self._swap(other, third)
                self._swap(one, other)

    def _favour(self, one: int, other: int) -> float:
        """How much likelier the deal would be with these two swapped."""
        here, there, odds = self._places[one], self._places[other], self._odds
        card, swapped = self._cards[one], self._cards[other]
        mine, theirs = self._piles[here] - card, self._piles[there] - swapped
        then = odds(here, mine, swapped) * odds(there, theirs, card)
        return then / (odds(here, mine, card) * odds(there, theirs, swapped))

    def _swap(self, one: int, other: int) -> None:
        cards = self._cards
        change = cards[other] - cards[one]
        self._piles[self._places[one]] += change
        self._piles[self._places[other]] -= change
        cards[one], cards[other] = cards[other], cards[one]

    def _clues_on(self, one: int, other: int) -> list[Clue]:
        """Those that a swap of these two may bear on."""
        here, there, cards = self._places[one], self._places[other], self._cards[one] | self._cards[other]
        return [
            *[clue for clue in self._clues[here] if clue.faces & cards],
            *[clue for clue in self._clues[there] if clue.faces & cards and here not in clue.seats],
        ]

    def _faults(self, piles: Sequence[int], clues: Sequence[Clue]) -> int:
        in_voids = sum([(self._piles[pile] & self._barred[pile]) % FULL for pile in piles])
        return in_voids + sum([clue.faults(self._piles) for clue in clues])
