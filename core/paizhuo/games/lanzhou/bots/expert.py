"""The expert: it reckons what each choice is worth, in bases, over the draws that could follow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.bots import normal
from paizhuo.games.lanzhou.bots.distance import distance, distance_to_sets
from paizhuo.games.lanzhou.bots.outlook import Outlook
from paizhuo.games.lanzhou.bots.packed import NUMBER_OF, ONE, packed, reader
from paizhuo.games.lanzhou.bots.reckoning import OutOfWork, Reckoning, kong_pays
from paizhuo.games.lanzhou.decisions import ClaimDecision, LanzhouSight, ThrowDecision, TurnDecision
from paizhuo.games.lanzhou.hands import FULL_HAND, distinct, without
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.state import SEATS, Tiles

WORK = 8000
"""The most hands that it looks at for a move."""
DEEPEST = 2
"""In tiles taken in. Looking further gains nothing that can be measured."""
THROWS = 12
CLEAR_GAIN = 0.01
"""In bases: the least for which it leaves the normal bot's choice."""


class Choice(NamedTuple):
    action: Action
    worth: Callable[[int], float]
    """In bases, looking so many tiles ahead."""


def choose(sight: LanzhouSight, work: int = WORK) -> Action:
    decision, usual = sight.decision, normal.choose(sight)
    if decision["kind"] == "stake" or sight.view["seats"][sight.seat]["declared"]:
        return usual
    thinker = _Thinker(sight, work)
    if decision["kind"] == "throw":
        return thinker.best(usual, list(thinker.throws(decision)))
    if sight.options.seven_pairs and _is_nearer_seven_pairs(tuple(sight.view["hand"]), sight.options):
        return usual
    choices = thinker.claims(decision) if decision["kind"] == "claim" else thinker.turns(decision)
    return thinker.best(usual, list(choices))


class _Thinker:
    def __init__(self, sight: LanzhouSight, work: int) -> None:
        self.sight, self.outlook = sight, Outlook(sight)
        self.hand, self.sets = packed(sight.view["hand"]), len(sight.view["hand"]) // 3
        self.reader = reader(sight.options)
        self.reckoning = Reckoning(self.outlook, self.reader, self.hand, work)

    def best(self, usual: Action, choices: list[Choice]) -> Action:
        """A hand too far from ready to be reckoned is played as usual."""
        chosen = usual
        with suppress(OutOfWork):
            for depth in range(1, max(min(DEEPEST, self.outlook.draws - 1), 1) + 1):
                worths = [each.worth(depth) + CLEAR_GAIN * (each.action == usual) for each in choices]
                if self.reckoning.has_locked:
                    chosen = choices[worths.index(max(worths))].action
        return chosen

    def throws(self, decision: ThrowDecision) -> Iterator[Choice]:
        for tiles in normal.best_throws(self.sight, decision)[:THROWS]:
            hand, sets = self.hand - packed(tiles), self.sets - len(tiles) // 3
            is_dealer = self.sight.seat == self.sight.view["dealer"]
            worth = self.reckoning.drawn if is_dealer else self._before_a_draw
            yield Choice({"type": "throw", "tiles": list(tiles)}, partial(worth, hand, sets))

    def claims(self, decision: ClaimDecision) -> Iterator[Choice]:
        reckoning, hand, sets, tile = self.reckoning, self.hand, self.sets, NUMBER_OF[decision["tile"]]
        # Passing keeps the draw that comes next, which is the sooner the nearer the discarder sits.
        sooner = 1 + (decision["source"] - self.sight.seat) % len(SEATS) / self.outlook.wall
        yield Choice({"type": "pass"}, lambda depth: sooner * self._before_a_draw(hand, sets, depth))
        fourth = reckoning.fourth(hand, tile)
        yield Choice(
            {"type": "pung"}, lambda depth: fourth + reckoning.drawn(hand - 2 * ONE[tile], sets - 1, depth)
        )
        if "kong" in decision["claims"]:
            worth = partial(self._after_kong, hand - 3 * ONE[tile], sets - 1, kong_pays("claimed_kong"))
            yield Choice({"type": "kong", "tile": decision["tile"]}, worth)

    def turns(self, decision: TurnDecision) -> Iterator[Choice]:
        for ready in decision["ready"]:
            action: Action = {"type": "discard", "tile": ready["tile"], "ready": True}
            yield Choice(action, partial(self._after_declaring, NUMBER_OF[ready["tile"]]))
        for tile in decision["discards"]:
            yield Choice({"type": "discard", "tile": tile}, partial(self._after_discard, NUMBER_OF[tile]))
        for kong in decision["kongs"]:
            rest = [tile for tile in self.sight.view["hand"] if tile != kong["tile"]]
            worth = partial(self._after_kong, packed(rest), len(rest) // 3, kong_pays(kong["kind"]))
            yield Choice({"type": "kong", "tile": kong["tile"]}, worth)

    def _after_declaring(self, tile: int, depth: int) -> float:
        return self._locked(self.hand - ONE[tile], self.sets) - self.outlook.danger[tile]

    def _after_discard(self, tile: int, depth: int) -> float:
        return self.reckoning.held(self.hand - ONE[tile], self.sets, depth) - self.outlook.danger[tile]

    def _after_kong(self, hand: int, sets: int, pay: int, depth: int) -> float:
        """The replacement tile is a draw that costs no turn."""
        return pay + self._before_a_draw(hand, sets, depth) / self._after_a_turn()

    def _before_a_draw(self, hand: int, sets: int, depth: int) -> float:
        return max(self.reckoning.held(hand, sets, depth), self._after_a_turn() * self._locked(hand, sets))

    def _locked(self, hand: int, sets: int) -> float:
        is_ready = self.reader.wanted(hand, sets).missing == 1
        return self.reckoning.locked(hand, sets) if is_ready else self.reckoning.hopeless

    def _after_a_turn(self) -> float:
        return 1 - 1 / max(self.outlook.draws, 2)


def _is_nearer_seven_pairs(hand: Tiles, options: LanzhouOptions) -> bool:
    """The reckoning knows only sets. Seven pairs waits on one tile, so it is never worth a detour."""
    if len(hand) < FULL_HAND:
        return False
    hands = [without(hand, tile) for tile in distinct(hand)] if len(hand) > FULL_HAND else [hand]
    with_pairs, without_pairs = (
        min(measure(each, options).missing for each in hands) for measure in (distance, distance_to_sets)
    )
    return with_pairs < without_pairs
