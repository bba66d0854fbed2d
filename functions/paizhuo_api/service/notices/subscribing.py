"""Registering, listing, testing and removing subscriptions. An `owner` is a player's or app's partition."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.table.answers import table_over
from paizhuo.times import DAY, HOUR, Timestamp, is_running, timestamp
from paizhuo_api.service.accounts.apps import app_partition
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import load_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, TooFast
from paizhuo_api.service.ids import digest, new_id
from paizhuo_api.service.notices.destinations import NewAppWebhook, NewSubscription, destination
from paizhuo_api.service.notices.subscriptions import (
    RequestedTest,
    Subscription,
    Topic,
    change_subscriptions,
    load_subscriptions,
)
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.memberships import live_memberships

MOST_SUBSCRIPTIONS = 20
SECONDS_BETWEEN_TESTS = 5


class SubscriptionView(TypedDict):
    """`address` is the URL or the device's token. `secret` is a webhook's, and comes only on registering.

    `test_outcome` is that of the last test to have been sent: `delivered`, or a reason as in `failure`.
    """

    id: str
    type: str
    address: str
    topic: Topic
    table: str | None
    created_at: Timestamp
    status: Literal["active", "failing", "off"]
    failure: str | None
    tested_at: Timestamp | None
    test_outcome: str | None
    secret: NotRequired[str]


class SubscriptionList(TypedDict):
    subscriptions: list[SubscriptionView]


class NoticeOnItsWay(TypedDict):
    id: str


def subscribe_player(ctx: Context, caller: Caller, asked: NewSubscription) -> SubscriptionView:
    owner = load_player(ctx, caller.player_id).key.partition
    new = _new_subscription(ctx, owner, asked, "notices", asked.table)
    if asked.table is not None:
        table = load_table(ctx, asked.table)
        own_seat(table, caller.player_id)
        if not table.live:
            raise table_over()
    if asked.type != "webhook":
        new.token_id = caller.token_id

    def add(held: dict[str, Subscription]) -> SubscriptionView:
        if len(held) >= MOST_SUBSCRIPTIONS:
            _forget_past_tables(ctx, caller.player_id, held)
        return _add(held, new)

    return change_subscriptions(ctx, owner, add)


def subscribe_app(ctx: Context, app_id: str, asked: NewAppWebhook) -> SubscriptionView:
    owner = app_partition(app_id)
    new = _new_subscription(ctx, owner, asked, asked.topic, None)
    return change_subscriptions(ctx, owner, lambda held: _add(held, new))


def list_subscriptions(ctx: Context, owner: str) -> SubscriptionList:
    return {"subscriptions": [_view(each) for each in load_subscriptions(ctx, owner).by_id.values()]}


def unsubscribe(ctx: Context, owner: str, subscription_id: str) -> None:
    _check_held(ctx, owner, subscription_id)
    change_subscriptions(ctx, owner, lambda held: held.pop(subscription_id, None))


def request_test(
    ctx: Context, owner: str, subscription_id: str, player_id: str | None = None
) -> NoticeOnItsWay:
    """It is not sent from here, where an endpoint that hangs would hold up the API."""
    _check_held(ctx, owner, subscription_id)
    now = ctx.now()
    test = RequestedTest(
        owner=owner, id=new_id(), subscription_id=subscription_id, player_id=player_id, at=now
    )
    test.expires_at = now + DAY

    def attempt() -> None:
        last = RequestedTest.find(ctx, test.key)
        if last and last.id == test.id:
            return
        next_at = last.at + SECONDS_BETWEEN_TESTS if last else now
        if ctx.settings.rate_limits and is_running(next_at, now, SECONDS_BETWEEN_TESTS):
            raise TooFast(
                "too_many_tests",
                f"Leave {SECONDS_BETWEEN_TESTS} seconds between test notices.",
                f"两次测试通知之间请间隔 {SECONDS_BETWEEN_TESTS} 秒。",
                retry_after=next_at - now,
            )
        test.version = last.version if last else 0
        ctx.store.write(while_owned(ctx, test.put()))

    retrying(ctx, attempt)
    return {"id": test.id}


def _new_subscription(
    ctx: Context, owner: str, asked: NewSubscription | NewAppWebhook, topic: Topic, table_id: str | None
) -> Subscription:
    address, details = destination(ctx, asked)
    return Subscription(
        id=digest(f"{owner} {asked.type} {address} {topic} {table_id}")[:16],
        type=asked.type,
        address=address,
        details=details,
        topic=topic,
        table_id=table_id,
        created_at=ctx.now(),
    )


def _add(held: dict[str, Subscription], new: Subscription) -> SubscriptionView:
    """The same subscription again starts afresh, and so is switched on, but a webhook keeps its secret."""
    if old := held.get(new.id):
        new.created_at = old.created_at
        if "secret" in old.details:
            new.details["secret"] = old.details["secret"]
    elif len(held) >= MOST_SUBSCRIPTIONS:
        raise TooFast(
            "too_many_subscriptions",
            f"You may have {MOST_SUBSCRIPTIONS} subscriptions. Remove one first.",
            f"最多只能有 {MOST_SUBSCRIPTIONS} 个订阅，请先删除一个。",
            retry_after=HOUR,
        )
    held[new.id] = new
    view = _view(new)
    if "secret" in new.details:
        view["secret"] = new.details["secret"]
    return view


def _forget_past_tables(ctx: Context, player_id: str, held: dict[str, Subscription]) -> None:
    """Not done as a table ends, when its last notices are still on their way."""
    live = {membership.table_id for membership in live_memberships(ctx, player_id)}
    for subscription in list(held.values()):
        if subscription.table_id and subscription.table_id not in live:
            del held[subscription.id]


def _check_held(ctx: Context, owner: str, subscription_id: str) -> None:
    if subscription_id not in load_subscriptions(ctx, owner).by_id:
        raise NotFound("unknown_subscription", "You have no such subscription.", "你没有这个订阅。")


def _view(subscription: Subscription) -> SubscriptionView:
    trouble = subscription.trouble
    return {
        "id": subscription.id,
        "type": subscription.type,
        "address": subscription.address,
        "topic": subscription.topic,
        "table": subscription.table_id,
        "created_at": timestamp(subscription.created_at),
        "status": "active" if trouble is None else "off" if trouble.switched_off else "failing",
        "failure": trouble.reason if trouble else None,
        "tested_at": timestamp(subscription.tested_at) if subscription.tested_at else None,
        "test_outcome": subscription.test_outcome,
    }
