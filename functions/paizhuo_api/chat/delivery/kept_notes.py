"""Notes about anything but a table's play, for the apps that want them."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from paizhuo_api.chat.delivery import feed
from paizhuo_api.chat.delivery.listeners import listener_of, live_app
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.wording.notes import Note, messages_of
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import digest

Announced = list[tuple[str, Message]]
"""Each with the id of its app."""


def keep_notes(
    ctx: Context,
    about: feed.Subject,
    version: int,
    occasion: str,
    notes: Iterable[tuple[str, Note]],
    typed_with: str | None,
    platforms: Collection[str],
) -> Announced:
    """As for a table, an app's feed has them if it listens, or if its users are known to type."""
    by_app, announced = defaultdict[str, list[Message]](list), Announced()
    for app_id, note in notes:
        by_app[app_id] += messages_of(note, occasion)
    for app_id, messages in by_app.items():
        is_kept = listener_of(ctx, app_id) or (app_id == typed_with and app_id not in platforms)
        if is_kept and live_app(ctx, app_id):
            name = digest(occasion)[:32]
            batch = feed.Batch(app_id=app_id, batch_digest=name, table_version=version, messages=messages)
            # Who is at the table may have changed if this is a repeat, and webhooks must match the feed.
            messages = feed.append(ctx, about, batch)
        if is_kept or app_id in platforms:
            announced += [(app_id, message) for message in messages]
    return announced
