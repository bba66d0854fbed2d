"""What a game must do to be played by typing. Like a bot, a notation sees only views."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from paizhuo.game import ActionT, DecisionT, Json, OptionsT, Sight, ViewT
from paizhuo.text import Text

SeatNames = Sequence[Text]
"""What to call each seat. These are users' text: a notation puts them in, and never reads them."""
MOST_CHOICES = 20


class Verb(NamedTuple):
    """A word that starts a move."""

    action: str
    """The `type` of the action that it usually makes."""
    secret: bool = False
    """Whether the move must be sent in private, whatever the decision that it answers."""


class ValueWords(NamedTuple):
    """How the value of a standing order is typed, if it is more than on or off."""

    looks_like: Callable[[str], bool]
    read: Callable[[str], Any]
    write: Callable[[Any], Text]


class OrderWords(NamedTuple):
    name: Text
    meaning: Text
    other_names: str = ""
    """A regular expression."""
    value: ValueWords | None = None
    """A value may tell of the hand, so it is taken only in private."""


class Round(NamedTuple):
    """A trick, or whatever else a game's moves are told in. It is described by the types of its events."""

    last: Text
    """What the one before this is called."""
    opens_with: Sequence[str]
    ends_with: Mapping[str, int]
    """It ends once it holds so many events of any one of these types."""


class Slang(NamedTuple):
    """A word that players use for one of a game's verbs, though they also use it for other things."""

    verb: str
    may_follow: bool = False
    """Whether it also comes after the cards or tiles, as in `对K管上` and `5筒 报听`."""
    is_sure: bool = True
    """If not, the move is offered to the player and never played."""


class Run(NamedTuple):
    """Where a text names cards or tiles."""

    start: int
    end: int
    is_plain: bool
    """It could hardly be anything else, as `♥5` could not and `5` could."""


class Notation(ABC, Generic[OptionsT, ActionT, ViewT, DecisionT]):
    aliases: ClassVar[Sequence[str]]
    """What people call the game, besides its id."""
    variants: ClassVar[Sequence[str]] = ()
    """Names for the game that are options as well, such as 找朋友."""
    verbs: ClassVar[Mapping[str, Verb]]
    """By every spelling, in lower case."""
    round: ClassVar[Round]
    slang: ClassVar[Mapping[str, Slang]] = {}
    """By every spelling, in lower case. Each stands for one of `verbs`, which must include `play`."""
    rules: ClassVar[Text]
    """The game in one short message."""
    moves_help: ClassVar[Text]
    secret_moves: ClassVar[Text | None] = None
    """Those that a room must not read, as a list for the help."""
    options_help: ClassVar[Text]
    orders: ClassVar[Mapping[str, OrderWords]] = {}
    """For each of `Game.orders`, by its name."""

    @abstractmethod
    def read_options(self, typed: str) -> dict[str, Any]:
        """Options as JSON, from what follows the game's name. Refuses a word that it does not know."""

    @abstractmethod
    def write_options(self, options: OptionsT) -> Text: ...

    @abstractmethod
    def is_move(self, verb: str, typed: str, *, whole: bool = False) -> bool:
        """Whether this is a try at a move, as `出 33` is, and not chatter, as `出去吃饭` is.

        With `whole`, what could as well be either does not count: `出牌`, `跑了`, `play ps5`.
        """

    @abstractmethod
    def pieces_in(self, text: str) -> Iterator[Run]:
        """Each stretch of tidy text that reads as cards or tiles."""

    @abstractmethod
    def read_move(self, verb: str, typed: str, sight: Sight[OptionsT, ViewT, DecisionT]) -> ActionT:
        """The action that was meant. Otherwise a Refusal, with the code `ambiguous` if it lists readings."""

    @abstractmethod
    def read_plan(self, verb: str, typed: str, options: OptionsT, view: ViewT) -> ActionT | None:
        """A move for a decision that is not yet open, or None if it cannot be planned as it was typed."""

    def gives_away(self, typed: str, action: ActionT, sight: Sight[OptionsT, ViewT, DecisionT]) -> bool:
        """Whether what followed the verb of a public move names something that the move leaves hidden."""
        return False

    @abstractmethod
    def write_move(self, action: ActionT) -> Text:
        """A verb and what follows it, such that typing them gives this action."""

    def write_answer(self, sight: Sight[OptionsT, ViewT, DecisionT], action: ActionT) -> Text:
        """The move, in any words that players keep for this decision."""
        return self.write_move(action)

    @abstractmethod
    def choices(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> Sequence[ActionT]:
        """Legal actions that are worth a button, at most MOST_CHOICES."""

    @abstractmethod
    def prompt(self, sight: Sight[OptionsT, ViewT, DecisionT]) -> Text:
        """What the seat is being asked. It is private."""

    @abstractmethod
    def why(self, sight: Sight[OptionsT, ViewT, DecisionT], action: ActionT) -> Text:
        """One true sentence in favour of any legal action, whoever chose it. It is private."""

    @abstractmethod
    def hand(self, options: OptionsT, view: ViewT) -> Text:
        """What only the seat can see."""

    @abstractmethod
    def table(self, options: OptionsT, view: ViewT, names: SeatNames) -> Text:
        """Where things stand, from a spectator's view."""

    @abstractmethod
    def event(self, options: OptionsT, event: Json, names: SeatNames) -> Text | None:
        """One line for one of the game's own events, or None if it is not worth one."""

    @abstractmethod
    def result(self, options: OptionsT, result: Json, names: SeatNames) -> Text:
        """How a deal was scored."""


AnyNotation = Notation[Any, Any, Any, Any]
