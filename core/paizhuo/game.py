"""The contract that every game meets: pure functions over an immutable state.

Whatever leaves a game (actions, decisions, views, events, results) is plain JSON, described by a TypedDict.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from typing_extensions import TypedDict

from paizhuo.options import Options
from paizhuo.reading import Input, adapter, read
from paizhuo.refusal import NotNow
from paizhuo.shuffle import Shuffle
from paizhuo.text import Text

Json = Mapping[str, Any]

MOST_SEATS = 8

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT", bound=Json)
ViewT = TypeVar("ViewT", bound=Json)
DecisionT = TypeVar("DecisionT", bound=Json)


class Owed(NamedTuple):
    """A decision that a seat owes. Nobody else learns that a secret one is owed, or was answered."""

    seat: int
    kind: str
    secret: bool = False


@cache
def owed_by(seat: int, kind: str) -> tuple[Owed]:
    """One seat's open decision. It is asked for at every move, so each is built once."""
    return (Owed(seat, kind),)


class Event(NamedTuple):
    """Something that happened. Everyone sees `public`; `private` adds fields for one seat."""

    public: Json
    private: tuple[int, Json] | None = None

    def seen_by(self, seat: int | None) -> Json:
        if self.private and self.private[0] == seat:
            return {**self.public, **self.private[1]}
        return self.public


Step = tuple[StateT, Sequence[Event]]


class Final(TypedDict):
    """How a whole match came out."""

    winners: list[int]
    scores: list[int]


class Outcome(NamedTuple):
    """How a deal came out."""

    result: Json
    standing: Json
    """What the next deal starts from, such as totals, levels and the dealer."""
    final: Final | None
    """Set when this deal ends the match."""


class DealScore(NamedTuple):
    """A deal by itself, for comparing those who played the same cards."""

    winners: Sequence[int]
    points: Sequence[int]
    """By seat, the points for its side. More is better."""


class Sight(NamedTuple, Generic[OptionsT, ViewT, DecisionT]):
    """All that a seat knows when it decides. Whatever plays for a seat is given this and nothing more."""

    options: OptionsT
    seat: int
    view: ViewT
    decision: DecisionT


Bot = Callable[[Sight[Any, Any, Any]], Json]
"""Gives a legal action, and always the same one for the same sight."""


class GameOrder(NamedTuple):
    """A standing order that only this game has. Its field is in `games.GameOrders`."""

    name: str
    answer: Callable[[Any, Any], Json | None]
    """The action that it gives for a sight and the order's value, if any."""
    outranks_plans: bool = False


class Forms(NamedTuple):
    """A game's types, for checking input, storing state and describing the API."""

    options: type[Options]
    position: type[Input]
    state: Any
    standing: Any
    action: Any
    """A union of InputDicts, told apart by `type`."""
    decision: Any
    """A TypedDict with a `kind`, or a union of them."""
    view: Any
    event: Any
    """A union of TypedDicts, told apart by `type`. Private fields are NotRequired."""
    result: Any
    working: Any


