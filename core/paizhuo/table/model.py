"""What a table is made of. These fields are stored: see `paizhuo.stored` before changing one.

A table is a working copy: it is decoded, changed in place by this package's functions, and then either
encoded again or, after a refusal, thrown away.
"""

from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, InstanceOf, PlainSerializer

from paizhuo.game import AnyGame, Final, Sight
from paizhuo.games import NORMAL, load_game
from paizhuo.options import Options
from paizhuo.running_deal import RunningDeal
from paizhuo.stored import Stored, as_accepted
from paizhuo.table.clock import Clock, Quiet
from paizhuo.table.log import Log
from paizhuo.table.orders import Orders, TableOrders
from paizhuo.text import Lang
from paizhuo.times import DAY, MINUTE

Status = Literal["waiting", "playing", "finished", "abandoned"]
ProposalType = Literal["pause", "resume", "end", "clock", "remove", "substitute"]
Verdict = Literal["passed", "refused", "withdrawn", "lapsed", "dropped"]
MISSES_BEFORE_ABSENT = 2
OUTSIDERS = -1
"""Stands where a seat's number would, for all who ask to be substitutes."""

SHORTEST_WAIT_FOR_HOST = 2 * MINUTE
LONGEST_WAIT_FOR_HOST = DAY


class Person(NamedTuple):
    """What a table keeps of a player."""

    id: str
    name: str
    quiet: Quiet | None = None
    app_id: str | None = None
    """The app whose user this is."""
    is_program: bool = False
    """Somebody's own bot. It is shown as a bot, and otherwise treated as any player is."""


# A tuple's defaults would be stored, and make every table that has a person a newer one.
_StoredPerson = Annotated[
    Person, PlainSerializer(lambda person: person if person.is_program else person[:-1])
]


class _ChangedByMoves(Stored):
    """A move sets a score of fields, and nothing reads pydantic's record of which."""

    __setattr__ = object.__setattr__


class Timer(Stored):
    started_at: int
    bank_from: int
    deadline: int
    remind_at: int | None
    """None once the reminder has fallen due."""


class Question(_ChangedByMoves):
    """A seat's open decision."""

    kind: str
    secret: bool = False
    timer: Timer | None = None
    """None until it is known that no bot or order will answer, and while no clock runs."""
    turn_left: int | None = None
    """In a pause, the seconds that were left before the bank."""
    nudged: bool = False
    nudge_at: int | None = None
    """While the nudge waits for quiet hours to end."""


class Receipt(NamedTuple):
    """An answer that a player sent, kept so that a repeat of it is known."""

    decision: int
    fingerprint: int
    cursor: int
    """The table's cursor just before the answer."""


class Seat(_ChangedByMoves):
    person: _StoredPerson | None = None
    """None for a bot, and at an ended table for a player who has been deleted."""
    bot: bool = False
    level: str = NORMAL
    """Of the bot that plays here. One that stands in for a person is always normal."""
    deserter: str | None = None
    """The first player to leave this seat in play, to whom its losses count whoever has it now."""
    deserted_at: int | None = None
    entropy: str = ""
    asked: int = 0
    """How many decisions this seat has been given, and so the id of the latest."""
    question: Question | None = None
    receipts: list[tuple[int, int, int]] = Field(default_factory=list)
    """Each holds a `Receipt`'s fields. Plain tuples are much quicker to load and store."""
    orders: Annotated[Orders, as_accepted(Orders)] = Orders.model_construct()
    bank: int = 0
    misses: int = 0
    """Deadlines missed since the player last acted."""
    since: int = 0
    """For a substitute, the table's cursor when they sat down."""
    began_as_bot: bool = False
    """A substitute took it from a bot that stood in for nobody."""

    @property
    def is_program(self) -> bool:
        return self.person is not None and self.person.is_program

    @property
    def on_autoplay(self) -> bool:
        return self.orders.autoplay or self.orders.autoplay_deal is not None

    @property
    def is_absent(self) -> bool:
        return self.misses >= MISSES_BEFORE_ABSENT

    @property
    def timer(self) -> Timer | None:
        return self.question.timer if self.question else None

    def stop_clock(self) -> None:
        if self.question:
            self.question.timer = None

    def set_orders(self, **changes: Any) -> None:
        self.orders = self.orders.model_copy(update=changes)


