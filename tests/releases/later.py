"""A made-up later release, in which Wushik gains an option, an order and a revision, and narrows a bound.

`python -m tests.releases.later DATA FUNCTION JSON` calls one of test_rollback's functions under it.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

from pydantic import Field

from paizhuo import games
from paizhuo.game import GameOrder
from paizhuo.games.wushik import game
from paizhuo.games.wushik.options import WushikOptions


class LaterOptions(WushikOptions):
    added = {"first_leader": None}
    former_ranges = {"base": range(1, 1001)}

    base: int = Field(default=1, ge=1, le=100)
    first_leader: int | None = Field(default=None, ge=0, le=3)

    @property
    def deals_backwards(self):
        return not self.predates(2)


class LaterOrders(games.GameOrders):
    meek: bool = False


def pass_if_meek(sight, on):
    return {"type": "pass"} if on and sight.decision["can_pass"] else None


class LaterWushik(game.Wushik):
    revision = 2
    forms = game.Wushik.forms._replace(options=LaterOptions)
    orders = (GameOrder("meek", pass_if_meek),)

    def start(self, options, standing, shuffle):
        state, events = super().start(options, standing, shuffle)
        if options.deals_backwards:
            state = state._replace(hands=state.hands[::-1])
        leader = state.to_play if options.first_leader is None else options.first_leader
        return state._replace(to_play=leader), events

    def outcome(self, state):
        """A rule that is read at the end of a deal, so that one which changed rules midway would show."""
        outcome = super().outcome(state)
        if outcome and state.options.deals_backwards:
            return outcome._replace(result={**outcome.result, "margin": -outcome.result["margin"] - 1})
        return outcome


if __name__ == "__main__":
    game.GAME, games.GameOrders = LaterWushik(), LaterOrders
    tests = import_module("tests.releases.test_rollback")
    with tests.serving(Path(sys.argv[1])) as api:
        answer = getattr(tests, sys.argv[2])(api, **json.loads(sys.argv[3]))
    print(json.dumps(answer))
