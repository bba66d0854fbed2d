"""Sign-in links, which chat gives out. Both routes are POSTs, so that a code stays out of every log."""

from pydantic import Field

from paizhuo.reading import Input
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts import links

router = Router("players")


class HeldLink(Input):
    code: links.LinkCode
    device: str = Field(
        min_length=32, max_length=128, description="A random secret that the device makes and keeps."
    )


@router.route("POST", "/v1/links/read", needs_token=False, refusals=(404,))
def read_link(call: Call, body: HeldLink) -> links.LinkOwner:
    """See whose a sign-in link is, without spending it."""
    return links.read_link(call.ctx, body.code, body.device)


@router.route("POST", "/v1/links/open", needs_token=False, refusals=(404,))
def open_link(call: Call, body: HeldLink) -> links.OpenedLink:
    """Spend a sign-in link on a token. For ten minutes, the same `device` gets the same token again."""
    return links.open_link(call.ctx, body.code, body.device)
