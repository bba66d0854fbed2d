"""A table as one viewer is sent it, built up from what that viewer may know."""

from typing import NotRequired

from typing_extensions import TypedDict

from paizhuo.game import Final
from paizhuo.games import NORMAL
from paizhuo.options import HouseRule
from paizhuo.placeholders import GameOptions, GameResult, GameView, GameWorking, TableDecision
from paizhuo.table.model import Proposal, ProposalType, Seat, Status, Table, Verdict
from paizhuo.times import Timestamp, timestamp

BOT_NAME = "Bot"


class SeatView(TypedDict):
    """`player` is null for the server's own bots. A player who signed up as a bot has both it and `bot`.

    `player` and `name` are null for a player who has been deleted.
    `level` is there for a bot that is not a normal one. Such a bot is thinking while it is in `waiting_for`.
    """

    player: str | None
    name: str | None
    bot: bool
    level: NotRequired[str]


class ClockView(TypedDict):
    turn_seconds: int
    bank_seconds: int


class AwaitedSeat(TypedDict):
    """Someone who has yet to answer a rematch, and the seat that they had."""

    seat: int
    name: str


class ProposalView(TypedDict):
    """Something that the players decide together. It passes once `waiting_for` is empty.

    `by` is the seat that made it, or null for a substitute, whose `name` is there until they are seated.
    `seconds` is a pause's, and `seat` the one to be emptied or taken. Without an `outcome` it is open until
    `lapses_at`. One that is `dropped` lost its point, as when its maker left.
    """

    id: str
    type: ProposalType
    by: int | None
    seconds: int | None
    clock: ClockView | None
    seat: int | None
    name: str | None
    agreed: list[int]
    waiting_for: list[int]
    refused_by: int | None
    lapses_at: Timestamp | None
    outcome: Verdict | None
    closed_at: Timestamp | None


class DecisionHead(TypedDict):
    """What every decision has. At the deadline the bot answers; it is null while no clock runs."""

    id: str
    kind: str
    deadline: Timestamp | None


class Invite(TypedDict):
    """What anyone who holds a table's code may see of it. With `quick_play`, every seat starts on `easy`."""

    game: str
    options: GameOptions
    house_rules: list[HouseRule]
    status: Status
    commitment: str
    clock: ClockView
    quick_play: bool
    public: bool
    host: int | None
    seats: list[SeatView | None]
    bot_level: str
    club: str | None
    hints: bool


class SeatPreview(TypedDict):
    name: str | None
    bot: bool
    level: NotRequired[str]


class InvitePreview(TypedDict):
    """What a table's code shows to someone who has not signed up. It holds no ids."""

    game: str
    options: GameOptions
    house_rules: list[HouseRule]
    status: Status
    clock: ClockView
    quick_play: bool
    host: int | None
    seats: list[SeatPreview | None]
    bot_level: str
    hints: bool


class TableView(Invite):
    """A table as you may see it. `seat`, `code` and `bank_seconds` are null for a spectator.

    `autoplay` says that the bot is playing your seat, `easy` is your standing order, and `missed` counts the
    deadlines that you have missed since you last acted. While the table is `asleep` no clock runs, until one
    of its players acts.

    `proposal` is the open one. Until there is another, `last_proposal` is how it came out. In a lobby, any
    player may fill the seats with bots from `bots_from`. `nudged` are those seats in `waiting_for` that have
    been nudged, and your own at a secret decision.
    """

    id: str
    code: str | None
    seat: int | None
    bank_seconds: int | None
    deal: int
    cursor: int
    waiting_for: list[int]
    decision: TableDecision | None
    state: GameView | None
    last_result: GameResult | None
    last_working: GameWorking | None
    result: Final | None
    next_table: str | None
    autoplay: bool
    easy: bool
    missed: int
    asleep: bool
    quick_match: bool
    challenge: str | None
    awaited: list[AwaitedSeat]
    bots_from: Timestamp | None
    proposal: ProposalView | None
    last_proposal: ProposalView | None
    paused_until: Timestamp | None
    ended_early: bool
    nudged: list[int]


def invite_to(table: Table) -> Invite:
    return {
        "game": table.game_id,
        "options": table.all_options,
        "house_rules": house_rules_of(table),
        "status": table.status,
        "commitment": table.commitment,
        "clock": {"turn_seconds": table.clock.turn_seconds, "bank_seconds": table.clock.bank_seconds},
        "quick_play": table.orders.easy,
        "public": table.public,
        "host": table.host,
        "seats": [_seat_view(seat) if seat else None for seat in table.seats],
        "bot_level": table.bot_level,
        "club": table.club,
        "hints": table.hints,
    }


