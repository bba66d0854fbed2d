"""From one change in the store to the jobs that it calls for."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from paizhuo.table.model import Person, Table
from paizhuo_api.chat.delivery.announcements import announce
from paizhuo_api.chat.delivery.challenge_news import (
    announce_close,
    announce_finish,
    announce_opening,
)
from paizhuo_api.chat.delivery.kept_notes import Announced
from paizhuo_api.chat.delivery.talk_news import announce_talk
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.platforms.discord.interactions import INTERACTION_SORT_KEY
from paizhuo_api.chat.platforms.mailboxes import MAILBOX_SORT_KEY, has_new_mail, post
from paizhuo_api.notify.jobs import (
    Advise,
    AnswerInteraction,
    DeleteEndpoint,
    Delivery,
    EmptyMailbox,
    ExpertsTurn,
    Job,
)
from paizhuo_api.notify.notices import Notice, closing_notice, notices_for
from paizhuo_api.notify.signals import signal, signal_talk
from paizhuo_api.service.accounts.apps import app_partition
from paizhuo_api.service.accounts.players import find_players, player_partition
from paizhuo_api.service.challenges.items import CHALLENGE_SORT_KEY, Challenge
from paizhuo_api.service.challenges.ranking import Ranking
from paizhuo_api.service.clubs.counting import count_result
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import DamagedTable
from paizhuo_api.service.notices.devices import DEVICE_SORT_KEY, Device
from paizhuo_api.service.notices.subscriptions import (
    TEST_SORT_KEY,
    RequestedTest,
    Subscriptions,
    Topic,
    subscriptions_key,
)
from paizhuo_api.service.replays.items import ADVICE_REQUEST_SORT_KEY, AdviceRequest
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from, table_key
from paizhuo_api.service.tables.thinking import calls_for_job, occasion_of
from paizhuo_api.service.talk.changes import talk_change
from paizhuo_api.service.talk.items import TALK_SORT_KEY
from paizhuo_api.store.interface import Conflict, Item
from paizhuo_api.telemetry import log_fault

WATCHED_SORT_KEYS = (
    TABLE_SORT_KEY,
    TEST_SORT_KEY,
    MAILBOX_SORT_KEY,
    INTERACTION_SORT_KEY,
    ADVICE_REQUEST_SORT_KEY,
    CHALLENGE_SORT_KEY,
    TALK_SORT_KEY,
    DEVICE_SORT_KEY,
)
"""template.yaml filters the stream to these."""

_TRIES_TO_COUNT = 3


class _News(NamedTuple):
    owner: str
    topic: Topic
    payload: Mapping[str, Any]
    player_id: str | None = None


def jobs_for(ctx: Context, old: Item | None, new: Item) -> list[Job]:
    """Sockets are signalled on the way. One read finds everyone's subscriptions, if there is a notice."""
    if new.key.sort == TEST_SORT_KEY:
        return [_test_delivery(RequestedTest.from_item(new))]
    if new.key.sort == MAILBOX_SORT_KEY and has_new_mail(old, new):
        return [EmptyMailbox(partition=new.key.partition, queued_at=ctx.now())]
    if new.key.sort == INTERACTION_SORT_KEY:
        return [AnswerInteraction(interaction_id=new.key.partition.partition("#")[2], queued_at=ctx.now())]
    if new.key.sort == ADVICE_REQUEST_SORT_KEY:
        asked = AdviceRequest.from_item(new)
        return [Advise(table_id=asked.table_id, deal=asked.deal, frame=asked.frame, queued_at=ctx.now())]
    if new.key.sort == DEVICE_SORT_KEY and not (device := Device.from_item(new)).users:
        return [DeleteEndpoint(device=device.id, queued_at=ctx.now())]
    if new.key.sort == CHALLENGE_SORT_KEY:
        return _for_challenge(ctx, Challenge.from_item(old) if old else None, Challenge.from_item(new))
    if new.key.sort == TALK_SORT_KEY:
        return _for_talk(ctx, old, new)
    if new.key.sort != TABLE_SORT_KEY:
        return []
    try:
        before, table = table_from(old) if old else None, table_from(new)
    except DamagedTable:
        return []  # Trying again would only hold up the other tables of its shard.
    if table.club and table.result and not (before and before.result):
        _count(ctx, table)
    signal(ctx, before, table)
    return [*_experts_turn(ctx, before, table), *_for_table(ctx, before, table, new.version)]


