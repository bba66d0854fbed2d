"""The play of a deal on bags. It trusts its plays to be legal, and a test holds it to the rules proper."""

from collections.abc import Sequence
from typing import Self

from paizhuo.games.shengji.bots.expert.bags import FULL, Bag, Bags, Led, bags_for
from paizhuo.games.shengji.bots.sides import to_come
from paizhuo.games.shengji.decisions import burier_in, open_calls
from paizhuo.games.shengji.ending.scoring import can_hook, kitty_multiplier
from paizhuo.games.shengji.forms import ShengjiView
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.rules import Rules

Seats = int
"""A bit for each seat."""


class Playout:
    __slots__ = (
        "allies", "bags", "best", "burier", "called", "calls", "dealer", "failed", "hands", "holder", "kitty",
        "laid", "led", "players", "points", "rules", "side", "table", "turn", "unplayed", "voids", "waiting",
    )  # fmt: skip

    rules: Rules
    bags: Bags
    players: int
    dealer: int
    burier: int
    hands: list[Bag]
    kitty: Bag
    unplayed: Bag
    """The hands and the kitty."""
    points: list[int]
    failed: tuple[int, ...]
    """A seat for each failed throw. Those of the past are known only where they bear a penalty."""
    side: Seats
    allies: list[Seats]
    """By seat, whom it takes for its own side."""
    calls: Sequence[tuple[Bag, int]]
    """Each open call's card, and how many copies are to come, the called one included."""
    called: int
    """The mask of the open calls."""
    voids: list[Seats]
    """By suit, who has been seen to have none."""
    turn: int
    waiting: Seats
    """Who has yet to play to the trick. Nobody, between tricks."""
    led: Led
    table: Bag
    """All that has been played to the trick."""
    laid: list[Bag]
    """By seat, its latest play."""
    best: int
    """The power of the play that is winning."""
    holder: int

    @classmethod
    def public(cls, options: ShengjiOptions, view: ShengjiView) -> Self:
        """What everyone knows. It is played only as a copy, `with_cards`."""
        self = cls()
        self.rules, self.players, self.burier = options.rules, options.players, burier_in(view)
        self.bags = bags = bags_for(options.order(view["level"], view["trump"]))
        self.dealer = self.turn = self.holder = view["dealer_side"][0]
        self.side = sum(1 << seat for seat in view["dealer_side"])
        self.points = list(view["points"])
        self.failed = tuple(view["penalty"]["seats"]) if "penalty" in view else ()
        self.calls = [(bags.one[call["card"]], to_come(call)) for call in open_calls(view)]
        self.voids = [0] * len(bags.suits)
        self.led, self.laid = bags.led(1), [0] * self.players
        self.table = self.waiting = self.best = 0
        for trick in (*view["tricks"], view["trick"]) if view["trick"] else ():
            self.turn, self.waiting = trick["leader"], 0
            for play in trick["plays"]:
                self._lay(bags.bag(play["cards"]))
        return self

    def with_cards(self, hands: Sequence[Bag], kitty: Bag) -> "Playout":
        new = Playout()
        new.rules, new.bags, new.players, new.dealer = self.rules, self.bags, self.players, self.dealer
        new.hands, new.kitty, new.unplayed = list(hands), kitty, sum(hands) + kitty
        new.points, new.voids, new.laid = self.points.copy(), self.voids.copy(), self.laid.copy()
        new.turn, new.waiting, new.table, new.led = self.turn, self.waiting, self.table, self.led
        new.best, new.holder, new.side = self.best, self.holder, self.side
        new.burier, new.failed = self.burier, self.failed
        new.call(self.calls)
        return new

    def call(self, calls: Sequence[tuple[Bag, int]]) -> None:
        """A seat that holds a called copy counts itself the dealer's friend. The others do not know it."""
        self.calls, self.called = calls, 0
        side = joining = self.side
        for card, copies in calls:
            self.called |= card * FULL
            for seat, hand in enumerate(self.hands):
                if hand & card * FULL >= card * copies:
                    joining |= 1 << seat
        self.allies = [side | 1 << seat if joining >> seat & 1 else ~side for seat in range(self.players)]

    def allowed(self, lead: Bag) -> Bag:
        """The lead or, where there are no throws, its largest part."""
        return lead if self.rules.throws else self.bags.parts(lead)[0]

    def play(self, play: Bag) -> None:
        seat = self.turn
        if not self.waiting and self.bags.led(play).thrown and (forced := self._after_throwing(play)) != play:
            play, self.failed = forced, (*self.failed, seat)
        self.hands[seat] -= play
        self.unplayed -= play
        if play & self.called and not (self.rules.skip_own_copies and self.side >> seat & 1):
            self._answer_calls(play)
        self._lay(play)
        if not self.waiting:
            self.points[self.holder] += self.bags.points(self.table)
            self.turn = self.holder

    def attacker_points(self) -> int:
        """Once the last trick has been played."""
        side, held = self.side, self.side >> self.holder & 1
        taken = sum([points for seat, points in enumerate(self.points) if not side >> seat & 1])
        for seat in self.failed:
            taken += self.rules.throw_penalty * (1 if side >> seat & 1 else -1)
        if self.rules.last_trick == "each_card":
            lost = sum(play for seat, play in enumerate(self.laid) if side >> seat & 1 != held)
            return taken + self.bags.points(lost) * (-self.led.size if held else self.led.size)
        if held:
            return taken
        return taken + self.bags.points(self.kitty) * kitty_multiplier(self.rules, self.led.lead)

    def ended_on_the_hook(self) -> bool:
        """Whether an attacker won the last trick with cards that hook, should the attackers take the deal."""
        if not self.rules.hook_level or self.side >> self.holder & 1:
            return False
        return can_hook(self.rules, self.bags.order.level, self.bags.cards(self.laid[self.holder]))

    def _lay(self, play: Bag) -> None:
        seat, bags = self.turn, self.bags
        if self.waiting:
            led = self.led
            self.waiting ^= 1 << seat
            self.table += play
            if play & bags.suits[led.suit] != play:
                self.voids[led.suit] |= 1 << seat
                power = bags.power(led, play)
            else:
                power = bags.power_at[play.bit_length()] if led.size == 1 else bags.power(led, play)
            if power > self.best:
                self.best, self.holder = power, seat
        else:
            self.led = led = bags.led(play)
            self.waiting = (1 << self.players) - 1 - (1 << seat)
            self.table, self.best, self.holder = play, bags.power(led, play), seat
        self.laid[seat] = play
        self.turn = (seat + 1) % self.players

    def _after_throwing(self, throw: Bag) -> Bag:
        bags, led = self.bags, self.bags.led(throw)
        suit = bags.suits[led.suit]
        holdings = [hand & suit for seat, hand in enumerate(self.hands) if seat != self.turn]
        if bags.order.rules.throw_needs_a_holder and not any(holdings):
            return led.thrown[0][1]
        # What the other hands could not beat together, none of them can beat alone.
        together = sum(holdings)
        for part, cards in led.thrown:
            if bags.beats(together, part) and any(bags.beats(held, part) for held in holdings):
                return cards
        return throw

    def _answer_calls(self, play: Bag) -> None:
        calls = [(card, copies - (play // card & FULL)) for card, copies in self.calls]
        still_open = [(card, copies) for card, copies in calls if copies > 0]
        if len(still_open) < len(calls):
            self.side |= 1 << self.turn
        self.call(still_open)
