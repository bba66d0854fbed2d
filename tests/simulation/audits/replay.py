"""A table's true history, worked out again from its moves with the rules alone, and none of table/."""

import json
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from paizhuo.game import Event, Owed
from paizhuo.shuffle import Shuffle, seed_of_deal
from paizhuo.times import timestamp

LEAVING = {"type": "leave"}


class Decision(NamedTuple):
    id: str
    owed: Owed
    opened_at: int
    cursors: range
    """The cursors at which it was the seat's next decision, but not yet open."""


class Moment(NamedTuple):
    """The table between two moves."""

    cursor: int
    deal: int
    state: Any
    decisions: dict[int, Decision]
    left: frozenset[int]
    status: str
    last_result: Any
    result: Any


class Move(NamedTuple):
    seat: int
    decision: Decision
    action: dict
    at: int
    before: Moment
    by: str | None
    """What the log says made it for the seat, if anything did."""


def as_json(value):
    return json.loads(json.dumps(value))


def _changes_hands(event):
    """By a vote, which the rules know nothing of."""
    return event["type"] == "player_seated" or event.get("removed")


class Replay:
    """`deals` are the stored ones, whose logs have what a record lacks: times, and a deal cut short."""

    def __init__(self, table, deals):
        self.table, self.game, self.options = table, table.game, table.game_options
        self.moves, self.events, self.seeds = [], [], []
        self.made_for = defaultdict(list)
        """By seq and seat, the moves made for a seat of which that event must tell it."""
        self.framed = defaultdict(lambda: [None])
        """By deal, the move in each frame of its replay. The dealing and a leaving have None."""
        self.moments = defaultdict(list)
        """By cursor: secret answers make several at one."""
        self._asked, self._free_since = Counter(), Counter()
        self.last = Moment(0, 0, None, {}, frozenset(), "waiting", None, None)
        self._pass()
        self._standing = self.game.challenge_standing(self.options) if table.challenge else None
        for deal in deals:
            self._replay(deal)
        if table.status == "abandoned" or table.ended_early:
            self._end(table.result, table.ended_at)

    def _replay(self, deal):
        entries = deal.log.entries()
        seed = seed_of_deal(bytes.fromhex(self.table.secret), deal.number)
        shuffle = Shuffle(seed, [seat.entropy for seat in self.table.seats])
        state, events = self.game.start(self.options, self._standing, shuffle)
        self.last = self.last._replace(deal=deal.number, status="playing")
        self._happen(state, [Event({"type": "deal_started"}), *events], entries[0].at)
        for at, seat, action, logged, stand_in in entries:
            if seat is None and _changes_hands(own := logged[0].public):
                left = self.last.left - {own["seat"]}
                self.last = self.last._replace(left=left | {own["seat"]} if own.get("removed") else left)
                self._happen(self.last.state, [Event(own)], at)
            elif action == LEAVING:
                self.framed[deal.number].append(None)
                state, events = self.game.leave(self.last.state, seat)
                self.last = self.last._replace(left=self.last.left | {seat})
                self._happen(state, [Event({"type": "player_left", "seat": seat}), *events], at)
            elif action:
                decision, by = self.last.decisions[seat], stand_in and stand_in.by
                self.moves.append(Move(seat, decision, action, at, self.last, by))
                self.framed[deal.number].append(self.moves[-1])
                if by:
                    told = {"by": by, "action": action, "secret": decision.owed.secret}
                    told |= {"case": stand_in.case} if stand_in.case else {}
                    self.made_for[len(self.events) + 1, seat].append(told)
                self._happen(*self.game.apply(self.last.state, seat, action), at, answered=seat)
        if outcome := self.game.outcome(self.last.state):
            self._tell([Event({"type": "deal_ended", "result": outcome.result, "seed": seed.hex()})], at)
            self.seeds.append(seed.hex())
            self.last, self._standing = self.last._replace(last_result=outcome.result), outcome.standing
            if outcome.final:
                self._end(outcome.final, at)

    def _happen(self, state, events, at, answered=None):
        self._tell(events, at)
        cursor, decisions = len(self.events), {}
        for owed in self.game.owed(state):
            decision = self.last.decisions.get(owed.seat)
            if not decision or owed.seat == answered or decision.owed.kind != owed.kind:
                self._asked[owed.seat] += 1
                since = cursor if decision else self._free_since[owed.seat]
                decision = Decision(str(self._asked[owed.seat]), owed, at, range(since, cursor + 1))
            decisions[owed.seat] = decision
        for seat in self.last.decisions.keys() - decisions.keys():
            self._free_since[seat] = cursor
        self._pass(state=state, decisions=decisions)

    def _end(self, result, at):
        status = "finished" if result else "abandoned"
        self._tell([Event({"type": "table_ended", "status": status, "result": result})], at)
        self._pass(status=status, result=result, decisions={})

    def _tell(self, events, at):
        for event in events:
            head = {"seq": len(self.events) + 1, "at": timestamp(at), "deal": self.last.deal}
            self.events.append(Event(as_json(head | dict(event.public)), as_json(event.private)))

    def _pass(self, **changes):
        self.last = self.last._replace(cursor=len(self.events), **changes)
        self.moments[self.last.cursor].append(self.last)
