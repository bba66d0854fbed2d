"""The bot, which also gives the hints. It keeps its combinations, and spends them on tricks with points."""

from collections import Counter
from itertools import chain

from paizhuo.games.wushik.bots.sorting import Group, sort_hand
from paizhuo.games.wushik.combinations import SETS, Combination, combination_of
from paizhuo.games.wushik.deck import ACE, ALL_CARDS, TWO, Cards
from paizhuo.games.wushik.forms import Action, WushikSight, WushikTurn
from paizhuo.games.wushik.holding import Holding
from paizhuo.games.wushik.state import SEATS, partner_of, team_of

POINTS_WORTH_A_510K = 10
POINTS_WORTH_A_BOMB = 15
FEW_GROUPS = 3
NEARLY_OUT = 5
"""An opponent with no more cards than this is not allowed to keep the lead."""


def choose(sight: WushikSight) -> Action:
    plays = sight.decision["plays"]
    cards = _Bot(sight).choice() if plays else None
    return {"type": "play", "cards": list(cards)} if cards else {"type": "pass"}


class _Bot:
    def __init__(self, sight: WushikSight) -> None:
        self.seat, self.view, self.decision = sight.seat, sight.view, sight.decision
        self.min_pair_run = sight.options.min_pair_run
        self.sizes = self.view["hand_sizes"]
        groups = sort_hand(self.view["hand"], self.min_pair_run)
        self.trumps = [group for group in groups if group.combination.is_trump]
        self.ordinary = [group for group in groups if not group.combination.is_trump]

    def choice(self) -> Cards | None:
        # Going out is right even over the partner, who is given the lead if the play stands.
        for play in self.decision["plays"]:
            if len(play["cards"]) == self.sizes[self.seat]:
                return tuple(play["cards"])
        last = self.decision["to_beat"]
        if last is None:
            return self._lead().cards
        if last["seat"] == partner_of(self.seat):
            return None
        answer = self._answer(last)
        return answer.cards if answer else None

    def _lead(self) -> Group:
        if not self.ordinary:
            return self.trumps[0]
        return self._way_out() or self._feed() or self._lowest_safe_lead()

    def _way_out(self) -> Group | None:
        """Of the last two groups, one that nothing of its kind can beat, so as to lead the other next."""
        if self.trumps or len(self.ordinary) != 2:
            return None
        seen = Counter(chain(self.view["hand"], *self.view["played"]))
        unseen = Holding((Counter(ALL_CARDS) - seen).elements(), self.min_pair_run)
        for group in self.ordinary:
            if all(answer.is_trump for answer in unseen.combinations(group.combination)):
                return group
        return None

    def _feed(self) -> Group | None:
        """A low single, pair or triple on which the partner, and not the seat between, may go out."""
        size = self.sizes[partner_of(self.seat)]
        if size not in SETS or size == self.sizes[(self.seat + 1) % len(SEATS)]:
            return None
        low = [part for part in self._parts() if part.combination.height < ACE]
        return next((part for part in low if part.combination.kind == SETS[size]), None)

    def _lowest_safe_lead(self) -> Group:
        """Low and long groups go first, as they are the hardest to be rid of later."""
        safe = [group for group in self.ordinary if not self._lets_opponent_out(group.combination)]
        if not safe:
            return max(self.ordinary, key=lambda group: group.combination.height)
        return min(safe, key=lambda group: group.combination.height - group.combination.size)

    def _answer(self, last: WushikTurn) -> Group | None:
        to_beat = combination_of(tuple(last["cards"]), self.min_pair_run)
        assert to_beat is not None
        points, urgent = self.view["trick_points"], 0 < self.sizes[last["seat"]] <= NEARLY_OUT
        if whole := _beating(self.ordinary, to_beat):
            return whole[-1] if self._lets_opponent_out(to_beat) else whole[0]
        # 2s make no run and win as well apart as together, so splitting them costs nothing.
        parts = _beating(self._parts(), to_beat)
        if parts and (points or urgent or parts[-1].combination.height == TWO):
            return parts[-1]
        if trumps := _beating(self.trumps, to_beat):
            if trumps[0].combination.kind == "bomb":
                is_worth_it = points >= POINTS_WORTH_A_BOMB or len(self.ordinary) <= 1
            else:
                # Its own 25 points draw a bomb, so it waits, but it must not be held at the end.
                is_worth_it = points >= POINTS_WORTH_A_510K or len(self.ordinary) <= FEW_GROUPS
            if is_worth_it or urgent:
                return trumps[0]
        return None

    def _parts(self) -> list[Group]:
        """All that could be played by splitting groups, short of splitting a 510K or a bomb."""
        spare = Holding((card for group in self.ordinary for card in group.cards), self.min_pair_run)
        return [Group(each, spare.cards_for(each)) for each in spare.combinations()]

    def _lets_opponent_out(self, combination: Combination) -> bool:
        opponents = (seat for seat in SEATS if team_of(seat) != team_of(self.seat))
        return any(self.sizes[seat] == combination.size for seat in opponents)


def _beating(groups: list[Group], to_beat: Combination) -> list[Group]:
    return [group for group in groups if group.combination.beats(to_beat)]
