"""A room that changes its id, as a Telegram group does when it becomes a supergroup."""

from collections.abc import Collection
from contextlib import suppress

from paizhuo_api.chat.rooms import club_of_room, load_room, own_room, room_mark
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, Unreadable
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.edits import TableEdit, change_table
from paizhuo_api.store.interface import Write


def move_room(ctx: Context, app_id: str, old: str, new: str, unlisted: Collection[str] = ()) -> None:
    """Takes its tables, club and settings along, beside any that the new id has. It may be done twice.

    `unlisted` are other tables whose news is known to go there still.
    """

    def move_table(edit: TableEdit) -> None:
        if (chat := edit.table.chat) and own_room(edit.table, app_id) == old:
            marks = {room_mark(old): room_mark(new)}
            chat.room, chat.typed_in = new, {who: marks.get(at, at) for who, at in chat.typed_in.items()}

    def attempt() -> None:
        was = load_room(ctx, app_id, old)
        # The old list goes last, as it leads to whatever is left to do.
        for table_id in dict.fromkeys([*was.table_ids, *unlisted]):
            with suppress(NotFound, Unreadable):
                change_table(ctx, table_id, move_table)
        if was.version:
            now = load_room(ctx, app_id, new)
            own = {name: getattr(now, name) for name in now.model_dump(exclude_defaults=True)}
            table_ids = list(dict.fromkeys([*now.table_ids, *was.table_ids]))
            both = was.model_copy(update=own | {"version": now.version, "table_ids": table_ids})
            writes: list[Write] = [was.delete()]
            if club := club_of_room(ctx, app_id, old):  # It has the history, so it wins over any new one.
                club.room, both.club_id = new, club.id
                writes.append(club.put())
            ctx.store.write([both.put(), *writes])

    if old != new:
        retrying(ctx, attempt)