class Game(ABC, Generic[OptionsT, StateT, ActionT, ViewT, DecisionT]):
    id: ClassVar[str]
    name: ClassVar[Text]
    revision: ClassVar[int]
    """Raised whenever the same shuffle and moves could give another result. See `Options.predates`."""
    forms: ClassVar[Forms]
    orders: ClassVar[Sequence[GameOrder]] = ()
    """In the order in which they are tried."""
    one_deal: ClassVar[Json]
    """The options that make a match a single deal."""

    def read_options(self, given: object) -> Options:
        """Checks the options of something new."""
        return read(self.forms.options, given, "options")

    @abstractmethod
    def seats(self, options: OptionsT) -> int: ...

    def sides(self, options: OptionsT) -> Sequence[Sequence[int]]:
        """The seats that are partners for the whole match. Empty if there are no such sides."""
        return ()

    @abstractmethod
    def start(self, options: OptionsT, standing: Any | None, shuffle: Shuffle) -> Step[StateT]:
        """Deals. `standing` is the last deal's, or None for the first."""

    @abstractmethod
    def arrange(self, options: OptionsT, position: Any) -> StateT:
        """Sets up a position for the referee, or refuses it."""

    @abstractmethod
    def owed(self, state: StateT) -> Sequence[Owed]:
        """The open decisions, in seat order. There are none exactly when the deal is over.

        A seat that owes the same kind before and after another seat's action owes the same decision.
        """

    @abstractmethod
    def decision(self, state: StateT, seat: int) -> DecisionT:
        """What a seat that owes a decision may choose."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, action: ActionT) -> Step[StateT]:
        """Plays a well-formed action, or raises a Refusal: `nothing_owed()` if the seat owes no decision.

        A secret answer that leaves its round open makes no event and changes no other seat's view.
        """

    def leave(self, state: StateT, seat: int) -> Step[StateT]:
        """What the rules do when a seat's player leaves. It opens and closes no decision."""
        return state, ()

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """All that a seat may know, or with None a spectator. A seat's own cards are under `hand`."""

    def open_view(self, state: StateT) -> ViewT:
        """For a replay: a spectator's view, with whatever is hidden apart from the hands laid open."""
        return self.view(state, None)

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def cut_short(self, options: OptionsT, result: Any) -> Final:
        """How the match comes out if its players agree to stop. `result` is the last finished deal's."""

    @abstractmethod
    def score(self, options: OptionsT, result: Any) -> DealScore: ...

    def challenge_standing(self, options: OptionsT) -> Json | None:
        """What a challenge's deal starts from, if a first deal could put entrants on different sides."""
        return None

    def challenge_score(self, options: OptionsT, result: Any, seat: int) -> int:
        return self.score(options, result).points[seat]

    @abstractmethod
    def working(self, options: OptionsT, result: Any) -> Json:
        """Why a result came out so. It is never stored, so a result of any release can be given one."""

    @abstractmethod
    def hands(self, state: StateT) -> Sequence[Sequence[str]]:
        """Every seat's hand, for the referee and for replays."""

    @abstractmethod
    def points(self, state: StateT) -> Sequence[int]:
        """Every seat's points in this deal, for the referee."""

    @abstractmethod
    def forced(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> ActionT | None:
        """The action, if it is the only legal one."""

    def haste_tells(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> bool:
        """Whether the seat is asked even under the order `forced`, lest others learn it had no choice."""
        return False

    def needs_its_player(self, state: StateT, seat: int) -> bool:
        """True only if neither `routine` nor any of `orders` could answer. It spares building a sight."""
        return False

    def routine(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> ActionT | None:
        """The action, if it is one that is always played without asking."""
        return None

    @abstractmethod
    def any_action(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> ActionT:
        """A legal action, found with no judgement at all. It is played when a bot fails."""

    def check_plan(self, options: OptionsT, action: ActionT) -> None:
        """Refuses an action that no turn of any deal could allow."""

    def scores_so_far(self, state: StateT) -> Sequence[int] | None:
        """The match's scores, in a game that pays as it goes."""
        return None

    def pack(self, state: StateT) -> Any:
        """The state as JSON. It is stored, so its form may change only with a migration."""
        return adapter(self.forms.state).dump_python(state, mode="json")

    def unpack(self, options: OptionsT, packed: Any) -> StateT:
        state: StateT = adapter(self.forms.state).validate_python(packed)
        return state

    def sight(self, options: OptionsT, state: StateT, seat: int) -> Sight[OptionsT, ViewT, DecisionT]:
        return Sight(options, seat, self.view(state, seat), self.decision(state, seat))


AnyGame = Game[Any, Any, Any, Any, Any]


def nothing_owed() -> NotNow:
    return NotNow("not_your_turn", "It is not your turn.", "现在没有轮到你。")
