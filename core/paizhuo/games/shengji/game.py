"""Shengji behind the contract that every game meets."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from paizhuo.game import DealScore, Final, Forms, Game, Outcome, Owed, Step, nothing_owed
from paizhuo.games.shengji import decisions, packing, refusals
from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.decisions import ShengjiSight
from paizhuo.games.shengji.ending import spilling
from paizhuo.games.shengji.ending.working import working_of
from paizhuo.games.shengji.events import AnyEvent
from paizhuo.games.shengji.forms import Decision, ShengjiResult, ShengjiStanding, ShengjiView, ShengjiWorking
from paizhuo.games.shengji.opening import burying, declaring, friends, theft
from paizhuo.games.shengji.opening.dealing import deal_cards
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.position import ShengjiPosition, arrange
from paizhuo.games.shengji.state import Deal, side_of
from paizhuo.games.shengji.tricks import playing
from paizhuo.games.shengji.views import final_after, open_view_of, outcome_of, view_of
from paizhuo.shuffle import Shuffle
from paizhuo.text import Text


class Shengji(Game[ShengjiOptions, Deal, Action, ShengjiView, Decision]):
    id = "shengji"
    name = Text("Shengji", "升级")
    revision = 1
    one_deal = {"deals": 1}
    forms = Forms(
        options=ShengjiOptions,
        position=ShengjiPosition,
        state=packing.Packed,
        standing=ShengjiStanding,
        action=Annotated[Action, Field(discriminator="type")],
        decision=Decision,
        view=ShengjiView,
        event=AnyEvent,
        result=ShengjiResult,
        working=ShengjiWorking,
    )

    def seats(self, options: ShengjiOptions) -> int:
        return options.players

    def sides(self, options: ShengjiOptions) -> Sequence[Sequence[int]]:
        return () if options.friends else (side_of(options, 0), side_of(options, 1))

    def start(self, options: ShengjiOptions, standing: Any | None, shuffle: Shuffle) -> Step[Deal]:
        return deal_cards(options, standing, shuffle)

    def arrange(self, options: ShengjiOptions, position: Any) -> Deal:
        return arrange(options, position)

    def owed(self, state: Deal) -> Sequence[Owed]:
        return decisions.owed_in(state)

    def decision(self, state: Deal, seat: int) -> Decision:
        return decisions.decision_of(state, seat)

    def apply(self, state: Deal, seat: int, action: Action) -> Step[Deal]:
        for owed in decisions.owed_in(state):
            if owed.seat == seat:
                return _answer(state, owed, action)
        raise nothing_owed()

    def view(self, state: Deal, seat: int | None) -> ShengjiView:
        return view_of(state, seat)

    def open_view(self, state: Deal) -> ShengjiView:
        return open_view_of(state)

    def outcome(self, state: Deal) -> Outcome | None:
        return outcome_of(state) if state.phase == "over" else None

    def cut_short(self, options: ShengjiOptions, result: ShengjiResult) -> Final:
        return final_after(options, result)

    def score(self, options: ShengjiOptions, result: ShengjiResult) -> DealScore:
        # Counted from the points that take the deal, or becoming the dealer would itself be a loss.
        over, seats = result["attacker_points"] - options.rules.needed, range(len(result["points"]))
        return DealScore(result["winners"], [-over if s in result["dealer_side"] else over for s in seats])

    def challenge_standing(self, options: ShengjiOptions) -> ShengjiStanding:
        """The dealer is set beforehand, as in every deal but a match's first."""
        return {"deals": 0, "levels": [options.start_level] * options.players, "dealer": 0}

    def challenge_score(self, options: ShengjiOptions, result: ShengjiResult, seat: int) -> int:
        return -result["attacker_points"] if seat in result["dealer_side"] else result["attacker_points"]

    def working(self, options: ShengjiOptions, result: ShengjiResult) -> ShengjiWorking:
        return working_of(options, result)

    def hands(self, state: Deal) -> Sequence[Sequence[str]]:
        return [state.order.for_display(state.hand(seat)) for seat in range(len(state.hands))]

    def points(self, state: Deal) -> Sequence[int]:
        return state.points

    def forced(self, sight: ShengjiSight) -> Action | None:
        return decisions.only_action(sight)

    def haste_tells(self, sight: ShengjiSight) -> bool:
        """If those who cannot take the kitty passed at once, a round that stayed open would give one away."""
        return sight.view["phase"] == "theft"

    def needs_its_player(self, state: Deal, seat: int) -> bool:
        plays = state.trick.plays
        return state.phase != "play" or len(state.hands[seat]) > (len(plays[0]) if plays else 1)

    def routine(self, sight: ShengjiSight) -> Action | None:
        return decisions.last_play(sight)

    def any_action(self, sight: ShengjiSight) -> Action:
        return decisions.any_action(sight)

    def pack(self, state: Deal) -> Any:
        return packing.pack(state)

    def unpack(self, options: ShengjiOptions, packed: Any) -> Deal:
        return packing.unpack(options, packed)


def _answer(deal: Deal, owed: Owed, action: Action) -> Step[Deal]:
    seat, kind, _ = owed
    if kind == "play" and action["type"] == "play":
        return playing.play(deal, seat, action["cards"])
    if kind == "declare" and action["type"] == "declare":
        return (theft.declare if deal.phase == "theft" else declaring.declare)(deal, seat, action["cards"])
    if kind == "declare" and action["type"] == "pass":
        return (theft.answer if deal.phase == "theft" else declaring.answer)(deal, seat, ())
    if kind == "bury" and action["type"] == "bury":
        return theft.offer_kitty(*burying.bury(deal, action["cards"]))
    if kind == "call" and action["type"] == "call":
        return friends.call_friends(deal, action["friends"])
    if kind == "spill" and action["type"] == "spill":
        return spilling.spill_to(deal, action["to"])
    if kind == "spill" and action["type"] == "pass":
        return spilling.let_go(deal)
    if kind == "gift" and action["type"] == "accept":
        return spilling.accept(deal)
    if kind == "gift" and action["type"] == "pass":
        return spilling.refuse(deal)
    raise refusals.wrong_action("theft" if deal.phase == "theft" else kind)


GAME = Shengji()
