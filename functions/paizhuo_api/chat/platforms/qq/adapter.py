"""The QQ adapter. It never uses a quick reply, which would go to the group that a message came from."""

import hmac
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from pydantic import Field, ValidationError

from paizhuo.text import Text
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
    pieces,
    room_of,
    user_of,
)
from paizhuo_api.chat.platforms.inbound import reply_to
from paizhuo_api.chat.platforms.mailboxes import post
from paizhuo_api.chat.platforms.qq.events import MessageEvent
from paizhuo_api.service.context import Context

_DONE, _UNDER_WAY = 0, 1
_WRONG_TOKEN = (1401, 1403)


class QQ(Platform):
    token: Token
    secret: str = Field(min_length=1, repr=False)
    url: BaseUrl

    how_to_fetch = Text("Add me as a friend, and then send me “hand”.", "请先加我为好友，再私聊发送“手牌”。")
    webhook_schemes = ("https://", "http://")

    def is_genuine(self, request: Request, now: int) -> bool:
        sent = request.header("x-signature").lower()
        signature = hmac.digest(self.secret.encode(), request.body, "sha1").hex()
        return sent.isascii() and hmac.compare_digest(sent, f"sha1={signature}")

    def answer(self, ctx: Context, request: Request) -> Body:
        try:
            incoming = MessageEvent.model_validate(request.json).incoming()
        except ValidationError:  # A heartbeat, a notice, a request, or a text too long to be a command.
            return {}
        if incoming:
            post(ctx, "qq", reply_to(ctx, "qq", incoming))
        return {}

    def send(self, message: Message) -> None:
        segments = [
            _text(piece) if isinstance(piece, str) else {"type": "at", "data": {"qq": piece["id"]}}
            for piece in pieces(message)
        ]
        if user := user_of(message):
            self._call("send_private_msg", {"user_id": int(user), "message": segments})
        else:
            self._call("send_group_msg", {"group_id": int(room_of(message) or ""), "message": segments})

    def open_private_chat(self, user: str, room: str, greeting: str) -> None:
        """Starts a temporary session (临时会话), which later messages find by the user alone.

        Only the greeting names the group: NapCat posts such a message there if it cannot find the user.
        """
        through = {"user_id": int(user), "group_id": int(room)}
        self._call("send_private_msg", {**through, "message": [_text(greeting)]})

    def register(self, webhook: str) -> Iterator[str]:
        account = self._call("get_login_info", {})
        yield f"The gateway is signed in as {account['nickname']} ({account['user_id']})."
        yield f"OneBot has no call that sets a webhook. In the gateway, report events by HTTP to {webhook}"
        yield "and sign them with the secret that is set here."

    def _call(self, action: str, parameters: Body) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        status, answer, rest = call("POST", f"{self.url.rstrip('/')}/{action}", parameters, headers)
        code = answer.get("retcode")
        if status != HTTPStatus.OK or not isinstance(code, int):
            raise Unreached(f"{action} got HTTP {status}", answer.get("message", ""), rest)
        if code not in (_DONE, _UNDER_WAY):
            failure = Unreached if code in _WRONG_TOKEN else Refused
            raise failure(f"{action} got retcode {code}", answer.get("message", ""))
        return answer.get("data")


def _text(text: str) -> Body:
    """In a segment, unlike a string, a CQ code is only text."""
    return {"type": "text", "data": {"text": text}}


ADAPTER = QQ
