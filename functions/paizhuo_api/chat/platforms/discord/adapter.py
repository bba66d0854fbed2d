"""The Discord adapter. What a first response does not need, it imports only when that is wanted."""

from collections.abc import Iterator
from functools import lru_cache
from http import HTTPStatus
from math import ceil
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from pydantic import Field

from paizhuo.reading import read
from paizhuo.text import Text
from paizhuo.times import MINUTE
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.client import call
from paizhuo_api.chat.platforms.contract import (
    BaseUrl,
    Body,
    Platform,
    Refused,
    Request,
    Token,
    Unreached,
    room_of,
    user_of,
)
from paizhuo_api.chat.platforms.discord.interactions import Interaction, acknowledge
from paizhuo_api.chat.platforms.discord.writing import written
from paizhuo_api.service.context import Context

OLDEST_SIGNATURE = 5 * MINUTE

_PING = _PONG = 1
_USER_AGENT = "DiscordBot (paizhuo, 1)"
_OPENING_CHATS_TOO_FAST = 40003
_SPENT_TOKEN = 50027


class Discord(Platform):
    token: Token
    public_key: str = Field(pattern=r"^[0-9a-fA-F]{64}$")
    url: BaseUrl = "https://discord.com/api/v10"

    how_to_fetch = Text(
        "Press the button or use /hand here: only you will see the answer.",
        "请点下面的按钮，或在这里用 /hand，回复只有你能看到。",
    )
    drops_repeats = True

    def is_genuine(self, request: Request, now: int) -> bool:
        timestamp = request.header("x-signature-timestamp")
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.public_key))
        try:
            key.verify(
                bytes.fromhex(request.header("x-signature-ed25519")), timestamp.encode() + request.body
            )
            return abs(now - int(timestamp)) <= OLDEST_SIGNATURE
        except (InvalidSignature, ValueError):
            return False

    def answer(self, ctx: Context, request: Request) -> Body:
        interaction = read(Interaction, request.json)
        return {"type": _PONG} if interaction.type == _PING else acknowledge(ctx, interaction)

    def send(self, message: Message) -> None:
        channel = room_of(message) or _direct_channel(self, user_of(message))
        once = {"nonce": message["id"], "enforce_nonce": True}
        self.call("POST", f"/channels/{channel}/messages", written(message) | once)

    def fill_in(self, interaction: Interaction, message: Message | None) -> None:
        """Puts a message in the place of “thinking…”, or takes that away."""
        path = f"/webhooks/{interaction.application_id}/{interaction.token}/messages/@original"
        self.call("PATCH" if message else "DELETE", path, message and written(message))

    def register(self, webhook: str) -> Iterator[str]:
        from paizhuo_api.chat.platforms.discord.commands import slash_commands
        from paizhuo_api.chat.platforms.discord.permissions import ASKED_FOR

        app = self.call("GET", "/applications/@me", None)
        if app["verify_key"].lower() != self.public_key.lower():
            raise Refused(f"the public key is not that of {app['name']}, whose token this is")
        self.call("PUT", f"/applications/{app['id']}/commands", slash_commands())
        yield f"The commands of {app['name']} are set, in English and Chinese."
        self.call("PATCH", "/applications/@me", {"interactions_endpoint_url": webhook})
        yield f"It now sends its interactions to {webhook}"
        query = f"client_id={app['id']}&scope=bot+applications.commands&permissions={ASKED_FOR}"
        yield f"Add it to a server at https://discord.com/oauth2/authorize?{query}"

    def call(self, method: str, path: str, body: Any) -> Body:
        headers = {"Authorization": f"Bot {self.token}", "User-Agent": _USER_AGENT}
        status, answer, rest = call(method, self.url.rstrip("/") + path, body, headers)
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return answer
        code = answer.get("code")
        reason = f"HTTP {status}, code {code}" if code else f"HTTP {status}"
        explanation = f"{answer.get('message', '')} {answer.get('errors', '')}".strip()
        is_final = status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        if code == _SPENT_TOKEN or (is_final and code and code != _OPENING_CHATS_TOO_FAST):
            raise Refused(reason, explanation)
        raise Unreached(reason, explanation, ceil(answer.get("retry_after", rest)))


@lru_cache(maxsize=1000)
def _direct_channel(discord: Discord, user: str) -> str:
    return str(discord.call("POST", "/users/@me/channels", {"recipient_id": user})["id"])


ADAPTER = Discord
