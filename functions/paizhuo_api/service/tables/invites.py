"""Invite codes, each of which leads to a table."""

from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.ids import code_as_meant
from paizhuo_api.store.interface import Key


class InviteCode(Document):
    code: str
    table_id: str

    @property
    def key(self) -> Key:
        return _key(self.code)


def table_id_for(ctx: Context, typed: str) -> str:
    invite = InviteCode.find(ctx, _key(code_as_meant(typed)))
    if invite is None:
        raise unknown_code()
    return invite.table_id


def unknown_code() -> NotFound:
    return NotFound(
        "unknown_code",
        "No table has that invite code. Check it with whoever invited you.",
        "没有这个邀请码对应的牌桌，请向邀请你的人核对。",
    )


def _key(code: str) -> Key:
    return Key(f"invite#{code}", "invite")
