"""What one write did to a table. Notices, chat and live signals all start from this."""

from typing import NamedTuple

from paizhuo.table.model import Person, Proposal, Seat, Table
from paizhuo.table.record import deals_finished
from paizhuo.table.views import invite_to, proposal_view, view_of


class SeatChanges(NamedTuple):
    """What happened to one person. It may rest on a secret decision, so it is for them alone."""

    asked: bool = False
    """A decision now waits for them, with its clock running."""
    time_left: int | None = None
    """In seconds, if their reminder has fallen due."""
    missed: bool = False
    """Their time ran out, and the bot answered."""
    put_on_autoplay: bool = False
    """For missing deadlines."""
    plan_dropped: bool = False
    """They are asked because their plan did not fit."""
    plan_ended: bool = False
    """They are asked, and the plan that was to last has ended."""
    nudged: bool = False


class Changes(NamedTuple):
    opened: bool
    joined: dict[str, int]
    """Seats, by player id."""
    left: dict[str, int]
    invited: list[Person]
    after_seq: int
    """The new events are those with a higher seq."""
    new_deal: bool
    deals_ended: range
    ended: bool
    fell_asleep: bool
    woke: bool
    removed: list[Person]
    proposed: Proposal | None
    """One that is new and still open."""
    asked_to_vote: list[int]
    closed: Proposal | None
    """One that has just had its outcome."""
    asker: Person | None
    """The substitute whose request `proposed` or `closed` is."""
    resumed: bool
    seats: dict[int, SeatChanges]
    """For each person who is seated afterwards."""


def changes(before: Table | None, after: Table) -> Changes:
    """`before` is None for a new table."""
    were, are = before.players if before else {}, after.players
    were_awaited = _invited(before) if before else set()
    was_asleep = bool(before and before.asleep)
    new_deal = after.deal.number > (before.deal.number if before else 0)
    was, latest = before.proposal if before else None, after.proposal
    same = was if was and latest and was.number == latest.number else None
    closed = latest if latest and latest.outcome and not (same and same.outcome) else None
    return Changes(
        opened=before is None,
        joined={player: seat for player, seat in are.items() if player not in were},
        left={player: seat for player, seat in were.items() if player not in are},
        invited=[person for person in after.awaited.values() if person.id not in were_awaited],
        after_seq=before.cursor if before else 0,
        new_deal=new_deal,
        deals_ended=range((deals_finished(before) if before else 0) + 1, deals_finished(after) + 1),
        ended=not after.live and (before is None or before.live),
        fell_asleep=after.asleep and not was_asleep,
        woke=was_asleep and after.live and not after.asleep,
        removed=_removed(before, after, closed) if before else [],
        proposed=None if same else after.open_proposal,
        asked_to_vote=[n for n in (latest.waiting_for if latest else ()) if not (same and n in same.voters)],
        closed=closed,
        asker=_asker(same, after) if closed or not same else None,
        resumed=bool(before and before.paused_until) and after.live and not after.paused_until,
        seats={
            seat: _seat_changes(
                before.taken[were[player]] if before and player in were else None,
                after.taken[seat],
                same_deal=not new_deal,
            )
            for player, seat in are.items()
        },
    )


def concerned(before: Table | None, after: Table) -> list[str]:
    """The ids of all who are or were seated, invited or asking for a seat."""
    tables = [before, after] if before else [after]
    askers = {table.asker.id for table in tables if table.asker}
    return sorted(askers | {player for table in tables for player in (*table.players, *_invited(table))})


def shows_to(player_id: str, before: Table | None, after: Table) -> bool:
    """Whether a player who is concerned would now be sent anything else. Others' secrets never make it so."""
    if before is None or (before.cursor != after.cursor and player_id in after.players):
        return True
    return _seen_by(player_id, before) != _seen_by(player_id, after)


def _seen_by(player_id: str, table: Table) -> object:
    if (seat := table.players.get(player_id)) is not None:
        return view_of(table, seat), table.taken[seat].orders.model_dump()
    if table.is_asked_by(player_id):
        return proposal_view(table.proposal)
    return invite_to(table) if player_id in _invited(table) else None


def _asker(as_it_was: Proposal | None, after: Table) -> Person | None:
    """The table stops naming them once they are seated, and when it ends."""
    return after.asker or (as_it_was.person if as_it_was else None)


def _removed(before: Table, after: Table, closed: Proposal | None) -> list[Person]:
    """The bot that takes a seat may end the match at once, and an ended table keeps no such names."""
    voted_out = closed.seat if closed and (closed.type, closed.outcome) == ("remove", "passed") else None
    people = {number: seat.person for number, seat in before.taken.items() if seat.person}
    return [person for number, person in people.items() if number == voted_out or person.id in after.removed]


def _has_had_nudge(seat: Seat) -> bool:
    return seat.question is not None and seat.question.nudged and seat.question.nudge_at is None


def _invited(table: Table) -> set[str]:
    return {person.id for person in table.awaited.values()}


def _seat_changes(was: Seat | None, now: Seat, *, same_deal: bool) -> SeatChanges:
    if was is None:
        return SeatChanges(asked=now.timer is not None)
    old, new = was.timer if was.asked == now.asked else None, now.timer
    asked = new is not None and old is None
    spent = was.orders.plan if asked and same_deal and now.orders.plan is None else None
    return SeatChanges(
        asked=asked,
        time_left=new.deadline - old.remind_at
        if old and old.remind_at and new and not new.remind_at
        else None,
        missed=now.misses > was.misses and (now.question is None or now.asked > was.asked),
        put_on_autoplay=now.is_absent and now.orders.autoplay and not was.orders.autoplay,
        plan_dropped=spent is not None and not spent.lasts and now.asked == was.asked + 1,
        plan_ended=spent is not None and spent.lasts,
        nudged=_has_had_nudge(now) and not (was.asked == now.asked and _has_had_nudge(was)),
    )
