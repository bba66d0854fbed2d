"""What is stored at the end: an acknowledged deletion is whole, and nothing is left without its owner."""

from math import inf

from paizhuo_api.service.accounts.app_items import AppUser, app_key, app_partition
from paizhuo_api.service.accounts.credentials import Credential
from paizhuo_api.service.accounts.players import Player, player_key, player_partition
from paizhuo_api.service.accounts.recovery import RecoverablePlayer
from paizhuo_api.service.moderation.items import ANY_BLOCK, REPORTS, Block, Report
from paizhuo_api.service.tables.memberships import Membership

_FEED = ("announced#", "unread#", "feed#")
"""Whoever writes these takes them back if the app has gone. If it is cut off first, they expire."""


def findings(world):
    yield from _deletions(world)
    yield from _owners(world)
    yield from _halves(world)
    yield from _mentions(world)


def _deletions(world):
    for account in *world.players.values(), *world.apps.values():
        key = app_key(account.id) if account.id in world.apps else player_key(account.id)
        if account.is_deleted and account.deletion_ended == inf:
            yield "stuck deletion", key.partition, "it was never acknowledged"
        if account.deletion_ended < inf:
            world.counts[f"deletions of {key.sort}s"] += 1
            # An app's key makes its user afresh, and so can a request that was in flight.
            if key in world.items and world.made[key].at < account.deletion_began:
                yield "left behind", key.partition, "it is still there after its deletion"


def _owners(world):
    for key, item in world.items.items():
        kind, _, owner_id = key.partition.partition("#")
        is_excused = key.sort.startswith(_FEED) and item.expires_at and world.made[key].writer.was_cut_off
        if kind in ("player", "app") and (key.partition, kind) not in world.items and not is_excused:
            yield "left behind", key.partition, f"{key.sort} has no {kind}"
        if kind == "token":
            credential = Credential.from_item(item)
            holder = world.items.get(player_key(credential.player_id))
            if not holder or credential.id not in {token.id for token in Player.from_item(holder).tokens}:
                yield "left behind", player_partition(credential.player_id), "a token is not among theirs"
        app_id = key == player_key(owner_id) and Player.from_item(item).app_id
        if app_id and AppUser(app_id=app_id, player_id=owner_id).key not in world.items:
            yield "left behind", key.partition, f"{app_partition(app_id)} does not list this user"


def _halves(world):
    """What is stored in two places goes from both."""
    for key, item in world.items.items():
        kind = key.partition.partition("#")[0]
        if kind == "recovery" and player_key(RecoverablePlayer.from_item(item).player_id) not in world.items:
            yield "left behind", key.partition, "a recovery code has no player"
        if key.sort.startswith(ANY_BLOCK) and Block.from_item(item).twin.key not in world.items:
            yield "left behind", key.partition, "it has half a block"
        if kind == REPORTS:
            named = filter(None, ((report := Report.from_item(item)).player_id, report.reporter_id))
            if any(player_key(each) not in world.items for each in named):
                yield "left behind", key.sort, "it names a player who has gone"


def _mentions(world):
    """A table names a player only while their membership would lead a deletion to it, and the reverse."""
    memberships = {
        (membership.player_id, membership.table_id)
        for key, item in world.items.items()
        if key.sort.startswith("at#") and (membership := Membership.from_item(item))
    }
    for table in world.tables.values():
        named = {*table.players, *(person.id for person in table.awaited.values())}
        for player_id in named:
            if (player_id, table.id) not in memberships:
                yield "left behind", f"table {table.id}", f"it names {player_id}, who has no membership"
        memberships -= {(player_id, table.id) for player_id in named}
    for player_id, table_id in memberships:
        yield "left behind", f"table {table_id}", f"{player_id} has a membership, but no place at it"
