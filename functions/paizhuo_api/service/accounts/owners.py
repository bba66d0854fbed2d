"""Keeps a request that is in flight from leaving something behind a player or an app that is being deleted.

A put over a stored item is safe, since it fails once the deletion has taken that item. So is one beside a
seat or a token, which checks its player. Any other put in an owner's partition goes through `while_owned`,
except a feed's, which looks afterwards.
"""

from paizhuo_api.service.accounts.app_items import App, app_key, app_partition
from paizhuo_api.service.accounts.credentials import no_valid_app_key
from paizhuo_api.service.accounts.players import load_player, player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.store.interface import Check, Put, Write


def while_owned(ctx: Context, *puts: Put) -> list[Write]:
    """The puts, with a check on the owner of each new item. Raises a Refusal if one has gone, or is going."""
    partitions = dict.fromkeys(put.item.key.partition for put in puts if not put.over)
    return [*puts, *filter(None, (_owner_unchanged(ctx, partition) for partition in partitions))]


def _owner_unchanged(ctx: Context, partition: str) -> Check | None:
    owner_id = partition.partition("#")[2]
    if partition == player_partition(owner_id):
        return load_player(ctx, owner_id).unchanged()
    if partition == app_partition(owner_id):
        app = App.find(ctx, app_key(owner_id))
        if app is None or app.deleting:
            raise no_valid_app_key()
        return app.unchanged()
    return None
