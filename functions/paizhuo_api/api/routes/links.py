"""Ways to sign a device in: links and recovery codes. Codes are posted, to stay out of every log."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.reading import Input
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts import links, recovery

router = Router("players")

_DeviceSecret = Annotated[
    str,
    Field(min_length=32, max_length=128, description="A random secret that the device makes and keeps."),
]


class HeldLink(Input):
    code: links.LinkCode
    device: _DeviceSecret


class HeldRecoveryCode(Input):
    code: str = Field(min_length=1, max_length=64, description="In any case, with or without its dashes.")
    device: _DeviceSecret


class NewLink(TypedDict):
    """`qr` is `url` as a QR code: a text for each row, with 1 for a dark square. It needs a margin of 4."""

    code: str
    url: str
    qr: list[str]
    expires_at: Timestamp


@router.route("POST", "/v1/me/links", status=201, refusals=(409,))
def create_link(call: Call) -> NewLink:
    """Get a link, and its QR code, that signs one more device in within ten minutes."""
    import segno  # No other route needs it.

    code = links.link_for_device(call.ctx, call.caller.player_id)
    url = links.link_url(call.ctx_with_address.settings.public_url, code)
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return {"code": code, "url": url, "qr": rows, "expires_at": timestamp(call.ctx.now() + links.LINK_LIFE)}


@router.route("POST", "/v1/links/read", needs_token=False, refusals=(403, 404))
def read_link(call: Call, body: HeldLink) -> links.LinkOwner:
    """See whose a sign-in link is, without spending it."""
    return links.read_link(call.ctx, body.code, body.device)


@router.route("POST", "/v1/links/open", needs_token=False, refusals=(403, 404))
def open_link(call: Call, body: HeldLink) -> links.OpenedLink:
    """Spend a sign-in link on a token. For ten minutes, the same `device` gets the same token again."""
    return links.open_link(call.ctx, body.code, body.device)


@router.route("GET", "/v1/me/recovery-code")
def get_recovery_state(call: Call) -> recovery.RecoveryState:
    """See whether you have a recovery code. The code itself is never shown again."""
    return recovery.recovery_state(call.ctx, call.caller.player_id)


@router.route("POST", "/v1/me/recovery-code", status=201, idempotency_key=True, refusals=(409,))
def create_recovery_code(call: Call) -> recovery.NewRecoveryCode:
    """Get a code that lets you back in when every token is lost. It replaces any earlier one."""
    return recovery.new_recovery_code(call.ctx, call.caller.player_id, call.token, call.idempotency_key)


@router.route("DELETE", "/v1/me/recovery-code", status=204)
def end_recovery_code(call: Call) -> None:
    """End your recovery code, if you have one."""
    recovery.end_recovery_code(call.ctx, call.caller.player_id)


@router.route("POST", "/v1/recovery", needs_token=False, refusals=(403, 404, 409))
def recover_player(call: Call, body: HeldRecoveryCode) -> links.OpenedLink:
    """Get a token with a recovery code, which stays good. The same `device` gets the same token again."""
    return recovery.recover(call.ctx, call.source_ip, body.code, body.device)
