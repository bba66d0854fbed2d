"""Any number of cards as one integer, a bag, which is what makes playouts quick.

Each face has six bits that count its copies, weakest face lowest. So bags are added and subtracted, `&` with
a mask picks out some faces, `bit_length` finds the top card, and the remainder by `FULL` counts the cards.
Whatever is harder than singles and pairs is put to the rules proper, and the answer is remembered.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from paizhuo.cards import points_in
from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.tricks.filling import Stock, lay_runs, places_held
from paizhuo.games.shengji.tricks.ladders import shapes_owed
from paizhuo.games.shengji.tricks.leading import Lead, Part, can_beat, lead_of, parts_of, smallest_first
from paizhuo.games.shengji.tricks.shapes import WIDEST, Shape
from paizhuo.games.shengji.tricks.winning import strength_of

Bag = int
Mask = int

BITS = 6
FULL = (1 << BITS) - 1
"""One face's bits. No hand holds this many cards."""
ONES = sum(1 << BITS * face for face in range(54))
GROUPS = ONES * 0b110
"""Leaves something of each face that has two copies or more."""
TRUMP = 0
"""Suits are numbered as in `Order.suits`."""
TRUMPING = 64
"""A card's power is its rank and one, and this much more for a trump."""

_TWO_BITS = ONES * 0b11
_SIGNS = ONES << BITS - 1
_REMEMBERED = 4096


def singles_in(bag: Bag) -> Bag:
    return bag & ONES & ~(bag >> 1)


def groups_in(bag: Bag) -> Bag:
    return bag - (bag & ONES & ~(bag >> 1))


def pairs_in(bag: Bag) -> int:
    return (bag >> 1 & _TWO_BITS) % FULL


def missing(wanted: Bag, held: Bag) -> Bag:
    """Those of the wanted cards that are not held."""
    difference = (wanted | _SIGNS) - held
    return difference & ((difference & _SIGNS) >> BITS - 1) * 0b111


class Led(NamedTuple):
    """A lead, with what a playout asks of it."""

    suit: int
    size: int
    pairs: int
    plain: bool
    """It has only singles and pairs, with no run."""
    lead: Lead
    thrown: Sequence[tuple[Part, Bag]]
    """A throw's parts, in the order in which they would be forced out."""


