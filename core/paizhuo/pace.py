"""What a game does to spare a wait: the order `easy` (省心), and plans that last. Both see only a Sight."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic

from paizhuo.game import ActionT, DecisionT, Json, OptionsT, Sight, ViewT
from paizhuo.text import Text


class Pace(ABC, Generic[OptionsT, ActionT, ViewT, DecisionT]):
    easy_cases: ClassVar[Mapping[str, Text]]
    """Each case in which `easy` answers, by its code, as a player is told it."""
    lasting_plan: ClassVar[Text]
    """What a plan that lasts does, as a player is told it."""
    lasting_types: ClassVar[Collection[str]]
    """The types of action that it may hold."""
    spent_plan: ClassVar[Sequence[Json]] = ()
    """What it goes on with once its last action has been played."""

    @abstractmethod
    def easy_case(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> str | None: ...

    @abstractmethod
    def easy_action(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> ActionT: ...

    def is_for_plan(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> bool:
        """Whether a lasting plan is meant for this decision. It waits through any other."""
        return True

    @abstractmethod
    def planned(self, sight: Sight[OptionsT, ViewT, DecisionT], legal: Sequence[ActionT]) -> ActionT | None:
        """What a lasting plan does, given those of its actions that are legal. None ends it."""

    def ends_plan(self, event: Json, seat: int) -> bool:
        """Whether a public event ends the seat's lasting plan."""
        return False


AnyPace = Pace[Any, Any, Any, Any]
