"""What the play so far proves about the hidden hands."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from paizhuo.games.shengji.bots.expert.bags import (
    FULL,
    GROUPS,
    Bag,
    Bags,
    Led,
    Mask,
    groups_in,
    missing,
    pairs_in,
)
from paizhuo.games.shengji.forms import ShengjiTrick, ShengjiView
from paizhuo.games.shengji.tricks.filling import places_held
from paizhuo.games.shengji.tricks.following import fills
from paizhuo.games.shengji.tricks.ladders import shapes_owed
from paizhuo.games.shengji.tricks.leading import Part

Piles = Sequence[Bag]
"""The hands by seat, and then the kitty."""


class Clue(NamedTuple):
    seats: Sequence[int]
    faces: Mask
    faults: Callable[[Piles], int]
    """0 if the seats' cards of these faces agree with the clue. Otherwise fewer is nearer."""


class Clues:
    def __init__(self, bags: Bags, view: ShengjiView, seat: int, unseen: Bag) -> None:
        self._bags, self._unseen = bags, unseen
        players = len(view["hand_sizes"])
        self._hidden = [other for other in range(players) if other != seat]
        self.barred: list[Mask] = [0] * (players + 1)
        """By pile, the faces that it cannot hold."""
        self.shown: list[Bag] = [0] * (players + 1)
        """By pile, the cards that it is known to hold."""
        self.others: list[Clue] = []
        self._since = [0] * players
        """By seat, what it has played from the trick in question on. They are read latest first."""
        self._seat, self._hand = seat, bags.bag(view["hand"])
        for trick in reversed([*view["tricks"], view["trick"]] if view["trick"] else []):
            if trick["plays"]:
                self._read(trick)
        self._read_opening(view)

    def _read(self, trick: ShengjiTrick) -> None:
        bags, leader = self._bags, trick["leader"]
        (_, lead), *follows = plays = [(play["seat"], bags.bag(play["cards"])) for play in trick["plays"]]
        for seat, play in plays:
            self._since[seat] += play
        led = bags.led(lead)
        for seat, play in follows:
            if play & bags.suits[led.suit] != play:
                self.barred[seat] |= bags.suits[led.suit]
            elif led.pairs and seat != self._seat and not (led.plain and pairs_in(play) >= led.pairs):
                self.others.append(self._followed(seat, led, play))
        if "attempt" in trick:
            attempt = bags.bag(trick["attempt"])
            self._show(leader, missing(attempt, self._since[leader]))
            self._read_throw(leader, bags.led(attempt), lead)
        elif led.thrown:
            self._read_throw(leader, led, None)

    def _read_opening(self, view: ShengjiView) -> None:
        """Cards that were declared or turned, and any kitty that was taken from this seat."""
        bag, thefts = self._bags.bag, view.get("thefts", [])
        buriers = [view["dealer_side"][0], *(theft["seat"] for theft in thefts)]
        if declared := view.get("first_declaration") if thefts else view["declaration"]:
            self._trace(declared["seat"], bag(declared["cards"]), buriers)
        self._trace(buriers[0], bag(view.get("turned", ())), buriers)
        for number, theft in enumerate(thefts, 1):
            self._trace(theft["seat"], bag(theft["cards"] + theft.get("kitty", [])), buriers[number:])

    def _trace(self, seat: int, cards: Bag, buriers: list[int]) -> None:
        """The seat held the cards before these burials. What it buried is with a later burier, or buried."""
        if seat not in buriers:
            self._show(seat, missing(cards, self._since[seat]))
        elif seat != self._seat:
            holders = sorted(set(buriers[buriers.index(seat) :]))
            if left := missing(cards, sum(self._since[holder] for holder in holders)):
                places, faces = (*holders, len(self._since)), self._bags.mask(self._bags.cards(left))
                self.others.append(
                    Clue(places, faces, lambda piles: missing(left, sum([piles[at] for at in places])) % FULL)
                )

    def _show(self, seat: int, cards: Bag) -> None:
        if seat != self._seat:
            self.shown[seat] += missing(cards, self.shown[seat])

    def _then(self, seat: int, faces: Mask) -> Callable[[Piles], Bag]:
        """What the seat held of these faces as the trick began."""
        since = self._since[seat]
        return lambda piles: (piles[seat] + since) & faces

    def _on_groups(self, seat: int, faces: Mask, faults: Callable[[Bag], int]) -> Clue:
        """A clue to the groups that the seat held among these faces as the trick began."""
        since, remembered = self._since[seat], cache(faults)
        return Clue((seat,), faces, lambda piles: remembered(groups_in((piles[seat] + since) & faces)))

    def _followed(self, seat: int, led: Led, play: Bag) -> Clue:
        """It played every group and run that it owed."""
        bags = self._bags

        def faults(groups: Bag) -> int:
            if led.plain or (not play & GROUPS and not bags.order.rules.own_ladders):
                return max(0, pairs_in(bags.unprotected(led, groups)) - pairs_in(play))
            owed = shapes_owed(bags.order, led.lead, bags.stock(groups))
            return 0 if fills(bags.order, led.lead.suit, owed, bags.cards(play)) else groups % FULL

        return self._on_groups(seat, bags.suits[led.suit], faults)

    def _read_throw(self, leader: int, throw: Led, forced: Bag | None) -> None:
        """Nobody could beat the parts before the one that was forced out, and somebody could beat that."""
        bags, suit = self._bags, self._bags.suits[throw.suit]
        rivals = [seat for seat in self._hidden if seat != leader]
        own = (self._hand + self._since[self._seat]) & suit if leader != self._seat else 0
        thens = [self._then(seat, suit) for seat in rivals]
        most = [(self._unseen + self._since[seat]) & suit for seat in rivals]
        # A throw may also fail, at its first part, because nobody else holds the suit.
        may_be_alone = (
            bags.order.rules.throw_needs_a_holder
            and not own
            and not any(self._since[seat] & suit for seat in rivals)
        )
        if may_be_alone and forced != throw.thrown[0][1]:
            self.others.append(Clue(rivals, suit, lambda piles: not any(then(piles) for then in thens)))
        for part, cards in throw.thrown:
            if cards == forced:
                if not bags.beats(own, part):
                    alone = may_be_alone and forced == throw.thrown[0][1]
                    self.others.append(Clue(rivals, suit, self._beaten(part, thens, most, alone)))
                return
            for seat, possible in zip(rivals, most, strict=True):
                if bags.beats(possible, part):
                    self._read_unbeaten(seat, part, suit)

    def _read_unbeaten(self, seat: int, part: Part, suit: Mask) -> None:
        bags = self._bags
        higher = suit & bags.above[bags.power_at[bags.bag(part.cards).bit_length()]]
        if part.shape.size == 1:
            self.barred[seat] |= higher
        elif part.shape.size == 2:
            self.others.append(self._on_groups(seat, higher, pairs_in))
        else:
            self.others.append(
                self._on_groups(seat, suit, lambda held: bags.beats(held, part) and pairs_in(held))
            )

    def _beaten(
        self, part: Part, thens: Sequence[Callable[[Piles], Bag]], most: Sequence[Bag], alone: bool
    ) -> Callable[[Piles], int]:
        """The faults are the fewest cards that any rival lacks to beat the part."""
        bags, order = self._bags, self._bags.order
        suit = order.suit[part.cards[0]]
        shapes = part.shape, *order.rules.wider_than(part.shape)
        ways = [
            (then, bags.bag(place.faces) * shape.width)
            for then, possible in zip(thens, most, strict=True)
            for shape in shapes
            for place in places_held(order, suit, shape, bags.stock(possible))
            if shape != part.shape or place.rank > part.rank
        ]

        def faults(piles: Piles) -> int:
            fewest = sum(then(piles) for then in thens) % FULL if alone else FULL
            for then, cards in ways:
                if not (fewest := min(fewest, missing(cards, then(piles)) % FULL)):
                    break
            return fewest

        return faults
