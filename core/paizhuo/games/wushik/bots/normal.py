"""The bot, which also gives the hints. It keeps its combinations, and spends them on tricks with points."""

from collections import Counter
from itertools import chain

from paizhuo.games.wushik.bots.sorting import Group, gain, ranks_by_size, sort_hand
from paizhuo.games.wushik.combinations import SETS, Combination, combination_of
from paizhuo.games.wushik.deck import ACE, TWO, Cards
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


def would_lose_the_lead(sight: WushikSight) -> bool:
    """Whether the partner is out, and an opponent would lead if the partner's play stood."""
    partner, sizes = partner_of(sight.seat), sight.view["hand_sizes"]
    heir = (partner + sight.options.steps_to_heir) % len(SEATS)
    return not sizes[partner] and heir != sight.seat and sizes[heir] > 0


class _Bot:
    def __init__(self, sight: WushikSight) -> None:
        self.seat, self.view, self.decision = sight.seat, sight.view, sight.decision
        self.options = sight.options
        self.loses_lead = would_lose_the_lead(sight)
        self.sizes = self.view["hand_sizes"]
        groups = sort_hand(self.view["hand"], self.options)
        self.trumps = [group for group in groups if group.combination.is_trump]
        self.ordinary = [group for group in groups if not group.combination.is_trump]

    def choice(self) -> Cards | None:
        # Going out is right even over the partner, whose team takes the trick either way.
        for play in self.decision["plays"]:
            if len(play["cards"]) == self.sizes[self.seat]:
                return tuple(play["cards"])
        last = self.decision["to_beat"]
        if last is None:
            return self._lead().cards
        to_beat = combination_of(tuple(last["cards"]), self.options)
        assert to_beat is not None
        if last["seat"] != partner_of(self.seat):
            answer = self._answer(last, to_beat)
        else:
            answer = next(iter(_beating(self.ordinary, to_beat)), None) if self.loses_lead else None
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
        unseen = Holding((Counter(self.options.all_cards) - seen).elements(), self.options)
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

    def _answer(self, last: WushikTurn, to_beat: Combination) -> Group | None:
        points, urgent = self.view["trick_points"], 0 < self.sizes[last["seat"]] <= NEARLY_OUT
        if whole := _beating(self.ordinary, to_beat):
            return whole[-1] if self._lets_opponent_out(to_beat) else whole[0]
        parts = _beating(self._parts(), to_beat)
        if parts and to_beat.kind == "straight":
            return self._cheapest_straight(parts)
        if parts and (points or urgent):
            return parts[-1]
        # 2s and jokers make no run and win as well apart as together, so splitting them costs nothing.
        if free := [part for part in parts if part.combination.height >= TWO]:
            return free[0]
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
        spare = self._spare()
        return [Group(each, spare.cards_for(each)) for each in spare.combinations()]

    def _spare(self) -> Holding:
        return Holding((card for group in self.ordinary for card in group.cards), self.options)

    def _cheapest_straight(self, straights: list[Group]) -> Group:
        """Every straight holds points, so it is worth the groups that it breaks."""
        held = ranks_by_size(self._spare())
        return max(straights, key=lambda each: gain(sum(1 << rank for rank in each.combination.ranks), *held))

    def _lets_opponent_out(self, combination: Combination) -> bool:
        opponents = (seat for seat in SEATS if team_of(seat) != team_of(self.seat))
        return any(self.sizes[seat] == combination.size for seat in opponents)


def _beating(groups: list[Group], to_beat: Combination) -> list[Group]:
    return [group for group in groups if group.combination.beats(to_beat)]
