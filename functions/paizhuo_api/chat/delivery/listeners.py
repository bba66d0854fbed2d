"""Which apps have any use for messages. For the others none is made, and their users' moves cost no more."""

from contextlib import suppress

from paizhuo.times import DAY
from paizhuo_api.chat.delivery.feed import Head
from paizhuo_api.service.accounts.app_items import App, app_key, app_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.notices.subscriptions import Subscriptions, load_subscriptions, subscriptions_key
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Conflict, Key

BENEFIT_OF_THE_DOUBT = 30 * DAY
"""Release 1.0.0 kept a feed for every app, and no record of who read one. Such a feed goes on this long."""


class Listener(Document):
    app_id: str
    until: int | None = None
    """None once the app has read its feed, which is then kept for good."""
    caught_up_to: str | None = None
    """While its first reads tell of the tables that it missed: the sort key of the last user done."""

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), "feed-listener")

    def listens(self, now: int) -> bool:
        return self.until is None or now < self.until


def listener_of(ctx: Context, app_id: str) -> Listener | None:
    """None for an app that neither reads its feed nor subscribes to messages."""
    listener, head = Listener(app_id=app_id), Head(app_id=app_id)
    subscriptions = subscriptions_key(app_partition(app_id))
    found = {item.key: item for item in ctx.store.get_many([listener.key, head.key, subscriptions])}
    if listener.key in found and (stored := Listener.from_item(found[listener.key])).listens(ctx.now()):
        return stored
    if listener.key not in found and head.key in found and (app := live_app(ctx, app_id)):
        listener.until = ctx.now() + BENEFIT_OF_THE_DOUBT
        with suppress(Conflict):  # Another table's change has noted it, or the next will.
            ctx.store.write([listener.put(), app.unchanged()])
        return listener
    is_subscribed = subscriptions in found and _has_messages(Subscriptions.from_item(found[subscriptions]))
    return listener if is_subscribed else None


def start_listening(ctx: Context, app_id: str) -> Listener:
    """Notes that the app reads its feed. That is a write only the first time."""

    def attempt() -> Listener:
        listener, head = Listener(app_id=app_id), Head(app_id=app_id)
        stored = Listener.find(ctx, listener.key)
        if (stored and stored.until is None) or (app := live_app(ctx, app_id)) is None:
            return stored or listener
        has_head = ctx.store.get(head.key) is not None
        was_kept = stored.listens(ctx.now()) if stored else has_head
        if not (was_kept or _has_messages(load_subscriptions(ctx, app_partition(app_id)))):
            listener.caught_up_to = ""
        listener.version = stored.version if stored else 0
        ctx.store.write([listener.put(), app.unchanged(), *([] if has_head else [head.put()])])
        listener.version += 1
        return listener

    return retrying(ctx, attempt)


def live_app(ctx: Context, app_id: str) -> App | None:
    app = App.find(ctx, app_key(app_id))
    return app if app and not app.deleting else None


def _has_messages(subscriptions: Subscriptions) -> bool:
    return any(each.topic == "messages" for each in subscriptions.by_id.values())
