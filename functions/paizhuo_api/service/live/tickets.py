"""A ticket stands in a socket's address for a token, which must never be in one.

It is signed with the stored hash of the token or app key that asked for it. So giving one out writes nothing,
and it is worthless once that credential is revoked.
"""

import hmac
import re
import secrets
from typing import NamedTuple, Self

from paizhuo.times import MINUTE
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import Unauthenticated
from paizhuo_api.service.ids import digest
from paizhuo_api.settings import Settings

TICKET_LIFE = MINUTE
LOCAL_PATH = "/v1/live"

_FORM = re.compile("([0-9a-f]{16})([0-9a-f]{10})([0-9a-f]{12})([0-9a-f]{32})")


class Ticket(NamedTuple):
    player_id: str
    expires_at: int
    serial: str
    signature: str = ""

    @classmethod
    def read(cls, text: str) -> Self:
        parts = _FORM.fullmatch(text)
        if parts is None:
            raise no_valid_ticket()
        return cls(parts[1], int(parts[2], 16), parts[3], parts[4])

    @property
    def text(self) -> str:
        return f"{self.player_id}{self.expires_at:010x}{self.serial}{self.signature}"

    def signed_with(self, credential_digest: str) -> Self:
        claim = self._replace(signature="").text
        signature = hmac.digest(credential_digest.encode(), claim.encode(), "sha256").hex()[:32]
        return self._replace(signature=signature)

    def is_signed_with(self, credential_digest: str) -> bool:
        return hmac.compare_digest(self.signature, self.signed_with(credential_digest).signature)


def socket_url(ctx: Context, player_id: str, token: str) -> str:
    """`token` is the player's, or their app's key, and has been checked."""
    ticket = Ticket(player_id, ctx.now() + TICKET_LIFE, secrets.token_hex(6)).signed_with(digest(token))
    return f"{socket_address(ctx.settings)}?ticket={ticket.text}"


def socket_address(settings: Settings) -> str:
    """Empty if the settings do not say where this server is."""
    own = settings.public_url and f"ws{settings.public_url.removeprefix('http').rstrip('/')}{LOCAL_PATH}"
    return settings.live_url or own


def no_valid_ticket() -> Unauthenticated:
    return Unauthenticated(
        "invalid_ticket",
        "This address is wrong, has been used or has expired. POST /v1/me/live gives a new one.",
        "这个地址不正确、已经用过或已过期。POST /v1/me/live 可以再领一个。",
    )
