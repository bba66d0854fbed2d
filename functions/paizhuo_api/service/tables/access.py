"""Who may see a table, and who may act at it."""

from paizhuo.refusal import NotYours
from paizhuo.table.model import Table
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.tables.edits import no_such_table


def viewer_seat(table: Table, player_id: str) -> int | None:
    """The player's seat, or None for a spectator. To anyone else a private table does not exist."""
    seat = table.players.get(player_id)
    if seat is None and not table.public:
        raise _removed() if player_id in table.removed else no_such_table()
    return seat


def own_seat(table: Table, player_id: str) -> int:
    seat = viewer_seat(table, player_id)
    if seat is None:
        raise NotYours("not_seated", "You are only watching this table.", "你在这桌只是旁观。")
    return seat


def _removed() -> NotFound:
    return NotFound("removed", "You were removed from this table.", "你已被请离这桌。")
