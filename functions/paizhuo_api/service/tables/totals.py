"""Each player's running totals, added to in the transaction that ends a table."""

from collections.abc import Iterator

from paizhuo.table.model import Table
from paizhuo_api.service.accounts.players import Player, Totals, player_key
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Write


def totals_writes(ctx: Context, table: Table) -> Iterator[Write]:
    seats = seats_to_answer_for(table)
    if not seats:
        return
    for player in Player.find_many(ctx, [player_key(each) for each in seats]):
        seat = table.taken[seats[player.id]]
        if seat.deserter == player.id and player.created_at > (seat.deserted_at or 0):
            continue  # A new account with the id of one that left under format 1, which no deletion found.
        totals = player.totals.setdefault(table.game_id, {"tables": 0, "wins": 0, "score": 0})
        earned = earned_at(table, seats[player.id], player.id)
        totals["tables"] += earned["tables"]
        totals["wins"] += earned["wins"]
        totals["score"] += earned["score"]
        yield player.put()


def seats_to_answer_for(table: Table) -> dict[str, int]:
    """By player, the seats of an ended table that count for them."""
    deserters = {seat.deserter: number for number, seat in table.taken.items() if seat.deserter}
    return (table.players if table.result else {}) | deserters


def earned_at(table: Table, seat: int, player_id: str | None) -> Totals:
    """Leaving dodges no loss, even if it abandons the table, and earns nothing from others' play."""
    scores = table.result["scores"] if table.result else table.game.scores_so_far(table.state)
    score = scores[seat] if scores else 0
    if player_id and table.taken[seat].deserter == player_id:
        return {"tables": 1, "wins": 0, "score": min(score, 0)}
    return {"tables": 1, "wins": int(bool(table.result and seat in table.result["winners"])), "score": score}
