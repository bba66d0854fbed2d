"""The jobs that send something, and what follows when it does not arrive."""

from paizhuo.times import DAY, is_running
from paizhuo_api.chat.platforms.contract import Unreached
from paizhuo_api.chat.platforms.mailbox_sender import Held, send_mail
from paizhuo_api.notify.channels import CHANNELS
from paizhuo_api.notify.channels.contract import Failed, Gone, Parcel
from paizhuo_api.notify.jobs import (
    LONGEST_WAIT,
    AnswerInteraction,
    Delivery,
    EmptyMailbox,
    Job,
    Result,
    back_off,
)
from paizhuo_api.notify.notices import is_still_open
from paizhuo_api.service.accounts.apps import app_partition
from paizhuo_api.service.accounts.players import Player, player_key
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TryLater
from paizhuo_api.service.notices.subscriptions import (
    Subscription,
    Trouble,
    change_subscriptions,
    load_subscriptions,
)
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import Unavailable
from paizhuo_api.telemetry import count, log_fault

GIVE_UP_AFTER = DAY
FAILURES_BEFORE_OFF = 10
"""A subscription is switched off once it has failed this often, and for as long as a delivery is tried."""


def empty_mailbox(ctx: Context, job: EmptyMailbox) -> Result:
    try:
        return Result("Delivered" if send_mail(ctx, job.partition) else "Dropped")
    except Held as held:
        return Result("Waiting", _retry_in(ctx, job, held.rest))
    except Unreached as failure:
        return Result("Failed", _retry_in(ctx, job, failure.rest))


def answer_on_discord(ctx: Context, job: AnswerInteraction) -> Result:
    from paizhuo_api.chat.platforms.discord.replies import answer_interaction

    try:
        return Result("Delivered" if answer_interaction(ctx, job.interaction_id) else "Dropped")
    except (Unreached, TryLater, Unavailable) as failure:
        retry_in = _retry_in(ctx, job, failure.rest if isinstance(failure, Unreached) else 0)
        if retry_in is None:
            count("MessagesDropped")
        return Result("Failed", retry_in)


def tell_subscriber(ctx: Context, delivery: Delivery) -> Result:
    subscription = load_subscriptions(ctx, delivery.owner).by_id.get(delivery.subscription_id)
    trouble = subscription.trouble if subscription and not delivery.is_test else None
    if subscription is None or (trouble and trouble.switched_off):
        return Result("Dropped")
    parcel = _parcel(ctx, delivery, subscription)
    if parcel is None:
        return Result("Dropped")
    if trouble and is_running(trouble.resting_until, ctx.now(), LONGEST_WAIT):
        return Result("Waiting", _retry_in(ctx, delivery, trouble.resting_until - ctx.now()))
    try:
        CHANNELS[subscription.type](ctx, parcel)
    except Gone:
        change_subscriptions(ctx, delivery.owner, lambda held: held.pop(delivery.subscription_id, None))
        return Result("Dropped")
    except Failed as failure:
        _record(ctx, delivery, failure)
        return Result("Failed", None if delivery.is_test else _retry_in(ctx, delivery, failure.rest))
    if trouble or delivery.is_test:
        _record(ctx, delivery, None)
    return Result("Delivered")


def _retry_in(ctx: Context, job: Job, rest: int) -> int | None:
    age = job.age(ctx.now())
    return None if age >= GIVE_UP_AFTER else back_off(age, rest)


def _parcel(ctx: Context, delivery: Delivery, subscription: Subscription) -> Parcel | None:
    """None if the delivery is out of date, or its player has gone."""
    parcel = Parcel(delivery.owner, subscription, delivery.payload)
    if delivery.player_id is None:
        return parcel
    if "decision" in delivery.payload or delivery.payload.get("type") == "proposal":
        item = ctx.store.get(table_key(delivery.payload["table"]))
        if not (item and is_still_open(delivery.notice, table_from(item), delivery.player_id, ctx.now())):
            return None
    player = Player.find(ctx, player_key(delivery.player_id))
    if player is None or player.deleting:
        return None
    if player.app_id and delivery.owner == app_partition(player.app_id):
        return parcel._replace(payload={**delivery.payload, "user": player.app_user})
    return parcel._replace(lang=player.lang)


def _record(ctx: Context, delivery: Delivery, failure: Failed | None) -> None:
    def record(held: dict[str, Subscription]) -> None:
        if subscription := held.get(delivery.subscription_id):
            subscription.trouble = _worse(subscription.trouble, failure, ctx.now()) if failure else None
            if delivery.is_test:
                subscription.tested_at = ctx.now()
                subscription.test_outcome = failure.reason if failure else "delivered"

    try:
        change_subscriptions(ctx, delivery.owner, record)
    except (Unavailable, TryLater) as error:  # That is no reason to send it again, or any sooner.
        log_fault(error, item=delivery.owner)


def _worse(trouble: Trouble | None, failure: Failed, now: int) -> Trouble:
    was = trouble or Trouble(since=now, failures=0, reason="")
    # The count stops at its limit, so a busy endpoint that is down does not cost a write each time.
    failures = min(was.failures + 1, FAILURES_BEFORE_OFF)
    return Trouble(
        since=was.since,
        failures=failures,
        reason=failure.reason,
        resting_until=now + min(failure.rest, LONGEST_WAIT) if failure.rest else was.resting_until,
        switched_off=failures == FAILURES_BEFORE_OFF and now - was.since >= GIVE_UP_AFTER,
    )
