"""Plays the rest of a deal with packed hands. A test holds it to the rules, move for move."""

from collections.abc import Sequence

from paizhuo.games.wushik.bots.habits import answer, lead, overtake
from paizhuo.games.wushik.bots.packed import TRUMPS, Hand, Play, packed_play
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.forms import WushikSight
from paizhuo.games.wushik.scoring import FIRST_OUT_GAINS, HOLDING_CARDS_COSTS

_BONUSES = [trump.bonuses for trump in TRUMPS]
_SIDES = (1, -1, 1, -1)


class Playout:
    """The deal as a seat sees it, about to move."""

    def __init__(self, sight: WushikSight) -> None:
        options, seat, view, _ = sight
        self.shortest_runs, self.steps_to_heir = options.shortest_runs, options.steps_to_heir
        self.points, self.holder, self.last = view["trick_points"], 0, None
        if turn := view["to_beat"]:
            combination = combination_of(tuple(turn["cards"]), options)
            assert combination is not None
            self.holder, self.last = (turn["seat"] - seat) % 4, packed_play(combination)
        sides = [_SIDES[other - seat] for other in range(4)]
        self.first_out = sides[view["out"][0]] if view["out"] else 0
        self.margin = sum(side * points for side, points in zip(sides, view["points"], strict=True))
        self.bonuses = sum(side * bonuses for side, bonuses in zip(sides, view["bonuses"], strict=True))

    def habit(self, hands: Sequence[Hand]) -> Play | None:
        """What the seat would play without thought. `hands` start with its own."""
        hand, after, partner, before = hands
        if not self.last:
            return lead(hand, after, partner, before, self.shortest_runs)
        if self.holder == 2:
            return overtake(hand, self.last)
        return answer(hand, self.last, self.points, hands[self.holder], after, partner, before)

    def finish(self, hands: Sequence[Hand], play: Play | None) -> tuple[int, int]:
        """The seat's side's lead in points and in bonuses at the end.

        `hands` start with the seat's own, which `play` has left already. They are used up.
        """
        around = [(hands[at], hands[at - 3], hands[at - 2], hands[at - 1]) for at in range(4)]
        last, points, holder = self.last, self.points, self.holder
        margin, bonuses, first_out = self.margin, self.bonuses, self.first_out
        seat, (hand, after, partner, before) = 0, around[0]
        while True:
            if play:
                last, holder = play, seat
                points += play[3]
                if not hand.size:
                    first_out = first_out or _SIDES[seat]
                    if not partner.size:
                        break
            seat = seat + 1 & 3
            if seat == holder and last:
                margin += _SIDES[seat] * points
                bonuses += 0 if last[0] else _SIDES[seat] * _BONUSES[last[1]]
                seat, last, points = seat if hands[seat].size else seat + self.steps_to_heir & 3, None, 0
            hand, after, partner, before = around[seat]
            if not hand.size:
                play = None
            elif not last:
                play = lead(hand, after, partner, before, self.shortest_runs)
            elif seat ^ holder == 2:
                play = overtake(hand, last)
            else:
                play = answer(hand, last, points, hands[holder], after, partner, before)
            if play:
                hand.remove(play)
        points += sum(HOLDING_CARDS_COSTS + left.points() for left in (after, before) if left.size)
        margin += _SIDES[seat] * points + first_out * FIRST_OUT_GAINS
        bonuses += 0 if play[0] else _SIDES[seat] * _BONUSES[play[1]]
        return margin, bonuses
