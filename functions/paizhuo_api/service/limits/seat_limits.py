"""The limits on taking a seat: how fast, and at how many live tables."""

from random import sample

from paizhuo.times import HOUR
from paizhuo_api.service.accounts.app_items import app_partition
from paizhuo_api.service.accounts.players import Player, unless_suspended
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import TooFast
from paizhuo_api.service.limits.allowances import NEW_TABLES, spend
from paizhuo_api.service.tables.memberships import Membership, Role, live_memberships
from paizhuo_api.store.interface import Key, Put

MOST_LIVE_TABLES = 50
MOST_APP_SEATS = 5000

_HOLDS_A_SEAT: tuple[Role, ...] = ("seated", "asking")
_SAMPLES = (4, 100)
_WORTH_ASKING_AGAIN = HOUR
"""Nobody can know when a table will end."""


class AppSeat(Document):
    """One of an app's numbered places. It is free again once its membership is no longer live.

    So the end of a table writes nothing for the app, and its users share no count to fight over.
    """

    app_id: str
    number: int
    player_id: str
    table_id: str

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), f"seat#{self.number}")

    @property
    def membership_keys(self) -> list[Key]:
        return [
            Membership(player_id=self.player_id, table_id=self.table_id, role=r).key for r in _HOLDS_A_SEAT
        ]


def spend_on_seat(ctx: Context, player: Player, table_id: str) -> list[Put]:
    """The writes that count a new seat. Raises a Refusal if the player or their app may not have it."""
    unless_suspended(player)  # Since the request's token was read.
    if not ctx.settings.rate_limits:
        return []
    # Every new seat rewrites the allowance, so a count made after reading it holds if this write does.
    writes = spend(ctx, NEW_TABLES, player.id, player.app_id)
    if len(list(live_memberships(ctx, player.id, {*_HOLDS_A_SEAT}))) >= MOST_LIVE_TABLES:
        raise TooFast(
            "too_many_live_tables",
            f"You are at {MOST_LIVE_TABLES} live tables already. Finish or leave one first.",
            f"你已经有 {MOST_LIVE_TABLES} 张未结束的牌桌，请先打完或离开一桌。",
            retry_after=_WORTH_ASKING_AGAIN,
        )
    if player.app_id:
        wanted = AppSeat(app_id=player.app_id, number=0, player_id=player.id, table_id=table_id)
        writes.append(_in_a_free_place(ctx, wanted).put())
    return writes


def _in_a_free_place(ctx: Context, wanted: AppSeat) -> AppSeat:
    for size in _SAMPLES:
        numbers = sample(range(MOST_APP_SEATS), min(size, MOST_APP_SEATS))
        places = [wanted.model_copy(update={"number": number}) for number in numbers]
        items = ctx.store.get_many([place.key for place in places])
        held = {item.key: AppSeat.from_item(item) for item in items}
        keys = [key for each in held.values() for key in each.membership_keys]
        live = {item.key for item in ctx.store.get_many(keys)}
        for place in places:
            holder = held.get(place.key)
            if holder is None or live.isdisjoint(holder.membership_keys):
                place.version = holder.version if holder else 0
                return place
    raise TooFast(
        "too_many_live_tables",
        "This app's users are at too many live tables. Try again when some have ended.",
        "这个应用的用户未结束的牌桌太多，请等一些牌桌结束后再试。",
        retry_after=_WORTH_ASKING_AGAIN,
    )
