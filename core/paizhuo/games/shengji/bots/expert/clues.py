"""What the play so far proves about the hidden hands."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from paizhuo.games.shengji.bots.expert.bags import FULL, Bag, Bags, Led, Mask, groups_in, missing, pairs_in
from paizhuo.games.shengji.filling import places_held
from paizhuo.games.shengji.following import fills
from paizhuo.games.shengji.forms import ShengjiTrick, ShengjiView
from paizhuo.games.shengji.ladders import shapes_owed
from paizhuo.games.shengji.leading import Part

Piles = Sequence[Bag]
"""The hands by seat, and then the kitty."""


class Clue(NamedTuple):
    seats: Sequence[int]
    suit: int
    faults: Callable[[Piles], int]
    """0 if the seats' cards of the suit agree with the clue. Otherwise fewer is nearer."""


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
        if (declared := view["declaration"]) and declared["seat"] != seat:
            self._read_declaration(declared["seat"], bags.bag(declared["cards"]), view["dealer"])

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
            self.others += self._thrown(leader, bags.led(attempt), lead)
        elif led.thrown:
            self.others += self._thrown(leader, led, None)

    def _read_declaration(self, seat: int, cards: Bag, dealer: int | None) -> None:
        """A dealer may have buried what it showed."""
        left = missing(cards, self._since[seat])
        if seat != dealer:
            self._show(seat, left)
        elif left:
            suit = self._bags.suit_at[left.bit_length()]
            kitty = len(self._since)
            self.others.append(
                Clue((seat, kitty), suit, lambda piles: missing(left, piles[seat] + piles[kitty]) % FULL)
            )

    def _show(self, seat: int, cards: Bag) -> None:
        if seat != self._seat:
            self.shown[seat] += missing(cards, self.shown[seat])

    def _then(self, seat: int, suit: int) -> Callable[[Piles], Bag]:
        """What the seat held of the suit as the trick began."""
        since, mask = self._since[seat], self._bags.suits[suit]
        return lambda piles: (piles[seat] + since) & mask

    def _followed(self, seat: int, led: Led, play: Bag) -> Clue:
        """It played every group and run that it owed."""
        bags, then = self._bags, self._then(seat, led.suit)
        if led.plain:
            pairs = pairs_in(play)
            return Clue((seat,), led.suit, lambda piles: pairs_in(then(piles)) - pairs)

        @cache
        def faults(groups: Bag) -> int:
            owed = shapes_owed(bags.order, led.lead, bags.stock(groups))
            return 0 if fills(bags.order, led.lead.suit, owed, bags.cards(play)) else groups % FULL

        return Clue((seat,), led.suit, lambda piles: faults(groups_in(then(piles))))

    def _thrown(self, leader: int, throw: Led, forced: Bag | None) -> Iterator[Clue]:
        """Nobody could beat the parts before the one that was forced out, and somebody could beat that."""
        bags, mask = self._bags, self._bags.suits[throw.suit]
        rivals = [seat for seat in self._hidden if seat != leader]
        own = (self._hand + self._since[self._seat]) & mask if leader != self._seat else 0
        thens = [self._then(seat, throw.suit) for seat in rivals]
        most = [(self._unseen + self._since[seat]) & mask for seat in rivals]
        # With four decks a throw also fails, at its first part, if nobody else holds the suit.
        may_be_alone = bags.order.four_decks and not own
        if may_be_alone and forced != throw.thrown[0][1]:
            yield Clue(rivals, throw.suit, lambda piles: not any(then(piles) for then in thens))
        for part, cards in throw.thrown:
            if cards == forced:
                if not bags.beats(own, part):
                    alone = may_be_alone and forced == throw.thrown[0][1]
                    yield Clue(rivals, throw.suit, self._beaten(part, thens, most, alone))
                return
            for seat, then, possible in zip(rivals, thens, most, strict=True):
                if bags.beats(possible, part):
                    yield Clue((seat,), throw.suit, self._unbeaten(part, then))

    def _unbeaten(self, part: Part, then: Callable[[Piles], Bag]) -> Callable[[Piles], int]:
        bags = self._bags
        threats = bags.above[bags.power_at[bags.bag(part.cards).bit_length()]]
        if part.shape.length > 1 or part.shape.width > 2:
            return lambda piles: bags.beats(then(piles), part) and pairs_in(then(piles))
        if part.shape.width == 2:
            return lambda piles: pairs_in(then(piles) & threats)
        return lambda piles: (then(piles) & threats) % FULL

    def _beaten(
        self, part: Part, thens: Sequence[Callable[[Piles], Bag]], most: Sequence[Bag], alone: bool
    ) -> Callable[[Piles], int]:
        """The faults are the fewest cards that any rival lacks to beat the part."""
        bags, order = self._bags, self._bags.order
        suit = order.suit[part.cards[0]]
        shapes = (part.shape, *part.shape.wider()) if order.four_decks else (part.shape,)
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
