"""Guesses at the hidden cards, each of which agrees with every clue.

Dealing at random until all clues are met could take for ever late in a deal. So one deal is mended until it
agrees, and each sample is the last one after many swaps that keep it so, taken as the hunches favour them
(a Metropolis walk).
"""

from paizhuo.bots.chance import Chance
from paizhuo.cards import DECK
from paizhuo.games.shengji.bots.expert.bags import FULL, Bag, Bags
from paizhuo.games.shengji.bots.expert.clues import Clue, Clues
from paizhuo.games.shengji.bots.expert.hunches import Hunches
from paizhuo.games.shengji.decisions import ShengjiSight

MOST_MENDS = 20_000
STUMBLE = 0.02
"""How often a mend that makes matters worse is kept, to get out of a dead end."""
SWAPS_A_CARD = 1.5
SETTLING = 6
"""The samples that are thrown away at first, while the hunches take hold."""


class Sampler:
    def __init__(self, sight: ShengjiSight, bags: Bags, chance: Chance) -> None:
        view, self._bags, self._chance = sight.view, bags, chance
        hand = bags.bag(view["hand"])
        kitty = bags.bag(view.get("kitty", ())) if view["phase"] != "bury" else 0
        tricks = [*view["tricks"], view["trick"]] if view["trick"] else []
        played = sum(bags.bag(play["cards"]) for trick in tricks for play in trick["plays"])
        unseen = bags.bag(DECK) * sight.options.decks - hand - kitty - played
        clues = Clues(bags, view, sight.seat, unseen)
        self._barred, self._odds = clues.barred, Hunches(bags, view, sight.options.friends).odds
        self._piles = clues.shown.copy()
        self._piles[sight.seat], self._piles[-1] = hand, kitty
        self._clues: list[list[list[Clue]]] = [
            [
                [clue for clue in clues.others if clue.suit == suit and pile in clue.seats]
                for suit in range(len(bags.suits))
            ]
            for pile in range(len(self._piles))
        ]
        """By pile and suit."""
        self._all_clues = clues.others
        sizes = [*view["hand_sizes"], 0 if "kitty" in view else view["kitty_size"]]
        self._places = [
            pile
            for pile, size in enumerate(sizes)
            if pile != sight.seat
            for _ in range(size - self._piles[pile] % FULL)
        ]
        """The pile of each hidden card."""
        loose = chance.shuffled([bags.one[card] for card in bags.cards(unseen - sum(clues.shown))])
        # A position that was arranged may leave cards out. They lie in a pile of their own.
        self._places += [len(self._piles)] * (len(loose) - len(self._places))
        self._piles.append(0)
        self._barred.append(0)
        self._odds.append(dict.fromkeys(loose, 1.0))
        self._clues.append([[] for _ in bags.suits])
        self._cards = loose
        for pile, card in zip(self._places, loose, strict=True):
            self._piles[pile] += card

    def start(self) -> bool:
        """Whether a deal was found that agrees with the clues. Only then can there be samples."""
        faults, below, places = self._faults(), self._chance.below, self._places
        for _ in range(MOST_MENDS):
            if not faults:
                for _ in range(SETTLING):
                    self.sample()
                return True
            one, other = below(len(places)), below(len(places))
            if places[one] != places[other]:
                self._swap(one, other)
                if (now := self._faults()) <= faults or (
                    now == faults + 1 and self._chance.fraction() < STUMBLE
                ):
                    faults = now
                else:
                    self._swap(one, other)
        return False

    def sample(self) -> tuple[list[Bag], Bag]:
        """The hands and the kitty."""
        cards, places, barred, odds = self._cards, self._places, self._barred, self._odds
        below, fraction, count = self._chance.below, self._chance.fraction, len(cards)
        for step in range(int(SWAPS_A_CARD * count)):
            one, other = step % count, below(count)
            here, there, card, swapped = places[one], places[other], cards[one], cards[other]
            if here == there or card & barred[there] or swapped & barred[here]:
                continue
            favour = odds[there][card] * odds[here][swapped] / (odds[here][card] * odds[there][swapped])
            if favour >= 1 or fraction() < favour:
                self._swap(one, other)
                if self._all_clues and not self._agrees(here, there, card, swapped):
                    self._swap(one, other)
        return self._piles[:-2], self._piles[-2]

    def _swap(self, one: int, other: int) -> None:
        cards = self._cards
        change = cards[other] - cards[one]
        self._piles[self._places[one]] += change
        self._piles[self._places[other]] -= change
        cards[one], cards[other] = cards[other], cards[one]

    def _agrees(self, here: int, there: int, card: Bag, swapped: Bag) -> bool:
        suit_at, piles = self._bags.suit_at, self._piles
        for suit in {suit_at[card.bit_length()], suit_at[swapped.bit_length()]}:
            for clue in self._clues[here][suit] + self._clues[there][suit]:
                if clue.faults(piles):
                    return False
        return True

    def _faults(self) -> int:
        in_voids = sum(
            [(pile & barred) % FULL for pile, barred in zip(self._piles, self._barred, strict=True)]
        )
        return in_voids + sum([clue.faults(self._piles) for clue in self._all_clues])
