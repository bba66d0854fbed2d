"""Holds what reached each webhook against the tables' histories: nothing missed, made up or out of date."""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from paizhuo.table.record import deals_finished
from paizhuo.times import timestamp
from paizhuo_api.service.accounts.app_items import app_player_id
from tests.games.random_play import pieces_named

_COME_ONCE = ("turn", "reminder", "deal_ended", "table_ended", "rematch", "challenge_closed")


class Turn(NamedTuple):
    """A decision with its clock running. It has one more for each time that its table wakes."""

    player_id: str
    decision: str
    deadline: int
    until: float


def turns(history):
    running = {}
    for version in history:
        seats = {player_id: version.table.taken[seat] for player_id, seat in version.table.players.items()}
        now = [(who, str(seat.asked), seat.timer.deadline) for who, seat in seats.items() if seat.timer]
        yield from (Turn(*each, min(version.at, each[2])) for each in running if each not in now)
        running = now
    yield from (Turn(*each, each[2]) for each in running)


def findings(world):
    due, heard = _due(world), defaultdict(list)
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
                for kind, what in _wrong(due[player.id], own, player):
                    yield kind, f"player {player.id}", what
                got = {_about(each.payload) for each in own}
                for about, until in due[player.id].items():
                    is_optional = about[0] in ("reminder", "autoplay") or player.is_deleted
                    was_overtaken = until <= given_up[account.subscription_id, player.id, about]
                    if about not in got and not is_optional and not was_overtaken:
                        yield "lost notice", f"player {player.id}", str(about)


def _wrong(due, heard, player):
    ids, abouts = {}, {}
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
        has_two_ids = notice["type"] in _COME_ONCE and ids.setdefault(about, notice["id"]) != notice["id"]
        if has_two_ids or abouts.setdefault(notice["id"], about) != about:
            yield "wrong notice id", f"{about} cannot be told from its repeats by its id"


def _is_for(heard, account, player):
    return account is player or app_player_id(account.id, heard.payload["user"]) == player.id


def _about(notice):
    return (
        notice["type"],
        notice["table"],
        notice.get("decision") or notice.get("deal"),
        notice.get("deadline"),
    )


def _due(world):
    """By player, what there was to tell them, and until when it was worth telling."""
    due = defaultdict(dict)
    for table_id, history in world.history.items():
        for turn in turns(history):
            for kind in "turn", "reminder":
                due[turn.player_id][kind, table_id, turn.decision, timestamp(turn.deadline)] = turn.until
        before = None
        for version in history:
            for player_id, kind, deal in _happenings(before, version.table):
                due[player_id][kind, table_id, deal, None] = inf
            before = version.table
    return due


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
