"""Who is on the bot's side, as far as the open calls and its own hand tell."""

from collections.abc import Sequence

from paizhuo.games.shengji.bots.memory import Memory
from paizhuo.games.shengji.decisions import ShengjiSight, open_calls
from paizhuo.games.shengji.forms import ShengjiCallState


class Sides:
    def __init__(self, sight: ShengjiSight, memory: Memory) -> None:
        view, me = sight.view, sight.seat
        self.open_calls = open_calls(view)
        self.joined = me in view["dealer_side"]
        self._is_counted = not (self.joined and sight.options.rules.skip_own_copies)
        dealer_has_lost = view["attacker_points"] - view["points"][me] >= 2 * view["step"]
        self.joining = not self.joined and not dealer_has_lost and self.answers_a_call(view["hand"])
        """Whether it means to play a called card that it holds."""

        seats = range(len(view["hand_sizes"]))
        with_dealer = [float(seat in view["dealer_side"]) for seat in seats]
        unknown = [seat for seat in seats if seat != me and seat not in view["dealer_side"]]
        for call in self.open_calls:
            in_reach = memory.unseen[call["card"]] >= to_come(call)
            if in_reach and not (self.joining and view["hand"].count(call["card"]) >= to_come(call)):
                suit = memory.order.suit[call["card"]]
                holders = [seat for seat in unknown if (seat, suit) not in memory.voids]
                for seat in holders:
                    with_dealer[seat] += (1 - with_dealer[seat]) / len(holders)
        self.ally = with_dealer if self.joined or self.joining else [1 - chance for chance in with_dealer]
        """By seat, the chance of ending on the same side."""
        self.ally[me] = 1.0

    def answers_a_call(self, cards: Sequence[str]) -> bool:
        return self._is_counted and any(
            cards.count(call["card"]) >= to_come(call) for call in self.open_calls
        )


def to_come(call: ShengjiCallState) -> int:
    """1 if the next copy to be played is the called one."""
    return call["nth"] - call["played"]
