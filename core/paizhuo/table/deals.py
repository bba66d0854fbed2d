"""The run of deals: starting one, playing a move in it, and going on to the next or ending the table."""

from collections.abc import Sequence
from typing import Literal

from paizhuo.game import Event, Final, Json, Outcome
from paizhuo.running_deal import LEAVE, Move, RunningDeal, start_deal
from paizhuo.shuffle import seed_of_deal
from paizhuo.table.events import OwnEvent
from paizhuo.table.log import Entry, StandIn
from paizhuo.table.model import Deal, Question, Table
from paizhuo.table.plans import drop_ended_plans
from paizhuo.table.timers import stop_timer


def start_play(table: Table, now: int, standing: Json | None = None) -> None:
    table.status, table.awaited = "playing", {}
    table.bots_put_off_to = table.arranged = None
    _start_deal(table, standing, now)


def play(table: Table, move: Move, now: int, by: str | None = None, case: str | None = None) -> None:
    """Plays a move from `table.running`. `by` and `case` say why it was made, if that was for a person."""
    if table.challenge and move.seat == table.challenge.seat:
        move = _in_order_of_hand(table.running, move)
    seat = table.taken[move.seat]
    stand_in = StandIn(by, seat.question.secret, case) if by and seat.question and seat.person else None
    _take(table, move, now, stand_in)
    drop_ended_plans(table, move.events)
    _ask(table, now, answered=move.seat)
    if outcome := move.after.outcome:
        _end_deal(table, outcome, now)


def _in_order_of_hand(deal: RunningDeal, move: Move) -> Move:
    """An expert's guesses are drawn from all that it sees, so entrants' same cards must also lie alike."""
    places = {piece: place for place, piece in enumerate(deal.game.hands(deal.state)[move.seat])}

    def place(item: str | Json) -> tuple[int, str]:
        return (places[item], "") if isinstance(item, str) else (0, repr(sorted(item.items())))

    lists = {name: sorted(each, key=place) for name, each in move.action.items() if isinstance(each, list)}
    return deal.move(move.seat, {**move.action, **lists})


def desert(table: Table, seat: int, now: int) -> None:
    announce(table, {"type": "player_left", "seat": seat}, now)
    _take(table, table.running.move(seat, LEAVE), now)


def end_table(table: Table, result: Final | None, now: int) -> None:
    """Without a result, the table is abandoned."""
    status: Literal["finished", "abandoned"] = "finished" if result else "abandoned"
    table.status, table.result, table.ended_at = status, result, now
    table.awaited, table.removed, table.former, table.failures, table.pause_agreed = {}, {}, {}, [], []
    table.asleep_since = table.paused_until = None
    if table.open_proposal:
        table.open_proposal.close("dropped", now)
    if table.proposal:
        table.proposal.person = None
    for seat in table.taken.values():
        seat.question = None
    announce(table, {"type": "table_ended", "status": status, "result": result}, now)


def announce(table: Table, event: OwnEvent, now: int, then: Sequence[Event] = ()) -> None:
    _write(table, Entry(now, None, None, [Event(event), *then]))


def _start_deal(table: Table, standing: Json | None, now: int) -> None:
    number = table.deal.number + 1
    start_from = None if standing is None else dict(standing)
    table.deal = Deal(number=number, revision=table.game.revision, standing=start_from, cursor=table.cursor)
    vars(table).pop("game_options", None)  # The last deal's may be of an earlier revision.
    entropy = [seat.entropy for seat in table.taken.values()]
    dealt, events = start_deal(table.game, table.game_options, standing, _seed(table), entropy)
    table.state = dealt.state
    announce(table, {"type": "deal_started"}, now, then=events)
    _ask(table, now)


def _end_deal(table: Table, outcome: Outcome, now: int) -> None:
    table.last_result = dict(outcome.result)
    announce(table, {"type": "deal_ended", "result": outcome.result, "seed": _seed(table).hex()}, now)
    for seat in table.taken.values():
        seat.set_orders(plan=None, autoplay_deal=None)  # Both were for a hand that is now gone.
    if outcome.final:
        end_table(table, outcome.final, now)
    else:
        table.closed_deals.append(table.deal)
        _start_deal(table, outcome.standing, now)


def _ask(table: Table, now: int, answered: int | None = None) -> None:
    """Brings each seat's question into line with what the rules say it owes."""
    owed = {each.seat: each for each in table.game.owed(table.state)}
    for number, seat in table.taken.items():
        due = owed.get(number)
        if seat.question and (number == answered or due is None or due.kind != seat.question.kind):
            stop_timer(seat, table.clock, now)
            seat.question = None
        if due and not seat.question:
            seat.asked += 1
            seat.question = Question(kind=due.kind, secret=due.secret)


def _seed(table: Table) -> bytes:
    return seed_of_deal(bytes.fromhex(table.secret), table.deal.number)


def _take(table: Table, move: Move, now: int, stand_in: StandIn | None = None) -> None:
    table.state = move.after.state
    _write(table, Entry(now, move.seat, move.action, move.events, stand_in))


def _write(table: Table, entry: Entry) -> None:
    table.deal.log.append(entry)
    table.deal.cursor += len(entry.events)
