"""Subscriptions, as they are stored: all of one player's, or of one app's, in one item."""

from collections.abc import Callable
from typing import Literal, TypeVar

from paizhuo.stored import Stored
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.notices.devices import Endpoints, device_id, device_writes
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key, Write

T = TypeVar("T")

TEST_SORT_KEY = "test-notice"

Topic = Literal["notices", "messages"]


class Trouble(Stored):
    """An unbroken run of failed deliveries."""

    since: int
    failures: int
    reason: str
    resting_until: int = 0
    """Nothing is sent before this."""
    switched_off: bool = False


class Subscription(Stored):
    id: str
    type: str
    """Its channel: see notify/channels."""
    address: str
    """A URL, or a device's token."""
    details: dict[str, str] = {}
    """Whatever else its channel needs, such as keys."""
    topic: Topic = "notices"
    table_id: str | None = None
    token_id: str | None = None
    """The token with which it ends. A webhook has none."""
    created_at: int
    trouble: Trouble | None = None
    tested_at: int | None = None
    test_outcome: str | None = None

    @property
    def device(self) -> str | None:
        """The phone, if it is one that SNS reaches."""
        return device_id(self.details["platform"], self.address) if "platform" in self.details else None

    def wants(self, topic: Topic, table_id: str) -> bool:
        is_on = not (self.trouble and self.trouble.switched_off)
        return is_on and self.topic == topic and self.table_id in (None, table_id)


class Subscriptions(Document):
    """One item, so that a change to a table finds everyone's in one read, and the cap on them is exact."""

    owner: str
    """The partition of the player or app, with which this is deleted."""
    by_id: dict[str, Subscription] = {}

    @property
    def key(self) -> Key:
        return subscriptions_key(self.owner)

    def endpoints(self) -> Endpoints:
        found: dict[str, str] = {}
        for each in self.by_id.values():
            if each.device:
                found[each.device] = found.get(each.device) or each.details.get("endpoint", "")
        return found


class RequestedTest(Document):
    """Writing it sends a test notice down the same stream and queue as a real one."""

    owner: str
    id: str
    subscription_id: str
    player_id: str | None
    at: int

    @property
    def key(self) -> Key:
        return Key(self.owner, TEST_SORT_KEY)


def subscriptions_key(owner: str) -> Key:
    return Key(owner, "subscriptions")


def load_subscriptions(ctx: Context, owner: str) -> Subscriptions:
    return Subscriptions.find(ctx, subscriptions_key(owner)) or Subscriptions(owner=owner)


def change_subscriptions(ctx: Context, owner: str, change: Callable[[dict[str, Subscription]], T]) -> T:
    """Applies `change` and writes what it changed, if anything. After a conflict it is applied again."""

    def attempt() -> T:
        held = load_subscriptions(ctx, owner)
        before, endpoints = held.put(), held.endpoints()
        answer = change(held.by_id)
        if (after := held.put()) != before:
            devices = device_writes(ctx, owner, endpoints, held.endpoints())
            ctx.store.write([*while_owned(ctx, after), *devices])
        return answer

    return retrying(ctx, attempt)


def releasing_devices(ctx: Context, owner: str) -> list[Write]:
    """Deletes an owner's subscriptions, if any of them is a phone's, and lets go of those phones."""
    held = load_subscriptions(ctx, owner)
    return [held.delete(), *device_writes(ctx, owner, held.endpoints(), {})] if held.endpoints() else []


def end_for_token(ctx: Context, player_id: str, token_id: str) -> None:
    """Ends the push subscriptions that were registered with a token."""

    def end(held: dict[str, Subscription]) -> None:
        for subscription in list(held.values()):
            if subscription.token_id == token_id:
                del held[subscription.id]

    change_subscriptions(ctx, player_partition(player_id), end)
