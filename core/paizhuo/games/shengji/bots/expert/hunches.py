"""What the play so far suggests about the hidden hands: things that any sensible player does, but need not.

They make samples more or less likely, and never impossible.
"""

from paizhuo.games.shengji.bots.expert.bags import FULL, TRUMP, TRUMPING, Bag, Bags, Mask
from paizhuo.games.shengji.bots.sides import to_come
from paizhuo.games.shengji.forms import ShengjiTrick, ShengjiView

TRUMP_BURIED = 0.03
TOP_CARD_BURIED = 0.1
POINTS_BURIED = 0.4
DEALER_KEPT_A_LOSER = 0.75
DECLARED_TRUMP = 1.3
CALLED_ITS_OWN_CARD = 0.03
KEPT_BACK_A_WINNER = 0.25
KEPT_A_CHEAPER_CARD = 0.25
KEPT_BACK_POINTS = 0.25
LEAST = 0.02
"""However many hunches agree, the player may have a reason."""


class Hunches:
    def __init__(self, bags: Bags, view: ShengjiView, friends: bool) -> None:
        self._bags, self._players = bags, len(view["hand_sizes"])
        self.odds = [dict.fromkeys(bags.card_at[1:], 1.0) for _ in range(self._players + 1)]
        """By pile and card, how likely the pile is to hold it, where 1 is no reason either way."""
        dealer = view["dealer_side"][0]
        self._weigh(-1, bags.suits[TRUMP], TRUMP_BURIED)
        self._weigh(-1, bags.aces, TOP_CARD_BURIED)
        self._weigh(-1, bags.scoring, POINTS_BURIED)
        self._weigh(dealer, bags.side & bags.blanks & ~bags.aces, DEALER_KEPT_A_LOSER)
        if view["declaration"]:
            self._weigh(view["declaration"]["seat"], bags.suits[TRUMP], DECLARED_TRUMP)
        for call in view["calls"]:
            if call["seat"] is None and to_come(call) == 1:
                self._weigh(dealer, bags.mask([call["card"]]), CALLED_ITS_OWN_CARD)
        # When finding friends, only those who have joined are sure of each other.
        self._side, self._friends = view["dealer_side"], friends
        for trick in [*view["tricks"], view["trick"]] if view["trick"] else ():
            if trick["plays"]:
                self._read(trick)

    def _read(self, trick: ShengjiTrick) -> None:
        bags, holder = self._bags, trick["leader"]
        lead = bags.bag(trick["plays"][0]["cards"])
        led = bags.led(lead)
        best, points = bags.power(led, lead), lead & bags.scoring
        if led.size == 1 and not lead & bags.aces:
            self._weigh(holder, bags.aces, KEPT_BACK_A_WINNER**0.5)
        for place, shown in enumerate(trick["plays"][1:], 2):
            seat, play = shown["seat"], bags.bag(shown["cards"])
            if (power := bags.power(led, play)) > best:
                best, holder = power, seat
            elif not self._friends:
                ours = (seat in self._side) == (holder in self._side)
                suit = bags.suits[led.suit]
                chosen, among = (play, suit) if play & suit == play else (play & ~suit, bags.side)
                if not ours:
                    self._read_loser(seat, chosen, among)
                    if (
                        led.size == 1
                        and among == suit
                        and best < TRUMPING
                        and (points or place == self._players)
                    ):
                        self._weigh(seat, suit & bags.above[best], KEPT_BACK_A_WINNER)
                elif chosen & bags.blanks and (place == self._players or led.thrown or lead & bags.aces):
                    self._weigh(seat, among & bags.scoring & bags.plain, KEPT_BACK_POINTS)
            points |= play & bags.scoring

    def _read_loser(self, seat: int, chosen: Bag, among: Mask) -> None:
        """Nobody gives the other side points, or a high card, while holding a cheaper one."""
        bags = self._bags
        cheaper = among & bags.blanks & bags.plain & ~bags.aces
        if not chosen & bags.scoring:
            if among == bags.side or chosen != bags.card_at[chosen.bit_length()]:
                return
            cheaper &= ~bags.from_at[chosen.bit_length()]
        elif (
            chosen % FULL > 1
            and chosen & bags.blanks == 0
            and chosen == 2 * bags.card_at[chosen.bit_length()]
        ):
            return
        self._weigh(seat, cheaper, KEPT_A_CHEAPER_CARD)

    def _weigh(self, pile: int, faces: Mask, factor: float) -> None:
        odds = self.odds[pile]
        for card in odds:
            if card & faces:
                odds[card] = max(odds[card] * factor, LEAST)