class Bags:
    """The tables for one order of the cards. Those named `…_at` are indexed by a bag's `bit_length`."""

    def __init__(self, order: Order) -> None:
        self.order = order
        power = {
            face: order.rank[face] + 1 + TRUMPING * (order.suit[face] == "trump")
            for face in order.face.values()
        }
        self.faces = sorted(power, key=power.__getitem__)
        self.one = {card: 1 << BITS * self.faces.index(face) for card, face in order.face.items()}
        self.face_at = ["", *(face for face in self.faces for _ in range(BITS))]
        self.card_at = [self.one.get(face, 0) for face in self.face_at]
        self.power_at = [power.get(face, 0) for face in self.face_at]
        self.suit_at = [order.suits.index(order.suit[face]) if face else TRUMP for face in self.face_at]
        self.suits = [self.mask(order.of_suit(self.faces, suit)) for suit in order.suits]
        self.side_suits = list(enumerate(self.suits))[1:]
        self.above = [
            self.mask(face for face in self.faces if power[face] > least) for least in range(2 * TRUMPING)
        ]
        """By power, the faces with more."""
        self.from_at = [self.above[max(each - 1, 0)] for each in self.power_at]
        """The faces with at least the top card's power."""
        self.fives, self.tens, self.blanks = (
            self.mask(face for face in self.faces if points_in([face]) == points) for points in (5, 10, 0)
        )
        self.scoring = self.fives | self.tens
        self.side = ONES * FULL & ~self.suits[TRUMP]
        self.aces = sum(self.card_at[mask.bit_length()] * FULL for _, mask in self.side_suits)
        """The top face of each side suit."""
        self.plain_trump = min(power[face] for face in power if face[1] == order.level) - 1
        """The power below the level cards."""
        self.plain = ONES * FULL & ~self.above[self.plain_trump]
        self.low = self.plain & ~self.aces
        """The faces that are neither a side suit's top nor above the plain trumps."""
        self.below_top_trumps = ONES * FULL & ~self.above[self.plain_trump + 1]
        """The plain faces, and the lowest rank above them."""
        remembered = lru_cache(_REMEMBERED)
        self.led = remembered(self._led)
        self.parts = remembered(self._parts)
        self.places = remembered(self._places)
        self.owed = remembered(self._owed)
        self._stock = remembered(self.stock)
        self._power_by_the_rules = remembered(self._strength)

    def bag(self, cards: Iterable[str]) -> Bag:
        return sum(map(self.one.__getitem__, cards))

    def mask(self, cards: Iterable[str]) -> Mask:
        return FULL * sum({self.one[card] for card in cards})

    def cards(self, bag: Bag) -> list[str]:
        """Faces, from the top down."""
        cards = []
        while bag:
            top = bag.bit_length()
            cards.append(self.face_at[top])
            bag -= self.card_at[top]
        return cards

    def taken_from(self, hand: Sequence[str], bag: Bag) -> list[str]:
        """The hand's own cards, which with two colours may differ from their faces."""
        taken = []
        for card in hand:
            if bag & FULL * self.one[card]:
                taken.append(card)
                bag -= self.one[card]
        return taken

    def points(self, bag: Bag) -> int:
        return (bag & self.fives) % FULL * 5 + (bag & self.tens) % FULL * 10

    def stock(self, bag: Bag) -> Stock:
        by_width: list[list[str]] = [[] for _ in range(WIDEST)]
        while bag:
            top = bag.bit_length()
            copies = bag // self.card_at[top]
            bag -= copies * self.card_at[top]
            for faces in by_width[:copies]:
                faces.append(self.face_at[top])
        return Stock(*map(frozenset, by_width))

    def power(self, led: Led, play: Bag) -> int:
        """Orders the plays to one trick as `winning.strength_of` does. It is 0 for one that cannot win."""
        if play & self.suits[led.suit] != play != play & self.suits[TRUMP]:
            return 0
        if not led.plain:
            return self._power_by_the_rules(led.lead, play) if play & GROUPS else 0
        if not led.pairs:
            return self.power_at[play.bit_length()]
        return self.power_at[(play & GROUPS).bit_length()] if pairs_in(play) >= led.pairs else 0

    def unprotected(self, led: Led, held: Bag) -> Bag:
        """The cards from which a follower can owe groups. Only three decks protect any: their triples."""
        if self.order.rules.protect_groups and led.lead.widest < 3:
            return held - 3 * (held & held >> 1 & ONES)
        return held

    def beats(self, held: Bag, part: Part) -> bool:
        """Whether cards of the part's suit would force it out of a throw."""
        if part.shape.length == 1 and part.shape.width <= 2:
            top = (held if part.shape.width == 1 else held & GROUPS).bit_length()
            return self.power_at[top] % TRUMPING > part.rank + 1
        stock = self._stock(groups_in(held))
        return can_beat(self.order, self.order.suit[part.cards[0]], stock, part)

    def _led(self, bag: Bag) -> Led:
        lead = lead_of(self.order, tuple(self.cards(bag)))
        parts = sorted(lead.parts, key=smallest_first) if len(lead.parts) > 1 else ()
        thrown = [(part, self.bag(part.cards)) for part in parts]
        plain = lead.shapes[0].size <= 2
        return Led(self.suit_at[bag.bit_length()], lead.size, pairs_in(bag), plain, lead, thrown)

    def _parts(self, bag: Bag) -> list[Bag]:
        """The runs, groups and singles of some cards of one suit, largest first."""
        cards = self.cards(bag)
        return [self.bag(part.cards) for part in parts_of(self.order, self.order.suit[cards[0]], cards)]

    def _places(self, shape: Shape, groups: Bag) -> list[Bag]:
        """Each way in which some groups of one suit can show the shape or a wider one that beats it."""
        suit, stock = self.order.suits[self.suit_at[groups.bit_length()]], self._stock(groups)
        return [
            self.bag(place.faces) * shown.width
            for shown in (shape, *self.order.rules.wider_than(shape))
            for place in reversed(places_held(self.order, suit, shown, stock))
        ]

    def _owed(self, shapes: tuple[Shape, ...], groups: Bag) -> Bag:
        """Cards that pay what some groups of the led suit owe to a lead of these shapes."""
        suit, stock = self.order.suits[self.suit_at[groups.bit_length()]], self._stock(groups)
        owed = shapes_owed(self.order, Lead(suit, 0, (), shapes), stock)[0]
        runs = lay_runs(self.order, suit, owed, stock) or ()
        left = groups - sum(self.bag(place.faces) * shape.width for shape, place in runs)
        for size, width in owed:
            if size == width:
                triples, quads = left & left >> 1 & ONES, left >> 2 & ONES
                # A quad is broken last, since it may be needed for two pairs.
                faces = {2: left & GROUPS, 3: triples or quads, 4: quads}[width]
                left -= width * self.card_at[(faces & -faces).bit_length()]
        return groups - left

    def _strength(self, lead: Lead, play: Bag) -> int:
        width, trumps, rank = strength_of(self.order, lead, self.cards(play))
        return (2 * width + trumps) * TRUMPING + rank


@lru_cache(2)
def bags_for(order: Order) -> Bags:
    return Bags(order)
