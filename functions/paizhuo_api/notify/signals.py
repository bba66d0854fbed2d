"""Tells open sockets that a table has changed. A signal skips the queue, since a late one is no use."""

import json
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from paizhuo.table.changes import concerned, shows_to
from paizhuo.table.model import Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.live.connections import listeners_among, send_to
from paizhuo_api.service.talk.changes import TalkChange


class Signal(TypedDict):
    """What you would be sent of this table has changed. Fetch it, or with `talk` only its talk."""

    type: Literal["changed"]
    table: str
    talk: NotRequired[bool]


def signal(ctx: Context, before: Table | None, after: Table) -> None:
    """Where nobody has a socket this is one batch read, and no view is built."""
    if ctx.sockets is None:
        return
    listeners = listeners_among(ctx, concerned(before, after))
    if told := [each for each in listeners if shows_to(each.player_id, before, after)]:
        send_to(ctx, ctx.sockets, told, json.dumps(Signal(type="changed", table=after.id)))


def signal_talk(ctx: Context, change: TalkChange) -> None:
    if ctx.sockets and (told := listeners_among(ctx, change.shows_to)):
        send_to(ctx, ctx.sockets, told, json.dumps(Signal(type="changed", table=change.table.id, talk=True)))
