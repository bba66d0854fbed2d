"""What one write did to a table. Notices, chat and live signals all start from this."""

from typing import NamedTuple

from paizhuo.table.model import Person, Seat, Table
from paizhuo.table.record import deals_finished
from paizhuo.table.views import invite_to, view_of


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
    seats: dict[int, SeatChanges]
    """For each person who is seated afterwards."""


def changes(before: Table | None, after: Table) -> Changes:
    """`before` is None for a new table."""
    were, are = before.players if before else {}, after.players
    were_awaited = _invited(before) if before else set()
    was_asleep = bool(before and before.asleep)
    new_deal = after.deal.number > (before.deal.number if before else 0)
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
    """The ids of all who are or were seated or invited."""
    tables = [before, after] if before else [after]
    return sorted({player for table in tables for player in (*table.players, *_invited(table))})


def shows_to(player_id: str, before: Table | None, after: Table) -> bool:
    """Whether a player who is concerned would now be sent anything else. Others' secrets never make it so."""
    if before is None or before.cursor != after.cursor:
        return True
    return _seen_by(player_id, before) != _seen_by(player_id, after)


def _seen_by(player_id: str, table: Table) -> object:
    if (seat := table.players.get(player_id)) is not None:
        return view_of(table, seat), table.taken[seat].orders.model_dump()
    return invite_to(table) if player_id in _invited(table) else None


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
    )
