"""Lanzhou mahjong as a Game."""

from collections.abc import Sequence

from paizhuo.game import DealScore, Final, Forms, Game, Outcome, Owed, Step, nothing_owed
from paizhuo.games.lanzhou import decisions, packing, results, routine, views
from paizhuo.games.lanzhou.actions import Action, TaggedAction
from paizhuo.games.lanzhou.claims import answer_claim
from paizhuo.games.lanzhou.dealing import deal
from paizhuo.games.lanzhou.decisions import Decision, LanzhouSight, TaggedDecision
from paizhuo.games.lanzhou.events import LanzhouEvent
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.payments import fine_for_leaving
from paizhuo.games.lanzhou.position import LanzhouPosition, arrange
from paizhuo.games.lanzhou.results import LanzhouResult, LanzhouStanding, LanzhouWorking
from paizhuo.games.lanzhou.stakes import answer_stake
from paizhuo.games.lanzhou.state import SEATS, Staking, State, Throwing, Tiles, Turn, Window
from paizhuo.games.lanzhou.throws import answer_throw
from paizhuo.games.lanzhou.turns import take_turn
from paizhuo.games.lanzhou.views import LanzhouView
from paizhuo.shuffle import Shuffle
from paizhuo.text import Text


class Lanzhou(Game[LanzhouOptions, State, Action, LanzhouView, Decision]):
    id = "lanzhou"
    name = Text("Lanzhou mahjong", "兰州麻将")
    revision = 1
    one_deal = {"deals": 1}
    forms = Forms(
        options=LanzhouOptions,
        position=LanzhouPosition,
        state=packing.Packed,
        standing=LanzhouStanding,
        action=TaggedAction,
        decision=TaggedDecision,
        view=LanzhouView,
        event=LanzhouEvent,
        result=LanzhouResult,
        working=LanzhouWorking,
    )
    orders = routine.ORDERS

    def seats(self, options: LanzhouOptions) -> int:
        return len(SEATS)

    def start(
        self, options: LanzhouOptions, standing: LanzhouStanding | None, shuffle: Shuffle
    ) -> Step[State]:
        return deal(options, standing, shuffle)

    def arrange(self, options: LanzhouOptions, position: LanzhouPosition) -> State:
        return arrange(options, position)

    def owed(self, state: State) -> Sequence[Owed]:
        return decisions.owed(state)

    def decision(self, state: State, seat: int) -> Decision:
        return decisions.decision(state, seat)

    def apply(self, state: State, seat: int, action: Action) -> Step[State]:
        match state.phase:
            case Turn() as turn if seat == turn.seat:
                return take_turn(state, turn, action)
            case Window() as window if seat in window.waiting:
                return answer_claim(state, window, seat, action)
            case Throwing() as throwing if seat in throwing.waiting:
                return answer_throw(state, throwing, seat, action)
            case Staking() as staking if seat in staking.waiting:
                return answer_stake(state, staking, seat, action)
        raise nothing_owed()

    def leave(self, state: State, seat: int) -> Step[State]:
        return fine_for_leaving(state, seat)

    def view(self, state: State, seat: int | None) -> LanzhouView:
        return views.view(state, seat)

    def open_view(self, state: State) -> LanzhouView:
        return views.open_view(state)

    def outcome(self, state: State) -> Outcome | None:
        return results.outcome(state) if state.phase is None else None

    def cut_short(self, options: LanzhouOptions, result: LanzhouResult) -> Final:
        return results.final_of(result["totals"])

    def score(self, options: LanzhouOptions, result: LanzhouResult) -> DealScore:
        return DealScore([seat for seat, net in enumerate(result["points"]) if net > 0], result["points"])

    def working(self, options: LanzhouOptions, result: LanzhouResult) -> LanzhouWorking:
        return results.working_of(options, result)

    def hands(self, state: State) -> Sequence[Tiles]:
        return [player.hand for player in state.players]

    def points(self, state: State) -> Sequence[int]:
        return views.points(state)

    def forced(self, sight: LanzhouSight) -> Action | None:
        return routine.forced(sight)

    def needs_its_player(self, state: State, seat: int) -> bool:
        return isinstance(state.phase, Turn) and not state.players[seat].declared

    def routine(self, sight: LanzhouSight) -> Action | None:
        return routine.idle_discard(sight)

    def any_action(self, sight: LanzhouSight) -> Action:
        return routine.any_action(sight)

    def scores_so_far(self, state: State) -> Sequence[int]:
        return views.totals(state)

    def pack(self, state: State) -> packing.Packed:
        return packing.pack(state)

    def unpack(self, options: LanzhouOptions, packed: packing.Packed) -> State:
        return packing.unpack(options, packed)


GAME = Lanzhou()
