"""The one loop of play: start a deal, and apply moves to it. Tables, the referee and `verify` all run it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from paizhuo.game import AnyGame, Event, Json, Outcome, Owed, Sight
from paizhuo.options import Options
from paizhuo.reading import read
from paizhuo.refusal import NotNow, Refusal
from paizhuo.shuffle import Shuffle

LEAVE: Json = {"type": "leave"}
"""How a player's leaving stands among a deal's moves. Nobody can send it."""


class RunningDeal(NamedTuple):
    game: AnyGame
    options: Options
    state: Any

    @property
    def owed(self) -> Sequence[Owed]:
        return self.game.owed(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    def sight(self, seat: int) -> Sight[Any, Any, Any]:
        return self.game.sight(self.options, self.state, seat)

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < self.game.seats(self.options):
            raise Refusal("no_such_seat", "There is no such seat.", "没有这个座位。")

    def move(self, seat: int, action: Json) -> "Move":
        """What a well-formed action would do, or a Refusal. This deal stays as it is."""
        game, options, state = self
        self.check_seat(seat)
        if action != LEAVE:
            state, events = game.apply(state, seat, action)
        elif self.owed:
            state, events = game.leave(state, seat)
        else:
            raise deal_over()
        return Move(seat, action, events, RunningDeal(game, options, state))

    def allows(self, seat: int, action: Json) -> bool:
        try:
            self.move(seat, action)
        except Refusal:
            return False
        return True


class Move(NamedTuple):
    """An action that the rules have allowed, and what came of it."""

    seat: int
    action: Json
    events: Sequence[Event]
    after: RunningDeal


def start_deal(
    game: AnyGame, options: Options, standing: Json | None, seed: bytes, entropy: Sequence[str]
) -> tuple[RunningDeal, Sequence[Event]]:
    state, events = game.start(options, standing, Shuffle(seed, entropy))
    return RunningDeal(game, options, state), events


def read_action(game: AnyGame, given: object, where: str = "action") -> Json:
    action: Json = read(game.forms.action, given, where)
    return action


def deal_over() -> NotNow:
    return NotNow("deal_over", "The deal is already over.", "这一局已经结束。")