class Deal(_ChangedByMoves):
    number: int = 0
    """Deals count from 1. A lobby is deal 0."""
    revision: int = 0
    standing: dict[str, Any] | None = None
    """What the deal started from."""
    cursor: int = 0
    """The seq of the table's latest event, as of this deal."""
    log: InstanceOf[Log] = Field(default_factory=Log, exclude=True)


class Chat(Stored):
    """What the text layer keeps with a table. The rules never read it, and no view shows it."""

    app_id: str | None = None
    room: str | None = None
    """The app's room in which the table was opened, and to which its events go."""
    lang: Lang = "en"
    typed_in: dict[str, str] = {}
    """By player, a mark of the room in which they last typed."""
    any_seat: dict[str, int] = {}
    """By player, the seat that they were given in the lobby without choosing it."""
    replies: int = 0
    """Counts the changes that were told in a reply, and so stay out of the feed of `replied_to`."""
    replied_to: str | None = None


class InChallenge(Stored):
    """Makes a table one of a challenge's entries."""

    id: str
    entry: int
    seat: int
    """The one whose score is compared."""
    ends_at: int
    """When the table is abandoned, if it is still in play."""


class Proposal(Stored):
    number: int
    type: ProposalType
    until: int
    """When it lapses, or once it has an outcome, when it closed."""
    by: int | None = None
    """None for a substitute, who has no seat yet."""
    seconds: int | None = None
    clock: tuple[int, int] | None = None
    """The turn and the bank."""
    seat: int | None = None
    person: _StoredPerson | None = None
    """The substitute, until they are seated or deleted, or the table ends."""
    voters: list[int] = []
    """As of the last tally."""
    agreed: list[int] = []
    refused_by: int | None = None
    outcome: Verdict | None = None

    @property
    def terms(self) -> object:
        return self.type, self.seconds, self.clock, self.seat

    @property
    def waiting_for(self) -> list[int]:
        return [] if self.outcome else [number for number in self.voters if number not in self.agreed]

    def close(self, verdict: Verdict, now: int) -> None:
        self.outcome, self.until, self.voters = verdict, now, []


