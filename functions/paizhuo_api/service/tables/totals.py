"""Each player's running totals, added to in the transaction that ends a table."""

from collections.abc import Iterator

from paizhuo.table.model import Table
from paizhuo_api.service.accounts.players import Player, player_key
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Write


def totals_writes(ctx: Context, table: Table) -> Iterator[Write]:
    """Leaving dodges no loss, even if it abandons the table, and earns nothing from the bot's play."""
    deserters = {seat.deserter: number for number, seat in table.taken.items() if seat.deserter}
    seats = (table.players if table.result else {}) | deserters
    if not seats:
        return
    scores = table.result["scores"] if table.result else table.game.scores_so_far(table.state)
    for player in map(Player.from_item, ctx.store.get_many([player_key(each) for each in seats])):
        seat, stayed = seats[player.id], player.id not in deserters
        if not stayed and player.created_at > (table.taken[seat].deserted_at or 0):
            continue  # A new account with the id of one that left under format 1, which no deletion found.
        score = scores[seat] if scores else 0
        totals = player.totals.setdefault(table.game_id, {"tables": 0, "wins": 0, "score": 0})
        totals["tables"] += 1
        totals["wins"] += bool(stayed and table.result and seat in table.result["winners"])
        totals["score"] += score if stayed else min(score, 0)
        yield player.put()
