"""The QQ adapter. It never uses a quick reply, which would go to the group that a message came from."""

import hmac
import time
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
    NotSent,
    Platform,
    Refused,
    Request,
    Token,
    Unanswered,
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
_ANY_EXCEPTION = (200, 1200)
"""NapCat's retcodes for a refusal, a hiccup and an account that is offline alike."""
PATIENCE_SECONDS = 7.0
"""On top of the usual wait: NapCat reports many refusals only when its own ten seconds are over."""
AT_ONCE_SECONDS = 1.0


class _InDoubt(Refused):
    """The gateway's answer does not say whether trying again could help."""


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
            self._send("send_private_msg", {"user_id": int(user), "message": segments})
        else:
            self._send("send_group_msg", {"group_id": int(room_of(message) or ""), "message": segments})

    def open_private_chat(self, user: str, room: str, greeting: str) -> None:
        """Starts a temporary session (临时会话), which later messages find by the user alone.

        Only the greeting names the group: NapCat posts such a message there if it cannot find the user.
        """
        through = {"user_id": int(user), "group_id": int(room)}
        self._send("send_private_msg", {**through, "message": [_text(greeting)]})

    def register(self, webhook: str) -> Iterator[str]:
        account = self._call("get_login_info", {})
        yield f"The gateway is signed in as {account['nickname']} ({account['user_id']})."
        yield f"OneBot has no call that sets a webhook. In the gateway, report events by HTTP to {webhook}"
        yield "and sign them with the secret that is set here."

    def _send(self, action: str, parameters: Body, *, is_last_try: bool = False) -> None:
        """What fails at once is tried once more. What timed out may have gone out after all."""
        began = time.monotonic()
        try:
            self._call(action, parameters)
        except (_InDoubt, Unanswered) as failure:
            is_hiccup = isinstance(failure, _InDoubt) and time.monotonic() - began < AT_ONCE_SECONDS
            if is_hiccup and not is_last_try:
                self._send(action, parameters, is_last_try=True)
            elif not self._is_online():
                raise Unreached("the account is offline") from None
            elif isinstance(failure, Unanswered) and "user_id" in parameters:
                raise Refused(str(failure)) from None  # Better a hand twice than never.
            else:
                raise

    def _is_online(self) -> bool:
        try:
            return bool((self._call("get_status", {}) or {}).get("online"))
        except NotSent:
            return False

    def _call(self, action: str, parameters: Body) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        status, answer, rest = call(
            "POST", f"{self.url.rstrip('/')}/{action}", parameters, headers, PATIENCE_SECONDS
        )
        code = answer.get("retcode")
        if status != HTTPStatus.OK or not isinstance(code, int):
            raise Unreached(f"{action} got HTTP {status}", answer.get("message", ""), rest)
        if code not in (_DONE, _UNDER_WAY):
            failure = Unreached if code in _WRONG_TOKEN else _InDoubt if code in _ANY_EXCEPTION else Refused
            raise failure(f"{action} got retcode {code}", answer.get("message", ""))
        return answer.get("data")


def _text(text: str) -> Body:
    """In a segment, unlike a string, a CQ code is only text."""
    return {"type": "text", "data": {"text": text}}


ADAPTER = QQ
