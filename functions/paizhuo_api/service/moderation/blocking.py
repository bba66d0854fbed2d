"""Blocking a player, so that quick match never seats the two together. The other is not told."""

from typing_extensions import TypedDict

from paizhuo.refusal import NotNow
from paizhuo.table import seating
from paizhuo.table.model import Table
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import load_player, names_of, player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.allowances import BLOCKS, spend
from paizhuo_api.service.moderation.items import Block, block_key, blocks_prefix
from paizhuo_api.service.moderation.others import other_player
from paizhuo_api.service.paging import read_page
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.service.tables.inbox import live_tables
from paizhuo_api.store.interface import Delete

MOST_BLOCKS = 200


class BlockEntry(TypedDict):
    player: str
    name: str
    created_at: Timestamp


class NewBlock(BlockEntry):
    """`left` has the quick matches at which you were waiting with them, and which you have now left."""

    left: list[str]


class Blocks(TypedDict):
    blocks: list[BlockEntry]
    next: str | None


def block(ctx: Context, caller: Caller, other_id: str) -> NewBlock:
    def attempt() -> BlockEntry:
        player, other = load_player(ctx, caller.player_id), other_player(ctx, caller, other_id)
        if earlier := Block.find(ctx, block_key("by", player.id, other.id)):
            return _entry(earlier, other.name)
        if len(ctx.store.query(player.key.partition, blocks_prefix("by"), limit=MOST_BLOCKS)) == MOST_BLOCKS:
            raise NotNow(
                "too_many_blocks",
                f"You have blocked {MOST_BLOCKS} players already. Unblock one first.",
                f"黑名单里已经有 {MOST_BLOCKS} 人，请先移出一个。",
            )
        made = Block(side="by", player_id=player.id, other_id=other.id, created_at=ctx.now())
        # A new seat checks its player's version, so a quick match that has not seen this block starts again.
        rewritten = player.put(), other.put()
        ctx.store.write(
            [made.put(), made.twin.put(), *rewritten, *spend(ctx, BLOCKS, player.id, player.app_id)]
        )
        return _entry(made, other.name)

    entry = retrying(ctx, attempt)
    return {**entry, "left": _leave_lobbies_with(ctx, caller.player_id, other_id)}


def unblock(ctx: Context, player_id: str, other_id: str) -> None:
    def attempt() -> None:
        if made := Block.find(ctx, block_key("by", player_id, other_id)):
            ctx.store.write([made.delete(), Delete(made.twin.key)])

    retrying(ctx, attempt)


def list_blocks(ctx: Context, player_id: str, after: str | None) -> Blocks:
    page = read_page(ctx, Block, player_partition(player_id), blocks_prefix("by"), after)
    names = names_of(ctx, (each.other_id for each in page.rows))
    entries = [_entry(each, names[each.other_id]) for each in page.rows if each.other_id in names]
    return {"blocks": entries, "next": page.next}


def _leave_lobbies_with(ctx: Context, player_id: str, other_id: str) -> list[str]:
    def is_shared(table: Table) -> bool:
        return (
            table.quick_match and table.status == "waiting" and {player_id, other_id} <= table.players.keys()
        )

    def leave(edit: TableEdit) -> bool:
        if is_shared(edit.table):
            seating.leave(edit.table, edit.table.players[player_id], edit.now)
        return player_id not in edit.table.players

    shared = filter(is_shared, live_tables(ctx, player_id))
    return [table.id for table in shared if change_table(ctx, table.id, leave)]


def _entry(made: Block, name: str) -> BlockEntry:
    return {"player": made.other_id, "name": name, "created_at": timestamp(made.created_at)}
