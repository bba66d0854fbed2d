"""Links to a finished deal, for people who did not play. A deal has at most one, which its players share."""

import secrets
from contextlib import suppress

from typing_extensions import TypedDict

from paizhuo.refusal import NotNow
from paizhuo.table.model import Table
from paizhuo.table.replay import Replay, replay_of
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.limits.allowances import address_partition
from paizhuo_api.service.limits.read_limits import REPLAYS, count_read
from paizhuo_api.service.replays.items import ANY_LINK, DealLink, LinkedDeal, code_key, link_key
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.history import check_finished, finished_deal
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Delete, Write

CODE_BYTES = 24
"""More than secrecy needs, so that in chat no player's name is long enough to pass for a link."""


class ReplayLink(TypedDict):
    """`url` opens the deal on the phone page, and `code` is for `/v1/replays/{code}`."""

    code: str
    url: str


def read_link(ctx: Context, caller: Caller, table_id: str, number: int) -> ReplayLink | None:
    check_finished(_own_table(ctx, caller, table_id), number)
    link = DealLink.find(ctx, link_key(table_id, number))
    return _shown(ctx, link) if link else None


def share(ctx: Context, caller: Caller, table_id: str, number: int) -> ReplayLink:
    table = _own_table(ctx, caller, table_id)

    def attempt() -> ReplayLink:
        link, writes = find_or_make_link(ctx, table, number)
        if writes:
            ctx.store.write(writes)
        return link

    return retrying(ctx, attempt)


def withdraw(ctx: Context, caller: Caller, code: str) -> None:
    """It goes by the code, so a late repeat leaves a newer link alone."""

    def attempt() -> None:
        if link := LinkedDeal.find(ctx, code_key(code)):
            _own_table(ctx, caller, link.table_id)
            ctx.store.write(removal_of(link))

    retrying(ctx, attempt)


def read_shared(ctx: Context, address: str, code: str) -> Replay:
    count_read(ctx, REPLAYS, address_partition(ctx, address), None)
    table, number = linked_table(ctx, code)
    return replay_of(table, finished_deal(ctx, table, number), None)


def find_or_make_link(ctx: Context, table: Table, number: int) -> tuple[ReplayLink, list[Write]]:
    """The deal's link, and the writes that it needs if it is new."""
    check_finished(table, number)
    if table.is_in_open_challenge(ctx.now()):
        raise NotNow(
            "challenge_open",
            "Others are still to play these cards. A link can be made once the challenge has closed.",
            "还有人没打这副牌，同牌赛截止后才能生成复盘链接。",
        )
    if link := DealLink.find(ctx, link_key(table.id, number)):
        return _shown(ctx, link), []
    code = secrets.token_hex(CODE_BYTES)
    both = [
        kind(table_id=table.id, deal=number, code=code, expires_at=table.expires_at)
        for kind in (DealLink, LinkedDeal)
    ]
    return _shown(ctx, both[0]), [each.put() for each in both]


def removal_of(link: DealLink) -> list[Write]:
    """The code's item must still be there, or this could take half of a newer link."""
    return [Delete(code_key(link.code), link.version), Delete(link_key(link.table_id, link.deal))]


def links_at(ctx: Context, table: Table) -> dict[int, DealLink]:
    return {link.deal: link for link in DealLink.find_all(ctx, table_key(table.id).partition, ANY_LINK)}


def linked_table(ctx: Context, code: str) -> tuple[Table, int]:
    """With the deal's number."""
    if link := LinkedDeal.find(ctx, code_key(code)):
        with suppress(NotFound):  # The table has expired.
            return load_table(ctx, link.table_id), link.deal
    raise NotFound(
        "unknown_replay",
        "This link to a deal was withdrawn, has expired, or is not complete. Ask whoever sent it.",
        "这个复盘链接已撤回、已过期，或者没有复制完整，请问问发给你的人。",
    )


def _shown(ctx: Context, link: DealLink) -> ReplayLink:
    return {"code": link.code, "url": f"{ctx.settings.public_url.rstrip('/')}/#/shared/{link.code}"}


def _own_table(ctx: Context, caller: Caller, table_id: str) -> Table:
    table = load_table(ctx, table_id)
    own_seat(table, caller.player_id)
    return table
