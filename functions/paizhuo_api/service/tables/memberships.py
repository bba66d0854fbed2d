"""A player's tables: one item for each, written with the seat and never by an ordinary move."""

from collections.abc import Iterator, Set
from typing import Literal

from paizhuo.table.model import Table
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.store.interface import Delete, Key, Write

ANY_MEMBERSHIP = "at#"

Stage = Literal["live", "finished", "abandoned"]
Role = Literal["seated", "invited", "deserter", "asking", "outside"]
"""`asking` waits for a vote on a seat. `outside` was removed, turned down, or a substitute once."""


class Membership(Document):
    """Its key holds its stage, so reading the live ones costs the same however many have ended.

    A live table has one for everyone whom it names, so that deleting a player finds every mention.
    """

    player_id: str
    table_id: str
    stage: Stage = "live"
    ended_at: int = 0
    role: Role = "seated"
    game: str = ""

    @property
    def key(self) -> Key:
        role = "" if self.role == "seated" else f"#{self.role}"
        return Key(player_partition(self.player_id), stage_prefix(self.stage) + self.position + role)

    @property
    def position(self) -> str:
        """Orders the memberships of one stage: those that have ended, by when."""
        return f"{self.ended_at:010}-{self.table_id}" if self.ended_at else self.table_id


def stage_prefix(stage: Stage) -> str:
    return f"{ANY_MEMBERSHIP}{stage}#"


def live_memberships(
    ctx: Context, player_id: str, roles: Set[Role] = frozenset({"seated"})
) -> list[Membership]:
    found = Membership.find_all(ctx, player_partition(player_id), stage_prefix("live"))
    return [membership for membership in found if membership.role in roles]


def table_ids_since(ctx: Context, player_id: str, since: int, most_ended: int) -> list[str]:
    """The player's live tables, and some of each stage that ended after a time."""
    found = live_memberships(ctx, player_id)
    for prefix in stage_prefix("finished"), stage_prefix("abandoned"):
        after = f"{prefix}{since:010}"
        items = ctx.store.query(player_partition(player_id), prefix, limit=most_ended, after=after)
        found += map(Membership.from_item, items)
    return [membership.table_id for membership in found]


def live_roles(table: Table) -> set[tuple[str, Role]]:
    if not table.live:
        return set()
    roles: set[tuple[str, Role]] = {
        *((player_id, "outside") for player_id in (*table.removed, *table.former)),
        *((player_id, "seated") for player_id in table.players),
        *((person.id, "invited") for person in table.awaited.values()),
        *((seat.deserter, "deserter") for seat in table.taken.values() if seat.deserter),
    }
    if asker := table.asker:
        roles.add((asker.id, "asking" if table.open_proposal else "outside"))
    return roles


def membership_writes(table: Table, roles_before: Set[tuple[str, Role]]) -> Iterator[Write]:
    """What must be written with a table that was live, for those who came, went or saw it end."""

    def membership(player_id: str, role: Role = "seated") -> Membership:
        return Membership(player_id=player_id, table_id=table.id, role=role, game=table.game_id)

    roles = live_roles(table)
    yield from (membership(*each).put() for each in sorted(roles - roles_before))
    yield from (Delete(membership(*each).key) for each in sorted(roles_before - roles))
    if table.live:
        return
    for player_id in table.players:
        ended = membership(player_id)
        ended.stage = "finished" if table.result else "abandoned"
        ended.ended_at, ended.expires_at = table.ended_at or 0, table.expires_at
        yield ended.put()
