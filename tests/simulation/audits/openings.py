"""How tables and seats came about: each once, by its own player's request, and as it was asked for."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise
from math import inf

from paizhuo.table.timeouts import LOBBY_LIFE
from paizhuo.times import DAY, MINUTE
from paizhuo_api.service.moderation.items import block_key
from tests.simulation.audits.votes import ousted_in
from tests.simulation.people.routes import (
    BLOCK,
    CHAT,
    CREATE,
    DECLINE,
    DELETE_APP,
    DELETE_ME,
    INBOX,
    JOIN,
    LEAVE,
    MATCH,
    REMATCH,
)


def findings(world):
    for table_id, history in world.history.items():
        for kind, what in _seats(world, history):
            yield kind, f"table {table_id}", what
    yield from _repeats(world)
    yield from _quick_matches(world)
    yield from _blocks(world)
    yield from _rematches(world)
    yield from _invitations(world)
    yield from _expert_tables(world)


def _seats(world, history):
    """votes.py sees that what a vote did had its voters' consent."""
    for was, version in pairwise([None, *history]):
        cause, now, before = version.cause, version.table.players, was.table.players if was else {}
        for player_id in now.keys() - before.keys():
            if (cause is None or cause.player_id != player_id) and not was.table.is_asked_by(player_id):
                yield "move by nobody", f"{player_id} has a seat without asking for one"
        for player_id in before.keys() - now.keys() - {was and ousted_in(was.table, version)}:
            asked_by = {player_id, getattr(world.players[player_id].app, "id", None)}
            if not (
                cause and cause.route in (LEAVE, BLOCK, DELETE_ME, DELETE_APP) and cause.player_id in asked_by
            ):
                yield "lost seat", f"{player_id} did not ask to give it up"


def _repeats(world):
    """However often it is sent, a request with a key or a message's id gets one seat."""
    seats = Counter()
    for history in world.history.values():
        seated = [set(), *(version.table.players.keys() for version in history)]
        seats.update(
            each.cause for each, (was, now) in zip(history, pairwise(seated), strict=True) if now - was
        )
    for request, number in seats.items():
        # Deleting a player forgets their keys.
        if (
            number > 1
            and request
            and request.route in (CREATE, MATCH, CHAT)
            and not world.players[request.player_id].is_deleted
        ):
            yield "doubled table", request.route, f"one request took {number} seats"


def _quick_matches(world):
    """A second lobby is in order only for a player who was kept from someone."""
    waits = defaultdict(list)
    blocks = [each.request for each in world.exchanges if each.request.route == BLOCK]
    kept_apart = {who for each in blocks for who in (each.player_id, each.body["player"])}
    for history in world.history.values():
        first = history[0]
        if first.cause and first.cause.route == MATCH:
            world.counts["tables by quick match"] += 1
            closed = next((each.at for each in history if each.table.status != "waiting"), world.now)
            waits[first.table.game_id, str(first.table.all_options), first.table.club].append(
                (first.at, min(closed, first.table.created_at + LOBBY_LIFE), first.cause.player_id)
            )
    for wish, spans in waits.items():
        if any(
            later[0] < earlier[1] and later[2] not in kept_apart
            for earlier, later in combinations(sorted(spans), 2)
        ):
            yield "split match", str(wish), "two lobbies waited for the same players at once"
    for each in _answered(world, MATCH):
        table, asked = world.history[each.answer["id"]][0], each.request.body
        wanted = table.table.game.forms.options.model_validate(asked["options"]).model_dump(mode="json")
        if (table.cause.route, table.table.game_id, each.answer["options"]) != (MATCH, asked["game"], wanted):
            yield "wrong match", f"table {each.answer['id']}", "it is not what was asked for"


