"""What the play so far suggests about the hidden hands: things that a sensible player does, but need not.

They make samples more or less likely, and never impossible. The odds were fitted to two-deck deals that the
bots played among themselves, and then drawn toward 1, since other players have other reasons. Those about
calls are guesses.
"""

from collections import defaultdict

from paizhuo.games.shengji.bots.expert.bags import FULL, TRUMP, Bag, Bags, Mask, singles_in
from paizhuo.games.shengji.bots.sides import to_come
from paizhuo.games.shengji.decisions import burier_in, open_calls
from paizhuo.games.shengji.forms import ShengjiTrick, ShengjiView
from paizhuo.games.shengji.rules import Rules

CARD_ODDS = {
    "buried a trump": 0.01,
    "buried a top card": 0.03,
    "buried points": 0.6,
    "declared the suit": 1.35,
    "declared less than it held": 0.15,
    "called its own card": 0.05,
    "passed up a call": 0.3,
    "led a loser with a winner in hand": 0.55,
    "broke a pair": 0.25,
    "gave points with a blank in hand": 0.5,
    "gave a card with a lower in hand": 0.2,
    "let points go with a winner in hand": 0.6,
    "held points back from a partner": 0.3,
}
"""How each changes the odds that a pile holds a card."""
PAIR_ODDS = {"buried a pair": 0.7, "kept a pair": 1.7}
"""… or a further copy of one."""
BURIER_ODDS = (0.015, 0.45, 0.45, 0.6, 0.7)
"""A seat buries toward voids. These are the odds that it kept a first, a second … loser in a side suit."""
KITTY = -1


class Hunches:
    def __init__(self, bags: Bags, rules: Rules, view: ShengjiView, whole_deck: bool) -> None:
        """Unless the whole deck is in play, the last pile holds more than the kitty."""
        self._bags, self._view, self._dealer = bags, view, view["dealer_side"][0]
        self._found: defaultdict[tuple[str, int], Mask] = defaultdict(int)
        self._burier, self._burier_played = burier_in(view), 0
        self._first_copies_called = bags.mask(call["card"] for call in open_calls(view) if call["nth"] == 1)
        if whole_deck:
            self._read_burial()
        self._read_announcements(rules)
        for trick in [*view["tricks"], view["trick"]] if view["trick"] else ():
            if trick["plays"]:
                self._read(trick)
        self._first, self._further = self._table(CARD_ODDS), self._table(CARD_ODDS | PAIR_ODDS)
        losers = [mask & bags.side & bags.low for mask in bags.suits] if view["kitty_size"] else []
        self._losers = {
            bags.one[face]: mask for mask in losers for face in bags.faces if bags.one[face] & mask
        }

    def odds(self, pile: int, held: Bag, card: Bag) -> float:
        """That the pile has this card as well as those `held`, where 1 is no reason either way."""
        odds = (self._further if held & card * FULL else self._first)[pile][card]
        if pile == self._burier and (losers := self._losers.get(card)):
            kept = (held + self._burier_played & losers) % FULL
            return odds * BURIER_ODDS[kept] if kept < len(BURIER_ODDS) else odds
        return odds

    def _table(self, odds: dict[str, float]) -> list[dict[Bag, float]]:
        table = [
            dict.fromkeys(self._bags.one.values(), 1.0) for _ in range(len(self._view["hand_sizes"]) + 1)
        ]
        for (hunch, pile), faces in self._found.items():
            for card in table[pile] if hunch in odds else ():
                if card & faces:
                    table[pile][card] *= odds[hunch]
        return table

    def _read_burial(self) -> None:
        bags, found = self._bags, self._found
        found["buried a trump", KITTY] = bags.suits[TRUMP]
        found["buried a top card", KITTY] = bags.aces
        found["buried points", KITTY] = bags.scoring if self._burier in self._view["dealer_side"] else 0
        found["buried a pair", KITTY] = found["kept a pair", self._burier] = bags.side

    def _read_announcements(self, rules: Rules) -> None:
        bags, found = self._bags, self._found
        if declared := self._view["declaration"]:
            found["declared the suit", declared["seat"]] = bags.suits[TRUMP] & bags.plain
            found["declared less than it held", declared["seat"]] = bags.mask(declared["cards"])
        for call in open_calls(self._view):
            if to_come(call) == 1 and not rules.skip_own_copies:
                found["called its own card", self._dealer] |= bags.mask([call["card"]])

    def _read(self, trick: ShengjiTrick) -> None:
        bags, found = self._bags, self._found
        plays = [(play["seat"], bags.bag(play["cards"])) for play in trick["plays"]]
        holder, table = plays[0]
        led = bags.led(table)
        best, suit = bags.power(led, table), bags.suits[led.suit]
        if led.size == 1 and table & bags.low:
            found["led a loser with a winner in hand", holder] |= bags.aces
        for place, (seat, play) in enumerate(plays[1:], 2):
            among = suit if play & suit == play else bags.side
            settled = place == len(self._view["hand_sizes"]) or led.thrown or table & bags.aces
            table += play
            if led.size == 1:
                found["passed up a call", seat] |= suit & self._first_copies_called
            if (power := bags.power(led, play)) > best:
                best, holder = power, seat
            elif (partners := self._partners(seat, holder)) is False:
                self._read_loser(seat, singles_in(play) if among == suit else play & ~suit, among)
                if led.size == 1 and table & bags.scoring:
                    found["let points go with a winner in hand", seat] |= suit & bags.above[best]
            elif partners and settled and play & bags.blanks:
                found["held points back from a partner", seat] |= among & bags.scoring & bags.low
        for seat, play in plays:
            self._burier_played += play if seat == self._burier else 0
            found["broke a pair", seat] |= singles_in(play) * FULL

    def _read_loser(self, seat: int, chosen: Bag, among: Mask) -> None:
        """Nobody gives the other side points, or a high card, while holding a cheaper one."""
        bags, found = self._bags, self._found
        cheap = among & bags.blanks & bags.low
        if chosen & bags.scoring:
            found["gave points with a blank in hand", seat] |= cheap
        for suit in bags.suits:
            if blanks := chosen & suit & bags.blanks:
                lower = suit & ~bags.from_at[blanks.bit_length()]
                found["gave a card with a lower in hand", seat] |= cheap & lower

    def _partners(self, seat: int, other: int) -> bool | None:
        """None if the seat may not have known. When friends are called, it knows only who the dealer is."""
        calls, side = self._view["calls"], self._view["dealer_side"]
        if calls and (other != self._dealer or open_calls(self._view)):
            return None
        return (seat in side) == (other in side)
