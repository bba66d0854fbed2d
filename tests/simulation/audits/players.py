"""Holds each player's inbox and totals against the tables."""

from collections import Counter, defaultdict
from math import inf

from paizhuo_api.service.accounts.players import player_key
from tests.simulation.audits.tables import first_play, seats_held
from tests.simulation.people.routes import BLOCK, INBOX, LEAVE, ME, SEATING


def findings(world):
    """An app's user who was deleted and made afresh is held to what has happened since."""
    exchanges = defaultdict(list)
    for each in world.exchanges:
        exchanges[each.request.player_id].append(each)
    held = {table_id: seats_held(history) for table_id, history in world.history.items()}
    for player in world.players.values():
        if player_key(player.id) in world.items and player.ask(ME).succeeded:
            for kind, what in _findings(world, player, exchanges[player.id], held):
                yield kind, f"player {player.id}", what


def _findings(world, player, exchanges, held):
    seats = {table_id: each.get(player.id) for table_id, each in held.items()}
    seated_at = [table for table in world.tables.values() if player.id in table.players]
    seated_since = _seated_since(exchanges)
    for exchange in exchanges:
        if exchange.request.route == INBOX and exchange.succeeded and exchange.ended < player.deletion_began:
            yield from _live_inbox(world, player.id, exchange, seated_since, seats)
    for status in "waiting", "playing", "finished", "abandoned":
        if sorted(_listed(player, status)) != sorted(each.id for each in seated_at if each.status == status):
            yield "wrong inbox", f"the {status} tables are not the player's"
    if player.ask(ME).answer["totals"] != _totals(world, player.id, seats):
        yield "wrong totals", "they are not the sum of the player's ended tables"


def _seated_since(exchanges):
    """When the player was told of a seat at each table that they never asked to leave."""
    left = {each.request.path["table_id"] for each in exchanges if each.request.route == LEAVE}
    seated = [each for each in exchanges if each.request.route in SEATING and each.succeeded]
    if any(each.request.route == BLOCK for each in exchanges):  # It may have left a quick match's lobby.
        seated = [each for each in seated if not each.answer["quick_match"]]
    return {each.answer["id"]: each.ended for each in reversed(seated) if each.answer["id"] not in left}


def _live_inbox(world, player_id, exchange, seated_since, seats):
    entries = {entry["id"]: entry for entry in exchange.answer["tables"]}
    for table_id, replay in world.replays.items():
        table, entry = replay.table, entries.get(table_id)
        if entry:
            seat = None if entry["paused_until"] else seats[table_id]
            true = [(each.status, seat in each.decisions) for each in replay.moments.get(entry["cursor"], [])]
            if (entry["status"], entry["your_turn"]) not in true:
                yield "wrong inbox", f"table {table_id} never stood as it was listed"
        elif seated_since.get(table_id, inf) < exchange.began and exchange.ended < (table.ended_at or inf):
            if any(player_id in version.table.removed for version in world.history[table_id]):
                continue
            yield "wrong inbox", f"table {table_id} was left out"


def _listed(player, status):
    page = {"next": ""}
    while page["next"] is not None:
        page = player.ask(INBOX, status=status, after=page["next"]).answer
        yield from (entry["id"] for entry in page["tables"])


def _totals(world, player_id, seats):
    """A player who left wins nothing, but keeps a loss, even if the table was then abandoned."""
    totals, made = defaultdict(Counter), world.made[player_key(player_id)]
    for table in world.tables.values():
        start, stayed = first_play(world.history[table.id]), player_id in table.players
        seat = seats[table.id]
        if (
            seat is not None
            and not stayed
            and player_id not in (*start.table.players, table.taken[seat].deserter)
        ):
            continue  # A substitute who left a seat whose losses were someone else's already.
        if (
            seat is None
            or start.number < made.number
            or not table.deal.number
            or table.live
            or table.challenge
        ):
            continue
        if table.result or not stayed:
            scores = table.result["scores"] if table.result else table.game.scores_so_far(table.state)
            score, won = scores[seat] if scores else 0, stayed and seat in table.result["winners"]
            totals[table.game_id].update(tables=1, wins=int(won), score=score if stayed else min(score, 0))
    return {game_id: dict(sums) for game_id, sums in totals.items()}
