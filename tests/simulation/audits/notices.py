"""Holds what reached each webhook against the tables' histories: nothing missed, made up or out of date."""

from collections import Counter, defaultdict
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from paizhuo.table.record import deals_finished
from paizhuo.times import timestamp
from paizhuo_api.service.accounts.app_items import app_player_id
from tests.games.random_play import pieces_named
from tests.simulation.audits.votes import closed_in, ousted_in

_COME_ONCE = (
    "turn",
    "reminder",
    "deal_ended",
    "table_ended",
    "rematch",
    "challenge_closed",
    "proposal",
    "proposal_closed",
    "removed",
)


class Turn(NamedTuple):
    """A decision with its clock running. It has one more for each time that its table wakes or resumes."""

    player_id: str
    decision: str
    deadlines: list[int]
    """It has several if the table's clock is changed."""
    until: float


def turns(history):
    running = {}
    for version in history:
        seats = {player_id: version.table.taken[seat] for player_id, seat in version.table.players.items()}
        now = {(who, str(seat.asked)): seat.timer.deadline for who, seat in seats.items() if seat.timer}
        for key in [each for each in running if each not in now]:
            deadlines = running.pop(key)
            yield Turn(*key, deadlines, min(version.at, deadlines[-1]))
        for key, deadline in now.items():
            if deadline not in running.setdefault(key, []):
                running[key].append(deadline)
    yield from (Turn(*key, deadlines, deadlines[-1]) for key, deadlines in running.items())


def findings(world):
    due, restarts, heard = _due(world), _restarts(world), defaultdict(list)
    for each in world.notices.heard:
        heard[each.subscription_id].append(each)
    given_up = defaultdict(lambda: -inf)
    for job, at in world.notices.done:
        if job.get("player_id"):
            key = job["subscription_id"], job["player_id"], _about(job["payload"])
            given_up[key] = max(given_up[key], at)
    for player in world.players.values():
        for account in player, player.app:
            if account and account.subscription_id:
                own = [each for each in heard[account.subscription_id] if _is_for(each, account, player)]
                world.counts["notices heard"] += len(own)
                for kind, what in _wrong(due[player.id], restarts, own, player):
                    yield kind, f"player {player.id}", what
                got = {_about(each.payload) for each in own}
                for about, until in due[player.id].items():
                    is_optional = about[0] in ("reminder", "autoplay", "nudge") or player.is_deleted
                    was_overtaken = until <= given_up[account.subscription_id, player.id, about]
                    if about not in got and not is_optional and not was_overtaken:
                        yield "lost notice", f"player {player.id}", str(about)


def _restarts(world):
    """A pause that ends within its first second starts a clock again, with the deadline that it had."""
    started = Counter(
        (turn.player_id, table_id, turn.decision, timestamp(deadline))
        for table_id, history in world.history.items()
        for turn in turns(history)
        for deadline in turn.deadlines
    )
    return started - Counter(started.keys())


def _wrong(due, restarts, heard, player):
    ids, abouts = defaultdict(set), {}
    for each in heard:
        notice, about = each.payload, _about(each.payload)
        if pieces_named(notice):
            yield "leak", f"{about} names cards"
        if about not in due:
            yield "false notice", f"{about} never happened"
        elif each.began > max(until for other, until in due.items() if other[:3] == about[:3]):
            yield "stale notice", f"{about} was over before it was sent"
        # An app's key makes its user afresh.
        if each.began > player.deletion_ended and not player.app:
            yield "stale notice", f"{about} was sent after its player's deletion"
        ids[about].add(notice["id"])
        has_two_ids = notice["type"] in _COME_ONCE and len(ids[about]) > 1 + restarts[player.id, *about[1:]]
        if has_two_ids or abouts.setdefault(notice["id"], about) != about:
            yield "wrong notice id", f"{about} cannot be told from its repeats by its id"


def _is_for(heard, account, player):
    return account is player or app_player_id(account.id, heard.payload["user"]) == player.id


def _about(notice):
    return (
        notice["type"],
        notice["table"],
        notice.get("decision") or notice.get("deal") or notice.get("proposal"),
        notice.get("deadline"),
    )


def _due(world):
    """By player, what there was to tell them, and until when it was worth telling."""
    due = defaultdict(dict)
    for table_id, history in world.history.items():
        for turn in turns(history):
            for kind, deadline in (
                ("turn", turn.deadlines[0]),
                *product(("reminder", "nudge"), turn.deadlines),
            ):
                due[turn.player_id][kind, table_id, turn.decision, timestamp(deadline)] = turn.until
        for player_id, number, until in _votes_awaited(history):
            due[player_id]["proposal", table_id, number, None] = until
        before = None
        for version in history:
            for player_id, kind, deal in *_happenings(before, version.table), *_of_votes(before, version):
                due[player_id][kind, table_id, deal, None] = inf
            before = version.table
    return due


def _votes_awaited(history):
    """Whose vote, on which proposal, and until when. Of those for one vote, the last holds."""
    for version, following in pairwise(history):
        table, proposal = version.table, version.table.open_proposal
        for seat in proposal.waiting_for if proposal else ():
            yield table.taken[seat].person.id, str(proposal.number), min(following.at, proposal.until)


def _of_votes(before, version):
    table = version.table
    if before and (ousted := ousted_in(before, version)) in before.players.keys() - table.players.keys():
        yield ousted, "removed", None
    if closed := closed_in(before, table):
        asker = before.asker if before.proposal and before.proposal.number == closed.number else None
        is_alone = {*table.players, *before.players} == {
            who for who, seat in table.players.items() if seat == closed.by
        }
        for player_id in {*([] if is_alone else table.players), *([asker.id] if asker else [])}:
            yield player_id, "proposal_closed", str(closed.number)
    elif before and before.paused_until and table.live and not table.paused_until:
        yield from ((player_id, "resumed", None) for player_id in table.players)


def _happenings(before, table):
    yield from ((person.id, "rematch", None) for person in table.awaited.values())
    for player_id, seat in table.players.items():
        for deal in range(deals_finished(before) if before else 0, deals_finished(table)):
            yield player_id, "deal_ended", deal + 1
        if not table.live and (before is None or before.live):
            yield player_id, "table_ended", None
        if table.challenge:
            yield player_id, "challenge_closed", None
        if table.asleep:
            yield player_id, "asleep", None
        if table.taken[seat].misses >= 2:
            yield player_id, "autoplay", None