def _count(ctx: Context, table: Table) -> None:
    """Whatever goes wrong is left to the sweep, and so holds up no notice."""
    try:
        for _ in range(_TRIES_TO_COUNT):
            with suppress(Conflict):
                return count_result(ctx, table.id)
    except Exception as error:
        log_fault(error, item=table_key(table.id).partition)


def _experts_turn(ctx: Context, before: Table | None, table: Table) -> Iterator[Job]:
    if calls_for_job(before, table) and (occasion := occasion_of(table)):
        yield ExpertsTurn(table_id=table.id, occasion=occasion, queued_at=ctx.now())


def _for_table(ctx: Context, before: Table | None, table: Table, version: int) -> list[Job]:
    announced = announce(ctx, before, table, version, APP_IDS.values())
    if table.challenge and table.result and not (before and before.result):
        announced += announce_finish(ctx, table, version, APP_IDS.values())
    return _deliveries(ctx, notices_for(before, table), announced, f"{table.id} {version}")


def _for_challenge(ctx: Context, before: Challenge | None, after: Challenge) -> list[Job]:
    if before is None:
        return _deliveries(ctx, (), announce_opening(ctx, after, APP_IDS.values()), after.id)
    if (before.ranked, before.awarded) == (after.ranked, after.awarded):
        return []
    ranking = Ranking(ctx, after)
    entries = ranking.entries[before.awarded : after.awarded]
    players = find_players(ctx, filter(None, (entry.player_id for entry in entries)))
    told = [(players[entry.player_id], entry) for entry in entries if entry.player_id in players]
    notices = [(player.person, closing_notice(ranking, entry)) for player, entry in told]
    return _deliveries(
        ctx,
        notices,
        announce_close(ctx, ranking, told, not before.ranked, APP_IDS.values()),
        f"{after.id} {after.version}",
    )


def _for_talk(ctx: Context, old: Item | None, new: Item) -> list[Job]:
    change = talk_change(ctx, old, new)
    if change is None:
        return []
    signal_talk(ctx, change)
    announced = announce_talk(ctx, change, APP_IDS.values())
    return _deliveries(ctx, (), announced, change.name)


def _deliveries(
    ctx: Context, notices: Iterable[tuple[Person, Notice]], announced: Announced, write: str
) -> list[Job]:
    for platform, platform_app in APP_IDS.items():
        post(ctx, platform, [message for app_id, message in announced if app_id == platform_app], write)
    news = list(_news(notices, announced))
    items = ctx.store.get_many([subscriptions_key(each.owner) for each in news]) if news else []
    held = {found.owner: found.by_id for found in map(Subscriptions.from_item, items)}
    return [
        Delivery(
            owner=each.owner,
            subscription_id=subscription.id,
            player_id=each.player_id,
            payload=dict(each.payload),
            queued_at=ctx.now(),
        )
        for each in news
        for subscription in held.get(each.owner, {}).values()
        if subscription.wants(each.topic, each.payload.get("table", ""))
    ]


def _news(notices: Iterable[tuple[Person, Notice]], announced: Announced) -> Iterator[_News]:
    for person, notice in notices:
        yield _News(player_partition(person.id), "notices", notice, person.id)
        if person.app_id:
            yield _News(app_partition(person.app_id), "notices", notice, person.id)
    for app_id, message in announced:
        yield _News(app_partition(app_id), "messages", message)


def _test_delivery(test: RequestedTest) -> Delivery:
    notice: Notice = {"id": test.id, "type": "test", "table": None, "game": None, "cursor": 0}
    return Delivery(
        owner=test.owner,
        subscription_id=test.subscription_id,
        player_id=test.player_id,
        payload=dict(notice),
        queued_at=test.at,
    )