class Table(_ChangedByMoves):
    """Empty defaults come from factories, since pydantic would deep-copy any other at each load."""

    id: str
    code: str
    game_id: str
    options: dict[str, Any]
    """As `Options.stored` gives them."""
    public: bool = False
    clock: Annotated[Clock, as_accepted(Clock)]
    orders: Annotated[TableOrders, as_accepted(TableOrders)]
    secret: str
    commitment: str
    created_at: int
    status: Status = "waiting"
    host: int | None
    seats: list[Seat | None]
    deal: Deal = Field(default_factory=Deal)
    packed_state: Any = None
    last_result: dict[str, Any] | None = None
    result: Final | None = None
    ended_at: int | None = None
    expires_at: int | None = None
    next_table: str | None = None
    chat: Chat | None = None
    quick_match: bool = False
    awaited: dict[int, _StoredPerson] = Field(default_factory=dict)
    """In a rematch's lobby, those who have yet to answer, by the seats that they had."""
    asleep_since: int | None = None
    bot_level: str = NORMAL
    hints: bool = True
    club: str | None = None
    """The club in whose standings it counts."""
    challenge: InChallenge | None = None
    bots_put_off_to: int | None = None
    arranged: tuple[str, int] | None = None
    """In the lobby, the host's latest swap or removal, and when it was."""
    removed: dict[str, int] = Field(default_factory=dict)
    """When each was removed, by player id. They cannot come back."""
    former: dict[str, int] = Field(default_factory=dict)
    """By player id, the seats that substitutes have left, apart from those that name them as deserter."""
    proposal: Proposal | None = None
    """The latest, whether it is open or not."""
    failures: list[tuple[int, int]] = Field(default_factory=list)
    """Whose proposals have lately come to nothing, and when."""
    paused_until: int | None = None
    pause_agreed: list[int] = Field(default_factory=list)
    ended_early: bool = False
    """By a vote, so its last deal is unfinished."""
    closed_deals: list[Deal] = Field(default_factory=list, exclude=True)
    """Deals that have made way for the next since this copy was decoded. They are stored apart."""
    faults: list[InstanceOf[Exception]] = Field(default_factory=list, exclude=True)
    """What bots and orders got wrong since this copy was decoded. Play went on, and they are to be logged."""

    @property
    def game(self) -> AnyGame:
        return load_game(self.game_id)

    @property
    def all_options(self) -> dict[str, Any]:
        return self.game.forms.options.filled(self.options)

    @cached_property
    def game_options(self) -> Options:
        """With the revision of the rules under which the deal began."""
        return self.game.forms.options.from_stored(self.options, self.deal.revision or None)

    @cached_property
    def state(self) -> Any:
        return self.game.unpack(self.game_options, self.packed_state)

    @property
    def running(self) -> RunningDeal:
        return RunningDeal(self.game, self.game_options, self.state)

    @property
    def cursor(self) -> int:
        return self.deal.cursor

    def is_in_open_challenge(self, now: int) -> bool:
        """Whether others may yet play its cards."""
        return self.challenge is not None and now < self.challenge.ends_at

    @property
    def live(self) -> bool:
        return self.status in ("waiting", "playing")

    @property
    def asleep(self) -> bool:
        return self.asleep_since is not None

    @property
    def open_proposal(self) -> Proposal | None:
        return self.proposal if self.proposal and not self.proposal.outcome else None

    @property
    def asker(self) -> Person | None:
        """Whoever asked for a seat in the latest proposal, if they have not been given it."""
        return self.proposal.person if self.proposal else None

    def is_asked_by(self, player_id: str) -> bool:
        return self.asker is not None and self.asker.id == player_id

    @property
    def wait_for_host(self) -> int:
        """One turn's time, within bounds. A quick match's host has only come first, and gets the least."""
        turn = 0 if self.quick_match else self.clock.turn_seconds
        return min(max(turn, SHORTEST_WAIT_FOR_HOST), LONGEST_WAIT_FOR_HOST)

    @property
    def bots_from(self) -> int:
        """When any player in the lobby may fill it with bots."""
        return self.bots_put_off_to or self.created_at + self.wait_for_host

    def put_bots_off(self, until: int) -> None:
        if until > self.bots_from:
            self.bots_put_off_to = until

    def seated_since(self, viewer: int | None) -> int:
        return 0 if viewer is None else self.taken[viewer].since

    def seat_left_by(self, player_id: str) -> int | None:
        deserted = (number for number, seat in self.taken.items() if seat.deserter == player_id)
        return next(deserted, self.former.get(player_id))

    @property
    def taken(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat}

    @property
    def players(self) -> dict[str, int]:
        """The seat of each person, by player id."""
        return {seat.person.id: number for number, seat in self.taken.items() if seat.person}

    @property
    def has_experts(self) -> bool:
        return any(seat.level != NORMAL for seat in self.taken.values())

    @property
    def thinking(self) -> dict[int, int]:
        """By seat, the decisions that wait for an expert. Some may be secret."""
        return {number: seat.asked for number, seat in self.taken.items() if seat.bot and seat.timer}

    def set_bot_level(self, level: str) -> None:
        self.bot_level = level
        for seat in self.taken.values():
            if seat.bot:
                seat.level = level

    @property
    def host_name(self) -> str:
        host = None if self.host is None else self.taken[self.host].person
        return host.name if host else ""

    def sight(self, seat: int) -> Sight[Any, Any, Any]:
        return self.running.sight(seat)
