"""Messages for changes that no reply has told of: those made by clocks, bots and other clients."""

from collections.abc import Iterator

from paizhuo.table.model import Table
from paizhuo_api.chat.delivery import feed
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.wording.news import News
from paizhuo_api.chat.wording.notes import messages_of
from paizhuo_api.service.context import Context


def announce(ctx: Context, before: Table | None, after: Table) -> list[tuple[str, Message]]:
    """Stores the messages about one write in their apps' feeds. Called again, it stores none twice."""
    announced: list[tuple[str, Message]] = []
    for app_id in sorted(_apps_at(before) | _apps_at(after)):
        if _was_in_reply(before, after, app_id):
            continue
        if messages := list(_messages(News(ctx, app_id, before, after), before, after)):
            feed.append(ctx, app_id, messages)
            announced += [(app_id, message) for message in messages]
    return announced


def _apps_at(table: Table | None) -> set[str]:
    people = [seat.person for seat in table.taken.values()] + [*table.awaited.values()] if table else []
    return {person.app_id for person in people if person and person.app_id}


def _was_in_reply(before: Table | None, after: Table, app_id: str) -> bool:
    replies_before = before.chat.replies if before and before.chat else 0
    return bool(after.chat and after.chat.replies > replies_before and after.chat.replied_to == app_id)


def _messages(news: News, before: Table | None, after: Table) -> Iterator[Message]:
    def occasion(viewer: int | None) -> str:
        return f"{after.id} {before and _moment(before, viewer)} {_moment(after, viewer)}"

    if note := news.to_room():
        yield from messages_of(note, occasion(None))
    for note in news.invitations():
        yield from messages_of(note, f"{after.id} invited")
    for player in news.users.values():
        if note := news.to_user(player):
            yield from messages_of(note, occasion(after.players[player.id]))


def _moment(table: Table, viewer: int | None) -> str:
    """Where a table stands, as far as a viewer may know: even an id must not depend on a secret."""
    clocks = [
        (number, seat.asked if number == viewer else 0, timer.started_at, timer.remind_at is None)
        for number, seat in table.taken.items()
        if seat.question and (timer := seat.question.timer) and (number == viewer or not seat.question.secret)
    ]
    return f"{table.cursor} {table.players} {clocks}{table.asleep_since or ''}"
