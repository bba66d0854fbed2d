"""Wushik, fitted to the contract that every game meets."""

from collections.abc import Sequence

from paizhuo.cards import without
from paizhuo.game import DealScore, Final, Forms, Game, Json, Outcome, Owed, Step, nothing_owed, owed_by
from paizhuo.games.wushik import dealing, packing, scoring, tricks, views
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.forms import (
    Action,
    AnyEvent,
    WushikDecision,
    WushikResult,
    WushikSight,
    WushikStanding,
    WushikView,
    WushikWorking,
)
from paizhuo.games.wushik.options import WushikOptions, WushikPosition
from paizhuo.games.wushik.state import SEATS, TEAMS, State, team_of
from paizhuo.games.wushik.working import working_of
from paizhuo.shuffle import Shuffle
from paizhuo.text import Text


class Wushik(Game[WushikOptions, State, Action, WushikView, WushikDecision]):
    id = "wushik"
    name = Text("Wushik (510K)", "五十K")
    revision = 1
    one_deal = {"room": "single"}
    forms = Forms(
        options=WushikOptions,
        position=WushikPosition,
        state=State,
        standing=WushikStanding,
        action=Action,
        decision=WushikDecision,
        view=WushikView,
        event=AnyEvent,
        result=WushikResult,
        working=WushikWorking,
    )

    def seats(self, options: WushikOptions) -> int:
        return len(SEATS)

    def sides(self, options: WushikOptions) -> Sequence[Sequence[int]]:
        return [[seat for seat in SEATS if team_of(seat) == team] for team in TEAMS]

    def start(self, options: WushikOptions, standing: WushikStanding | None, shuffle: Shuffle) -> Step[State]:
        return dealing.deal(options, standing, shuffle)

    def arrange(self, options: WushikOptions, position: WushikPosition) -> State:
        return dealing.arrange(options, position)

    def owed(self, state: State) -> Sequence[Owed]:
        return () if state.to_play is None else owed_by(state.to_play, "play")

    def decision(self, state: State, seat: int) -> WushikDecision:
        return views.decision(state, seat)

    def apply(self, state: State, seat: int, action: Action) -> Step[State]:
        if seat != state.to_play:
            raise nothing_owed()
        if action["type"] == "pass":
            return tricks.pass_turn(state, seat)
        return tricks.play(state, seat, action["cards"])

    def view(self, state: State, seat: int | None) -> WushikView:
        return views.view(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(state) if state.to_play is None else None

    def cut_short(self, options: WushikOptions, result: WushikResult) -> Final:
        return scoring.room_as_it_stands(result["totals"], options.base)

    def score(self, options: WushikOptions, result: WushikResult) -> DealScore:
        winners, margin = [s for s in SEATS if team_of(s) == result["winning_team"]], result["margin"]
        return DealScore(winners, [margin if seat in winners else -margin for seat in SEATS])

    def working(self, options: WushikOptions, result: WushikResult) -> WushikWorking:
        return working_of(options, result)

    def hands(self, state: State) -> Sequence[Sequence[str]]:
        return state.hands

    def points(self, state: State) -> Sequence[int]:
        return state.points

    def forced(self, sight: WushikSight) -> Action | None:
        plays = sight.decision["plays"]
        if not plays:
            return {"type": "pass"}
        if len(plays) == 1 and not sight.decision["can_pass"]:
            return {"type": "play", "cards": plays[0]["cards"]}
        return None

    def any_action(self, sight: WushikSight) -> Action:
        if sight.decision["can_pass"]:
            return {"type": "pass"}
        return {"type": "play", "cards": sight.decision["plays"][0]["cards"]}

    def check_plan(self, options: WushikOptions, action: Action) -> None:
        if action["type"] == "play":
            without(options.all_cards, action["cards"])  # Refuses what no hand can hold.
            tricks.combination_in(options, in_order(action["cards"]))

    def pack(self, state: State) -> Json:
        return packing.pack(state)

    def unpack(self, options: WushikOptions, packed: Json) -> State:
        return packing.unpack(options, packed)


GAME = Wushik()
