"""What a player with a good memory knows of the other hands, and the chances that follow from it."""

from collections.abc import Sequence
from math import comb, prod

from paizhuo.cards import DECK, points_in
from paizhuo.games.shengji.decisions import ShengjiSight, order_in
from paizhuo.games.shengji.forms import ShengjiTrick
from paizhuo.games.shengji.order import Suit
from paizhuo.games.shengji.tricks.filling import copies_in, stock_of
from paizhuo.games.shengji.tricks.leading import Lead, lead_of
from paizhuo.games.shengji.tricks.shapes import WIDEST, Shape

DUCKING_IS_RARE = 0.9
"""How surely a seat that could have topped a side trick would have."""


class Memory:
    def __init__(self, sight: ShengjiSight) -> None:
        view, self.order = sight.view, order_in(sight)
        tricks = [*view["tricks"], view["trick"]] if view["trick"] else []
        seen = [card for trick in tricks for play in trick["plays"] for card in play["cards"]]
        seen += view["hand"] if view["phase"] == "bury" else view["hand"] + view.get("kitty", [])
        self.unseen = copies_in(self.order, DECK * sight.options.decks)
        """The copies of each face that may be in other hands."""
        for card in seen:
            self.unseen[self.order.face[card]] -= 1
        self.unseen_in = dict.fromkeys(self.order.suits, 0)
        self._unseen_points = dict.fromkeys(self.order.suits, 0)
        for face, copies in self.unseen.items():
            self.unseen_in[self.order.suit[face]] += copies
            self._unseen_points[self.order.suit[face]] += copies * points_in([face])
        self.voids: set[tuple[int, Suit]] = set()
        self._narrowest: dict[tuple[int, Suit], int] = {}
        """How wide a group must be, for a seat that followed pairs without one to hold it."""
        for trick in tricks:
            self._learn_from(trick)
        self._shares = self._share_out(
            {seat: size for seat, size in enumerate(view["hand_sizes"]) if seat != sight.seat}
        )

    def points_a_card(self, suit: Suit) -> float:
        """What the average unseen card of the suit carries. One of any suit stands in for discards."""
        any_card = sum(self._unseen_points.values()) / max(sum(self.unseen_in.values()), 1)
        return (self._unseen_points[suit] + any_card) / (self.unseen_in[suit] + 1)

    def chance_of_ruff(self, seat: int, lead: Lead, largest: Shape, above: int) -> float:
        """A ruff takes a void, the largest shape, and a trump for every card led."""
        void = (1 - self._shares[seat, lead.suit]) ** self.unseen_in[lead.suit]
        if void < 0.01:
            return 0.0
        enough = 1 - _fewer_than(lead.size, self.unseen_in["trump"], self._shares[seat, "trump"])
        return void * min(enough, self.chance_of_holding(seat, "trump", largest, above))

    def chance_of_holding(self, seat: int, suit: Suit, shape: Shape, above: int = -1) -> float:
        """That the seat holds the shape in the suit, at a higher rank than `above`."""
        share, width = self._shares[seat, suit], shape.width
        if width == 1:
            return 1 - (1 - share) ** self.higher_than(suit, above)
        if (width := max(width, self._narrowest.get((seat, suit), 0))) > WIDEST:
            return 0.0
        by_copies = [1 - _fewer_than(width, copies, share) for copies in range(5)]
        places = (faces for rank, faces in self.order.places(suit, shape.length) if rank > above)
        return 1 - prod(1 - prod(by_copies[self.unseen[face]] for face in faces) for faces in places)

    def chance_of_topping(self, seat: int, suit: Suit, above: int, passed: Sequence[int]) -> float:
        """That the seat holds a higher card, given that the seats which `passed` showed none."""
        elsewhere = DUCKING_IS_RARE * sum(self._shares[other, suit] for other in passed)
        return 1 - (1 - min(1.0, self._shares[seat, suit] / (1 - elsewhere))) ** self.higher_than(suit, above)

    def higher_than(self, suit: Suit, rank: int) -> int:
        """How many unseen cards of the suit are above this rank."""
        return sum([self.unseen[faces[0]] for other, faces in self.order.places(suit, 1) if other > rank])

    def _learn_from(self, trick: ShengjiTrick) -> None:
        if len(trick["plays"]) < 2:
            return
        led = trick["plays"][0]["cards"]
        suit = self.order.suit[led[0]]
        pair_led = len(led) > 1 and stock_of(self.order, led).pairs
        for play in trick["plays"][1:]:
            if len(self.order.of_suit(play["cards"], suit)) < len(led):
                self.voids.add((play["seat"], suit))
            elif pair_led and not stock_of(self.order, play["cards"]).pairs:
                widest = lead_of(self.order, tuple(led)).widest if self.order.rules.protect_groups else WIDEST
                self._narrowest[play["seat"], suit] = widest + 1

    def _share_out(self, hand_sizes: dict[int, int]) -> dict[tuple[int, Suit], float]:
        """The chance that a given unseen card of a suit is in a seat's hand, and not another or the kitty."""
        unseen = sum(self.unseen_in.values())
        in_kitty = (unseen - sum(hand_sizes.values())) / max(unseen, 1)
        density = {}
        for seat, size in hand_sizes.items():
            open_suits = [suit for suit in self.unseen_in if (seat, suit) not in self.voids]
            could_hold = max(sum(self.unseen_in[suit] for suit in open_suits), 1)
            for suit in self.unseen_in:
                density[seat, suit] = size / could_hold if suit in open_suits else 0.0
        totals = {suit: in_kitty + sum(density[seat, suit] for seat in hand_sizes) for suit in self.unseen_in}
        return {(seat, suit): each / totals[suit] if each else 0.0 for (seat, suit), each in density.items()}


def _fewer_than(wanted: int, cards: int, share: float) -> float:
    """The chance that a hand holds fewer than `wanted` of some cards."""
    if cards < wanted:
        return 1.0
    return min(1.0, sum(comb(cards, n) * share**n * (1 - share) ** (cards - n) for n in range(wanted)))
