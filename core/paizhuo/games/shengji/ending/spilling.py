"""Spilling (盈爆级数): what winners do with the levels that a must-play level kept them from using."""

from paizhuo.game import Event, Step
from paizhuo.games.shengji import refusals
from paizhuo.games.shengji.ending.scoring import at_goal, score
from paizhuo.games.shengji.levels import level_names, risen
from paizhuo.games.shengji.seats import seats_from, with_seat
from paizhuo.games.shengji.state import Deal, Spill


def end_play(deal: Deal) -> Step[Deal]:
    """Ends the deal after its last trick, unless there are levels to spill."""
    scored = score(deal)
    spare = scored.unused if deal.options.friends else (0,) * len(deal.hands)
    deal = _carry_on(deal, Spill(scored.levels, spare))
    if deal.phase == "over":
        return deal, ()
    opened = {
        "type": "spilling_opened",
        "attacker_points": scored.attacker_points,
        "winners": scored.winners,
        "levels": level_names(scored.levels),
        "spare": list(spare),
    }
    return deal, [Event(opened)]


def giver(deal: Deal) -> int:
    """They decide one at a time in seat order, starting with the dealer."""
    return next(seat for seat in seats_from(deal.dealer, len(deal.hands)) if deal.spill.spare[seat])


def may_be_offered(deal: Deal) -> list[int]:
    return [seat for seat in score(deal).winners if seat != giver(deal) and seat not in deal.spill.offered]


def losers(deal: Deal) -> list[int]:
    winners = score(deal).winners
    return [seat for seat in range(len(deal.hands)) if seat not in winners]


def level_after_gift(deal: Deal, seat: int) -> int:
    """A gift lifts nobody off a must-play level, and stops at the next."""
    gift, options = deal.spill.spare[giver(deal)], deal.options
    return risen(deal.spill.levels[seat], gift, options.goal, options.must_play, may_leave=False)


def level_after_fall(deal: Deal, seat: int) -> int:
    return max(0, deal.spill.levels[seat] - deal.spill.spare[giver(deal)])


def spill_to(deal: Deal, to: int) -> Step[Deal]:
    seat, spill = giver(deal), deal.spill
    if to in may_be_offered(deal):
        offered = deal._replace(phase="gift", spill=spill._replace(offered=(*spill.offered, to)))
        return offered, [_event("levels_offered", seat, to, spill.spare[seat])]
    if to in spill.offered:
        raise refusals.offered_twice()
    if to not in losers(deal):
        raise refusals.nobody_to_spill_to()
    level = level_after_fall(deal, to)
    event = _event("levels_lowered", seat, to, spill.levels[to] - level)
    return _carry_on(deal, Spill(with_seat(spill.levels, to, level), with_seat(spill.spare, seat, 0))), [
        event
    ]


def let_go(deal: Deal) -> Step[Deal]:
    seat, spill = giver(deal), deal.spill
    event = Event({"type": "levels_dropped", "seat": seat, "count": spill.spare[seat]})
    return _carry_on(deal, Spill(spill.levels, with_seat(spill.spare, seat, 0))), [event]


def accept(deal: Deal) -> Step[Deal]:
    """What is left over returns to the giver."""
    seat, spill, to = giver(deal), deal.spill, deal.spill.offered[-1]
    level = level_after_gift(deal, to)
    used = level - spill.levels[to]
    left = spill.spare[seat] - used
    after = Spill(
        with_seat(spill.levels, to, level), with_seat(spill.spare, seat, left), spill.offered if left else ()
    )
    return _carry_on(deal, after), [_event("levels_accepted", seat, to, used)]


def refuse(deal: Deal) -> Step[Deal]:
    seat, spill = giver(deal), deal.spill
    return deal._replace(phase="spill"), [
        _event("levels_refused", seat, spill.offered[-1], spill.spare[seat])
    ]


def _carry_on(deal: Deal, spill: Spill) -> Deal:
    """The match ends, and spilling with it, as soon as anyone is at the goal."""
    if any(spill.spare) and not at_goal(deal, spill.levels):
        return deal._replace(phase="spill", spill=spill)
    return deal._replace(phase="over", spill=Spill(spill.levels))


def _event(what: str, seat: int, to: int, count: int) -> Event:
    return Event({"type": what, "seat": seat, "to": to, "count": count})
