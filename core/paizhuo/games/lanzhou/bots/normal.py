"""A player that makes for an early declaration on many live tiles, since each of them is another win."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from paizhuo.games.lanzhou.actions import Action, StakeAction
from paizhuo.games.lanzhou.bots.distance import distance
from paizhuo.games.lanzhou.decisions import (
    ClaimDecision,
    LanzhouSight,
    StakeDecision,
    ThrowDecision,
    TurnDecision,
)
from paizhuo.games.lanzhou.hands import COPIES, HONOURS, RUNS, distinct, without
from paizhuo.games.lanzhou.state import Tiles
from paizhuo.games.lanzhou.views import ShownSeat
from paizhuo.tiles import TILES

READY = -1
"""The nearness of a hand that waits on a live tile."""
TIME_TO_WIDEN = {1: 30, 2: 40}
"""By the live tiles of a narrow wait, the wall that leaves time to find a better one."""
CERTAIN = 10
"""The danger of a tile that is known to give a win, which outweighs all guesses."""


class Prospect(NamedTuple):
    """How good a hand is. The greater is the better."""

    nearness: int
    """Minus the number of tiles that must still come."""
    live: int
    """The unseen tiles that would bring it nearer."""


def choose(sight: LanzhouSight) -> Action:
    decision = sight.decision
    if decision["kind"] == "stake":
        return _stake(sight, decision)
    if decision["kind"] == "throw":
        return {"type": "throw", "tiles": list(best_throws(sight, decision)[0])}
    if decision["kind"] == "claim":
        return {"type": "win"} if "win" in decision["claims"] else _Thinker(sight).claim(decision)
    if sight.view["seats"][sight.seat]["declared"]:
        return _locked_turn(decision)
    return _Thinker(sight).turn(decision)


def best_throws(sight: LanzhouSight, decision: ThrowDecision) -> list[Tiles]:
    """The throws worth weighing, the best first."""
    return _Thinker(sight).throws(decision)


def _stake(sight: LanzhouSight, decision: StakeDecision) -> Action:
    """A stake cuts both ways, so it is worth taking only to catch up in the last deal."""
    view, totals = sight.view, sight.view["totals"]
    action = StakeAction(type="stake")
    if view["deals_played"] + 1 == sight.options.deals and totals[sight.seat] < max(totals):
        for offer in decision["offers"]:
            if offer["stake"] == "run" or totals[view["dealer"]] == max(totals):
                action[offer["stake"]] = True
    return action


def _locked_turn(decision: TurnDecision) -> Action:
    if decision["win"]:
        return {"type": "win"}
    drawn = decision["discards"][0]
    return {"type": "kong", "tile": drawn} if decision["kongs"] else {"type": "discard", "tile": drawn}


class _Thinker:
    """The choices of a hand that has not declared."""

    def __init__(self, sight: LanzhouSight) -> None:
        self.sight = sight
        self.hand = tuple(sight.view["hand"])
        self.unseen = unseen_in(sight)
        self.wild = sight.options.wild_tile
        """It is kept in the hand, since it is only itself once it is laid down."""

    def throws(self, decision: ThrowDecision) -> list[Tiles]:
        throws = self._throws(decision)
        return sorted(throws, key=lambda tiles: self._prospect(without(self.hand, *tiles)), reverse=True)

    def claim(self, decision: ClaimDecision) -> Action:
        tile, now = decision["tile"], self._prospect(self.hand)
        if tile == self.wild:
            return {"type": "pass"}
        after_pung = self._prospect(without(self.hand, tile, tile))
        if "kong" in decision["claims"]:
            after_kong = self._prospect(without(self.hand, tile, tile, tile))
            if after_kong.nearness >= max(now.nearness, after_pung.nearness):
                return {"type": "kong", "tile": tile}
        widens_waits = now.nearness == READY and after_pung > now
        return {"type": "pung"} if after_pung.nearness > now.nearness or widens_waits else {"type": "pass"}

    def turn(self, decision: TurnDecision) -> Action:
        draws_left = self.sight.view["wall"] // 4
        can_still_win = draws_left >= -self._prospect(self.hand).nearness
        tile = max(decision["discards"], key=self._attack if can_still_win else self._defence)
        after_discard = self._prospect(without(self.hand, tile))
        for kong in decision["kongs"]:
            rest = tuple(held for held in self.hand if held != kong["tile"])
            if kong["tile"] != self.wild and self._prospect(rest).nearness >= after_discard.nearness:
                return {"type": "kong", "tile": kong["tile"]}
        waits = next((ready["waits"] for ready in decision["ready"] if ready["tile"] == tile), [])
        if self._worth_declaring(sum(self.unseen[wait] for wait in waits)):
            return {"type": "discard", "tile": tile, "ready": True}
        return {"type": "discard", "tile": tile}

    def _prospect(self, hand: Tiles) -> Prospect:
        if len(hand) % 3 == 2:
            return max(self._prospect(without(hand, tile)) for tile in distinct(hand))
        missing, wanted = distance(hand, self.sight.options)
        live = sum(self.unseen[tile] for tile in wanted)
        # A hand whose tiles are all gone must change shape first.
        return Prospect(-missing if live else -missing - 1, live)

    def _throws(self, decision: ThrowDecision) -> Iterator[Tiles]:
        """The throws worth weighing, largest first. Tiles that join no other go before any that do."""
        lone = [tile for tile in reversed(decision["tiles"]) if self._is_lone(tile)]
        joined = [tile for tile in decision["tiles"] if tile not in (*lone, self.wild)]
        for size in reversed(decision["sizes"]):
            for more in dict.fromkeys(combinations(joined, max(size - len(lone), 0))):
                yield (*lone[:size], *more)

    def _is_lone(self, tile: str) -> bool:
        others = (held for held in without(self.hand, tile) if held != self.wild)
        return tile != self.wild and _partners(tile).isdisjoint(others)

    def _attack(self, discard: str) -> tuple[int, ...]:
        """What makes a good discard, the weightiest first."""
        nearness, live = self._prospect(without(self.hand, discard))
        danger = self._danger(discard)
        feeds = danger >= CERTAIN
        # A declared hand gives no more wins, so declaring is worth giving one.
        affordable = not feeds or nearness == READY
        reach = sum(self.unseen[partner] for partner in _partners(discard))
        return affordable, nearness, not feeds, live, -danger, -reach

    def _defence(self, discard: str) -> tuple[int, ...]:
        return -self._danger(discard), *self._prospect(without(self.hand, discard))

    def _danger(self, tile: str) -> int:
        declared = [seat for seat in self.sight.view["seats"] if seat["declared"]]
        return sum(CERTAIN if tile == self.wild else _danger_from(seat, tile) for seat in declared)

    def _worth_declaring(self, live: int) -> bool:
        wall = self.sight.view["wall"]
        if live in TIME_TO_WIDEN and wall >= TIME_TO_WIDEN[live]:
            return False
        # With the wall gone, no turn is left in which to win.
        return live > 0 and wall > 0


def _danger_from(declared: ShownSeat, tile: str) -> int:
    """A locked hand wins again on a tile that it has won on, and often on the one three away."""
    if tile in declared["won"]:
        return CERTAIN
    if tile in declared["discards"]:
        return 0
    suited = (won for won in declared["won"] if won[1] == tile[1] and won not in HONOURS)
    return 3 if any(abs(int(won[0]) - int(tile[0])) == 3 for won in suited) else 1


def _partners(tile: str) -> set[str]:
    """The tiles that can share a set with this one."""
    return {tile} if tile in HONOURS else {other for run in RUNS if tile in run for other in run}


def unseen_in(sight: LanzhouSight) -> dict[str, int]:
    seen = Counter(sight.view["hand"])
    for seat in sight.view["seats"]:
        seen.update((*seat["thrown"], *seat["discards"], *seat["won"]))
        for meld in seat["melds"]:
            if meld["tile"]:
                seen[meld["tile"]] += 3 if meld["kind"] == "pung" else COPIES
    return {tile: COPIES - seen[tile] for tile in TILES}
