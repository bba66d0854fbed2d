"""The state of one deal."""

from typing import Literal, NamedTuple

from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.seats import seats_from

Cards = tuple[str, ...]
Phase = Literal["declare", "bury", "theft", "call", "play", "spill", "gift", "over"]


class Declaration(NamedTuple):
    seat: int
    cards: Cards


class Theft(NamedTuple):
    """A declaration that took the kitty (炒地皮), and the cards that it took."""

    seat: int
    cards: Cards
    kitty: Cards


class Call(NamedTuple):
    """The `nth` copy of a card to be played, and the seat that has played it."""

    card: str
    nth: int
    seat: int | None = None
    skipped: int = 0
    """Copies that were played but not counted."""

    def is_lost(self, decks: int) -> bool:
        """Whether so many copies went uncounted that the called one can never come."""
        return self.nth > decks - self.skipped


class Spill(NamedTuple):
    """Where levels stand once the deal is scored."""

    levels: tuple[int, ...] = ()
    spare: tuple[int, ...] = ()
    """By seat: the levels that are still to be spilled."""
    offered: tuple[int, ...] = ()
    """Whom the present giver has made offers to. In the phase `gift`, the last of them is to answer."""


class Trick(NamedTuple):
    leader: int
    plays: tuple[Cards, ...] = ()
    """In playing order, from the leader."""
    attempt: Cards = ()
    """The whole throw, if the lead is what was left of a failed one."""


class Deal(NamedTuple):
    options: ShengjiOptions
    number: int
    """Counts from 1."""
    levels: tuple[int, ...]
    """By seat, as the deal began."""
    phase: Phase
    order: Order
    """Holds the deal's level and, after declaring, its trump."""
    hands: tuple[Cards, ...]
    """In the order drawn. The kitty is not among its taker's cards until it has been buried."""
    kitty: Cards
    points: tuple[int, ...]
    first: int | None = None
    """Who drew the first card. A position that starts after declaring does not say."""
    answers: tuple[Cards | None, ...] = ()
    """Each seat's sealed cards, none for a pass, or None until it answers. Kept for the first trick only."""
    declaration: Declaration | None = None
    """The one that won the first round."""
    side: tuple[int, ...] = ()
    """The dealer (庄家), then the partners, or the friends as they joined. Empty without a dealer."""
    calls: tuple[Call, ...] = ()
    tricks: tuple[Trick, ...] = ()
    """The finished tricks. The winner of each is the leader of the next."""
    trick: Trick = Trick(0)
    spill: Spill = Spill()
    turned: Cards = ()
    """The cards of the kitty that were shown to settle trump (翻底)."""
    thefts: tuple[Theft, ...] = ()

    @property
    def dealer(self) -> int:
        return self.side[0]

    @property
    def burier(self) -> int:
        """Who took the kitty last."""
        return self.thefts[-1].seat if self.thefts else self.side[0]

    @property
    def standing(self) -> Declaration | Theft | None:
        """The declaration that makes trump."""
        return self.thefts[-1] if self.thefts else self.declaration

    @property
    def turn(self) -> int:
        return (self.trick.leader + len(self.trick.plays)) % len(self.hands)

    @property
    def scored(self) -> bool:
        return self.phase in ("spill", "gift", "over")

    def copies_played(self, card: str) -> int:
        return sum(cards.count(card) for trick in (*self.tricks, self.trick) for cards in trick.plays)

    def hand(self, seat: int) -> Cards:
        if self.phase == "bury" and seat == self.burier:
            return self.hands[seat] + self.kitty
        return self.hands[seat]


def side_of(options: ShengjiOptions, dealer: int | None) -> tuple[int, ...]:
    """The dealer's side as a deal begins. A fixed partner is a friend who has joined from the start."""
    if dealer is None:
        return ()
    return (dealer,) if options.friends else tuple(seats_from(dealer, options.players)[::2])