def _blocks(world):
    """Nobody in a run unblocks, so a block stands from the write that made it."""
    made = {key: version.number for key, version in world.made.items() if key in world.items}
    for table_id, history in world.history.items():
        for before, version in pairwise(history):
            if (
                version.cause
                and version.cause.route == MATCH
                and (who := version.cause.player_id) not in before.table.players
            ):
                keys = [
                    block_key(side, who, other) for other in before.table.players for side in ("by", "of")
                ]
                if any(made.get(key, inf) < version.number for key in keys):
                    yield (
                        "blocked pair",
                        f"table {table_id}",
                        f"{who} was matched with someone kept from them",
                    )


def _rematches(world):
    """One that is abandoned before its first deal makes way for another."""
    following = defaultdict(list)
    for history in world.history.values():
        if history[0].cause and history[0].cause.route == REMATCH:
            world.counts["tables by rematch"] += 1
            following[history[0].cause.path["table_id"]].append(history)
    for ended_id, histories in following.items():
        ended, where = world.tables[ended_id], f"table {ended_id}"
        for earlier, later in pairwise(histories):
            if earlier[-1].table.deal.number or earlier[-1].table.ended_at > later[0].at:
                yield "doubled table", where, "it has two rematches"
        if ended.next_table != histories[-1][0].table.id:
            yield "wrong rematch", where, "it does not lead to its rematch"
        for first, *_ in histories:
            if _terms(first.table) != _terms(ended):
                yield "wrong rematch", where, "its rematch has other terms"
            if ended.has_experts and not first.table.has_experts:
                yield "wrong rematch", where, "its rematch has no experts"
            there = {*first.table.players, *(person.id for person in first.table.awaited.values())}
            stayed = {each for each in ended.players if not world.players[each].is_deleted}
            if stayed - there:
                yield "wrong rematch", where, "one of its players was not invited"


def _invitations(world):
    """One is listed just while it stands, and ends only by its player's answer or with the lobby."""
    for table_id, history in world.history.items():
        for before, after in pairwise(history):
            for player_id in _awaited(before) - _awaited(after) if after.table.status == "waiting" else ():
                answered = after.cause and after.cause.route in (JOIN, REMATCH, DECLINE)
                if (
                    not (answered and after.cause.player_id == player_id)
                    and not world.players[player_id].is_deleted
                ):
                    yield "wrong invitation", f"table {table_id}", f"{player_id} never answered theirs"
    rematches = {history[0].table.code: history for history in world.history.values() if _awaited(history[0])}
    for each in _answered(world, INBOX) + _answered(world, DECLINE):
        player_id, is_inbox = each.request.player_id, each.request.route == INBOX
        if each.request.query or world.players[player_id].is_deleted:
            continue
        listed = {invitation["code"] for invitation in each.answer["invitations"]} if is_inbox else set()
        world.counts["invitations listed" if is_inbox else "invitations declined"] += len(listed) + (
            not is_inbox
        )
        for code in rematches.keys() | listed if is_inbox else [each.request.path["code"]]:
            stood = [
                player_id in _awaited(version) for version in world.during(rematches.get(code, []), each)
            ]
            if (code in listed) not in stood:
                yield "wrong invitation", each.request.route, f"{code} did not stand as {player_id} was told"


def _expert_tables(world):
    """The allowance starts full, and refills evenly over a day."""
    firsts = (
        next((each for each in history if each.table.has_experts), None) for history in world.history.values()
    )
    most, seated_at = world.settings.expert_tables_a_day, sorted(each.at for each in firsts if each)
    world.counts["tables with experts"] += len(seated_at)
    for number, at in enumerate(seated_at, 1):
        if number > most * (1 + (at - seated_at[0] + MINUTE) / DAY):
            yield "cap passed", "the experts", f"they sat down at {number} tables"


def _awaited(version):
    return {person.id for person in version.table.awaited.values()} if version else set()


def _terms(table):
    return table.game_id, table.all_options, table.clock.model_dump(), table.orders.model_dump(), table.public


def _answered(world, route):
    return [each for each in world.exchanges if each.request.route == route and each.succeeded]
