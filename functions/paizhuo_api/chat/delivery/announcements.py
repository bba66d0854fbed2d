"""Messages for changes that no reply has told of: those made by clocks, bots and other clients."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from paizhuo.table.model import Table
from paizhuo_api.chat.delivery import feed
from paizhuo_api.chat.delivery.listeners import Listener, listener_of, live_app
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.wording.news import News
from paizhuo_api.chat.wording.notes import messages_of
from paizhuo_api.service.accounts.app_items import ANY_USER, AppUser, app_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import Unreadable
from paizhuo_api.service.ids import digest
from paizhuo_api.service.tables.memberships import table_ids_since
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import Conflict

CATCH_UP_STEPS = 25
"""In one read, a step being a user or a table. The user who passes the bound is still finished."""


def announce(
    ctx: Context, before: Table | None, after: Table, version: int, platforms: Collection[str] = ()
) -> list[tuple[str, Message]]:
    """The messages about one write, for each app that wants them. Called again, it stores none twice.

    `platforms` are the apps whose messages are sent whether or not anyone reads their feed.
    """
    announced: list[tuple[str, Message]] = []
    for app_id in sorted(_apps_at(before) | _apps_at(after)):
        if _was_in_reply(before, after, app_id):
            continue
        listener = listener_of(ctx, app_id)
        is_kept = listener or (app_id not in platforms and _is_typed_at(after, app_id))
        if (is_kept or app_id in platforms) and (messages := list(_messages(ctx, app_id, before, after))):
            announced += [(app_id, message) for message in messages]
            if is_kept and live_app(ctx, app_id) and not _is_told_whole(ctx, listener, after, version):
                name = _name_of_change(before, after)
                batch = feed.Batch(app_id=app_id, batch_digest=name, table_version=version, messages=messages)
                feed.append(ctx, after, batch)
    return announced


def catch_up(ctx: Context, listener: Listener) -> None:
    """Does a part of telling an app that has begun to read about the tables for which nothing was kept."""
    partition, steps = app_partition(listener.app_id), 0
    users = ctx.store.query(partition, ANY_USER, limit=CATCH_UP_STEPS, after=listener.caught_up_to or None)
    for user in map(AppUser.from_item, users):
        table_ids = table_ids_since(ctx, user.player_id, ctx.now() - feed.MESSAGE_LIFE, CATCH_UP_STEPS)
        for item in ctx.store.get_many([table_key(table_id) for table_id in table_ids]):
            with suppress(Unreadable):
                _is_told_whole(ctx, listener, table_from(item), item.version)
        listener.caught_up_to, steps = user.key.sort, steps + 1 + len(table_ids)
        if steps >= CATCH_UP_STEPS:
            break
    else:
        listener.caught_up_to = None
    with suppress(Conflict):  # Another read has done the same.
        ctx.store.write([listener.put()])


def _is_told_whole(ctx: Context, listener: Listener | None, table: Table, version: int) -> bool:
    """Whether one batch tells of a table from its start to this version. While catching up, it adds that."""
    if listener is None:
        return False
    app_id, whole = listener.app_id, digest(f"all of {table.id}")[:32]
    key = feed.batch_key(app_id, whole)
    if listener.caught_up_to is not None and not _is_typed_at(table, app_id) and not ctx.store.get(key):
        messages = list(_messages(ctx, app_id, None, table))
        feed.append(
            ctx,
            table,
            feed.Batch(app_id=app_id, batch_digest=whole, table_version=version, messages=messages),
        )
    told = feed.Batch.find(ctx, key)
    return told is not None and version <= told.table_version


def _is_typed_at(table: Table, app_id: str) -> bool:
    """Replies have told a part of such a table's story, so the rest is kept from the first."""
    return table.chat is not None and app_id in (table.chat.app_id, table.chat.replied_to)


def _apps_at(table: Table | None) -> set[str]:
    people = (
        [seat.person for seat in table.taken.values()] + [*table.awaited.values(), table.asker]
        if table
        else []
    )
    return {person.app_id for person in people if person and person.app_id}


def _was_in_reply(before: Table | None, after: Table, app_id: str) -> bool:
    replies_before = before.chat.replies if before and before.chat else 0
    return bool(after.chat and after.chat.replies > replies_before and after.chat.replied_to == app_id)


def _messages(ctx: Context, app_id: str, before: Table | None, after: Table) -> Iterator[Message]:
    news = News(ctx, app_id, before, after)

    def occasion(viewer: int | None) -> str:
        return f"{after.id} {before and _moment(before, viewer)} {_moment(after, viewer)}"

    if note := news.to_room():
        yield from messages_of(note, occasion(None))
    for note in news.invitations():
        yield from messages_of(note, f"{after.id} invited")
    for note in news.to_outsiders():
        yield from messages_of(note, f"{occasion(None)} outside")
    for player in news.users.values():
        if note := news.to_user(player):
            yield from messages_of(note, occasion(after.players[player.id]))


def _name_of_change(before: Table | None, after: Table) -> str:
    """It does not rest on the messages, of which there are fewer if it is read again after a deletion."""
    moments = [table and _moment(table, seat) for table in (before, after) for seat in (None, *after.taken)]
    return digest(f"{after.id} {moments}")[:32]


def _moment(table: Table, viewer: int | None) -> str:
    """Where a table stands, as far as a viewer may know: even an id must not depend on a secret."""
    clocks = [
        (number, seat.asked if number == viewer else 0, timer.started_at, timer.remind_at is None)
        for number, seat in table.taken.items()
        if seat.question and (timer := seat.question.timer) and (number == viewer or not seat.question.secret)
    ]
    moment = f"{table.cursor} {table.players} {clocks}{table.asleep_since or ''}"
    own = table.taken[viewer].question if viewer in table.taken else None
    nudge = f" nudged {own.nudge_at}" if own and own.nudged else ""
    vote = table.proposal
    votes = f" {vote.number} {vote.voters} {vote.agreed} {vote.outcome} {table.paused_until}" if vote else ""
    arranged = f" {table.arranged}" if table.arranged else ""
    return moment + nudge + votes + arranged
