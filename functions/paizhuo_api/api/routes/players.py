"""Players, and their own lists of tables."""

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.reading import Input
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts import profiles
from paizhuo_api.service.accounts.names import Name
from paizhuo_api.service.tables.inbox import Inbox, InboxQuery, read_inbox

router = Router("players")


class NewPlayer(Input):
    name: Name
    bot: bool = Field(default=False, description="Marks a program as a bot, for good, wherever it sits.")


class SignedUp(TypedDict):
    """The token is shown only this once."""

    id: str
    name: str
    token: str


@router.route("POST", "/v1/players", status=201, needs_token=False, operator_key=True, refusals=(403, 429))
def create_player(call: Call, body: NewPlayer) -> SignedUp:
    """Sign up, and get a token. Where sign-up is closed, send the operator's key as the token."""
    player, token = profiles.sign_up(
        call.ctx, body.name, call.lang, call.source_ip, by_operator=call.by_operator, bot=body.bot
    )
    return {"id": player.id, "name": player.name, "token": token}


@router.route("GET", "/v1/me/tables", etag=True)
def list_my_tables(call: Call, query: InboxQuery) -> Inbox:
    """List your tables: by default the live ones, most urgent first."""
    return read_inbox(call.ctx, call.caller, query)