def house_rules_of(table: Table) -> list[HouseRule]:
    return table.game_options.house_rules(but=table.game.one_deal if table.challenge else ())


def preview_of(table: Table) -> InvitePreview:
    invite = invite_to(table)
    return {
        "game": invite["game"],
        "options": invite["options"],
        "house_rules": invite["house_rules"],
        "status": invite["status"],
        "clock": invite["clock"],
        "quick_play": invite["quick_play"],
        "host": invite["host"],
        "seats": [_seat_preview(seat) if seat else None for seat in table.seats],
        "bot_level": invite["bot_level"],
        "hints": invite["hints"],
    }


def view_of(table: Table, viewer: int | None) -> TableView:
    own = None if viewer is None else table.taken[viewer]
    return {
        "id": table.id,
        "code": table.code if own else None,
        **invite_to(table),
        "seat": viewer,
        "bank_seconds": own.bank if own else None,
        "deal": table.deal.number,
        "cursor": table.cursor,
        "waiting_for": waiting_for(table),
        "decision": None if viewer is None else _decision(table, viewer),
        "state": table.game.view(table.state, viewer) if table.deal.number else None,
        "last_result": table.last_result,
        "last_working": table.last_result and table.game.working(table.game_options, table.last_result),
        "result": table.result,
        "next_table": table.next_table,
        "autoplay": own.on_autoplay if own else False,
        "easy": own.orders.easy if own else False,
        "missed": own.misses if own else 0,
        "asleep": table.asleep,
        "quick_match": table.quick_match,
        "challenge": table.challenge.id if table.challenge else None,
        "awaited": [{"seat": seat, "name": person.name} for seat, person in table.awaited.items()],
        "bots_from": timestamp(table.bots_from) if table.status == "waiting" else None,
        "proposal": proposal_view(table.open_proposal),
        "last_proposal": None if table.open_proposal else proposal_view(table.proposal),
        "paused_until": timestamp(table.paused_until) if table.paused_until else None,
        "ended_early": table.ended_early,
        "nudged": nudged(table, viewer),
    }


def proposal_view(proposal: Proposal | None) -> ProposalView | None:
    if proposal is None:
        return None
    clock, until = proposal.clock, timestamp(proposal.until)
    return {
        "id": str(proposal.number),
        "type": proposal.type,
        "by": proposal.by,
        "seconds": proposal.seconds,
        "clock": {"turn_seconds": clock[0], "bank_seconds": clock[1]} if clock else None,
        "seat": proposal.seat,
        "name": proposal.person.name if proposal.person else None,
        "agreed": list(proposal.agreed),
        "waiting_for": proposal.waiting_for,
        "refused_by": proposal.refused_by,
        "lapses_at": None if proposal.outcome else until,
        "outcome": proposal.outcome,
        "closed_at": until if proposal.outcome else None,
    }


def nudged(table: Table, viewer: int | None) -> list[int]:
    questions = ((number, seat and seat.question) for number, seat in enumerate(table.seats))
    return [
        number for number, each in questions if each and each.nudged and (number == viewer or not each.secret)
    ]


def waiting_for(table: Table) -> list[int]:
    return [number for number, seat in table.taken.items() if seat.question and not seat.question.secret]


def deadline_of(seat: Seat) -> Timestamp | None:
    return timestamp(seat.timer.deadline) if seat.timer else None


def _decision(table: Table, number: int) -> TableDecision | None:
    seat = table.taken[number]
    if not seat.question:
        return None
    head: DecisionHead = {"id": str(seat.asked), "kind": seat.question.kind, "deadline": deadline_of(seat)}
    return {**head, **table.game.decision(table.state, number)}


def _seat_view(seat: Seat) -> SeatView:
    return {"player": seat.person.id if seat.person else None, **_seat_preview(seat)}


def _seat_preview(seat: Seat) -> SeatPreview:
    if seat.person:
        return {"name": seat.person.name, "bot": seat.person.is_program}
    if seat.level != NORMAL:
        return {"name": BOT_NAME, "bot": True, "level": seat.level}
    return {"name": BOT_NAME if seat.bot else None, "bot": seat.bot}
