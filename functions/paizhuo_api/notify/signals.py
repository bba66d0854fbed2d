"""Tells open sockets that a table has changed. A signal skips the queue, since a late one is no use."""

import json
from typing import Literal

from typing_extensions import TypedDict

from paizhuo.table.changes import concerned, shows_to
from paizhuo.table.model import Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.live.connections import listeners_among, send_to


class Signal(TypedDict):
    """What you would be sent of this table has changed. Fetch it."""

    type: Literal["changed"]
    table: str


def signal(ctx: Context, before: Table | None, after: Table) -> None:
    """Where nobody has a socket this is one batch read, and no view is built."""
    if ctx.sockets is None:
        return
    listeners = listeners_among(ctx, concerned(before, after))
    if told := [each for each in listeners if shows_to(each.player_id, before, after)]:
        send_to(ctx, ctx.sockets, told, json.dumps(Signal(type="changed", table=after.id)))
