"""What a play is worth: the points that the trick is likely to swing, less the cards given up for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod

from paizhuo.cards import points_in
from paizhuo.games.shengji.bots.memory import Memory
from paizhuo.games.shengji.bots.sides import Sides
from paizhuo.games.shengji.bots.worth import worth_of_cards
from paizhuo.games.shengji.decisions import ShengjiSight
from paizhuo.games.shengji.ending.scoring import can_hook
from paizhuo.games.shengji.seats import seats_from
from paizhuo.games.shengji.tricks.leading import Lead
from paizhuo.games.shengji.tricks.shapes import Shape, shape_of
from paizhuo.games.shengji.tricks.winning import Strength

THE_LEAD = 4.0
POINTS_TO_COME = 1.5
"""Above 1, since later players feed points to their own side's trick."""
UNSEEN_KITTY = 10
"""A guess at the points that the last trick decides, for a seat that cannot see them."""
GUARD = 2.0
"""The points that the last trick decides count at least double."""
GUARD_FADE = 0.6
"""What is left of a trump's hold on the last trick for each unseen trump above it."""
LEADING_ALONE = 0.5
"""With no partner to take a trick, good cards are led more freely."""
JOINING = 8.0
WRONG_ANSWER = 25.0
"""For wasting a call of one's own side, or joining a dealer who has lost."""
THE_HOOK = 40.0
"""For the last trick won with a jack, where that can send the dealer's side down."""
FEARING_THE_HOOK = 8
"""What the dealer's side adds to the points that the last trick decides, while a jack is unseen."""


class Judge:
    def __init__(self, sight: ShengjiSight) -> None:
        view = sight.view
        self.seat, self.hand, self.rules = sight.seat, view["hand"], sight.options.rules
        self.memory = Memory(sight)
        self.order = self.memory.order
        self.sides = Sides(sight, self.memory)
        self.worth = worth_of_cards(self.memory, self.hand, sight.options.decks)
        self.plays = view["trick"]["plays"] if view["trick"] else []
        players = sight.options.players
        self.to_play = seats_from(sight.seat, players)[1 : players - len(self.plays)]
        self._on_table = sum(points_in(play["cards"]) for play in self.plays)
        self._last_trick = points_in(view["kitty"]) if view.get("kitty") else UNSEEN_KITTY
        self._hooks: list[str] = []
        if "hook" in view and not self.sides.joined:
            self._hooks = list(filter(self._can_hook, self.hand))
        elif "hook" in view:
            unseen = (face for face, copies in self.memory.unseen.items() if copies)
            self._last_trick += FEARING_THE_HOOK * any(map(self._can_hook, unseen))
        self._chances: dict[tuple[Lead, Strength, int], float] = {}

    def value(self, lead: Lead, cards: Sequence[str], best: Strength, holder: int) -> float:
        """`best` and `holder` are the winning play and its seat, once the cards are down."""
        if (lead, best, holder) not in self._chances:
            self._chances[lead, best, holder] = self._chance_of_ours(lead, best, holder)
        to_come = POINTS_TO_COME * self.memory.points_a_card(lead.suit) * lead.size * len(self.to_play)
        at_stake = self._on_table + points_in(cards) + to_come + THE_LEAD
        if len(cards) == len(self.hand):
            at_stake += GUARD * self._last_trick
        return (2 * self._chances[lead, best, holder] - 1) * at_stake - self._cost(cards)

    def _cost(self, cards: Sequence[str]) -> float:
        cost = sum(self.worth[card] for card in cards)
        if not self.plays and sum(self.sides.ally) == 1:
            cost *= LEADING_ALONE
        guard = self.hand[0]
        if self.order.suit[guard] == "trump" and cards.count(guard) == self.hand.count(guard):
            outranked_by = self.memory.higher_than("trump", self.order.rank[guard])
            cost += GUARD * self._last_trick * GUARD_FADE**outranked_by * self._step_down(guard)
        if self.sides.answers_a_call(cards):
            cost += -JOINING if self.sides.joining else WRONG_ANSWER
        if self._hooks:
            cost += self._hook_with(self._hooks) - self._hook_with(Counter(self._hooks) - Counter(cards))
        return cost

    def _can_hook(self, card: str) -> bool:
        return can_hook(self.rules, self.order.level, [card])

    def _hook_with(self, jacks: Iterable[str]) -> float:
        """What it is worth to have the best of these for the last trick."""
        outranked_by = [self.memory.higher_than("trump", self.order.rank[jack]) for jack in jacks]
        return THE_HOOK * GUARD_FADE ** min(outranked_by) if outranked_by else 0.0

    def _step_down(self, guard: str) -> float:
        """How much of the hold on the last trick goes with the best trump, when the next best takes over."""
        spare = next((card for card in self.order.of_suit(self.hand, "trump") if card != guard), None)
        if spare is None:
            return 1.0
        guard_rank, spare_rank = self.order.rank[guard], self.order.rank[spare]
        between = self.memory.higher_than("trump", spare_rank) - self.memory.higher_than("trump", guard_rank)
        return 1 - GUARD_FADE**between

    def _chance_of_ours(self, lead: Lead, best: Strength, holder: int) -> float:
        memory, largest = self.memory, lead.shapes[0]
        shape = shape_of(best.width, largest.size // best.width)
        chance = self.sides.ally[holder]
        if len(lead.parts) == 1 and best.trumps == (lead.suit == "trump"):
            chance = self._after(
                chance, [self._chance_of_higher(seat, lead, shape, best) for seat in self.to_play]
            )
        if lead.suit != "trump":
            above = best.rank if best.trumps else -1
            ruffs = [memory.chance_of_ruff(seat, lead, shape, above) for seat in self.to_play]
            chance = self._after(chance, ruffs)
        return chance

    def _chance_of_higher(self, seat: int, lead: Lead, shape: Shape, best: Strength) -> float:
        """A side ace that the earlier seats have not played is very likely with a later one."""
        if lead.size == 1 and lead.suit != "trump":
            passed = [play["seat"] for play in self.plays]
            return self.memory.chance_of_topping(seat, lead.suit, best.rank, passed)
        return self.memory.chance_of_holding(seat, lead.suit, shape, best.rank)

    def _after(self, ours: float, can_beat: Sequence[float]) -> float:
        """The chance that the trick is ours, given each later seat's chance of being able to take it."""
        stands = prod(1 - chance for chance in can_beat)
        if stands == 1:
            return ours
        allies = sum(
            chance * self.sides.ally[seat] for seat, chance in zip(self.to_play, can_beat, strict=True)
        )
        return stands * ours + (1 - stands) * allies / sum(can_beat)
