"""Who uses each phone's SNS endpoint, so that it can be deleted after the last of them.

SNS has one endpoint for a device's token, however many subscriptions and players name that token.
"""

from collections.abc import Iterator, Mapping

from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key, Write

DEVICE_SORT_KEY = "device"

Endpoints = Mapping[str, str]
"""One owner's devices by their ids, each with its endpoint or, until one has been made, the empty string."""


class Device(Document):
    """It holds neither the token nor a player's id. With no users left, the stream has it deleted."""

    id: str
    users: list[str] = []
    endpoint: str = ""

    @property
    def key(self) -> Key:
        return device_key(self.id)


def device_id(platform: str, token: str) -> str:
    return digest(f"{platform} {token}")[:32]


def device_key(device: str) -> Key:
    return Key(f"device#{device}", DEVICE_SORT_KEY)


def device_writes(ctx: Context, owner: str, before: Endpoints, after: Endpoints) -> Iterator[Write]:
    """What must be written with a change to an owner's subscriptions."""
    for each in sorted(before.keys() | after.keys()):
        if before.get(each) == after.get(each):
            continue
        device, user = _load(ctx, each), digest(f"{each} {owner}")[:16]
        device.users = sorted({*device.users, user} if each in after else {*device.users} - {user})
        # A subscription from before devices were counted is alone in knowing its endpoint.
        device.endpoint = after.get(each) or device.endpoint or before.get(each, "")
        if device.users or device.endpoint:
            yield _saving(device)
        elif device.version:
            yield device.delete()


def note_endpoint(ctx: Context, device: str, endpoint: str) -> None:
    """For one whose subscription ended while it was being made."""

    def attempt() -> None:
        found = _load(ctx, device)
        found.endpoint = endpoint
        ctx.store.write([_saving(found)])

    retrying(ctx, attempt)


def _load(ctx: Context, device: str) -> Device:
    return Device.find(ctx, device_key(device)) or Device(id=device)


def _saving(device: Device) -> Write:
    return device.put() if device.version else device.put_first()
