"""The Telegram adapter. No message rides in a response, since Telegram never says what became of one."""

import secrets
from collections.abc import Iterator
from http import HTTPStatus
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from paizhuo.refusal import Refusal
from paizhuo.text import Text
from paizhuo_api.chat.delivery.room_moves import move_room
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.client import call
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.platforms.contract import BaseUrl, Body, Moved, Platform, Refused, Request, Unreached
from paizhuo_api.chat.platforms.inbound import reply_to
from paizhuo_api.chat.platforms.mailboxes import forward, post
from paizhuo_api.chat.platforms.menu import MENU
from paizhuo_api.chat.platforms.telegram.updates import Update
from paizhuo_api.chat.platforms.telegram.writing import written
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TryLater
from paizhuo_api.service.ids import digest
from paizhuo_api.store.interface import Conflict, Unavailable
from paizhuo_api.telemetry import log_fault


class Telegram(Platform):
    token: str = Field(pattern=r"^[0-9]+:[A-Za-z0-9_-]+$", repr=False)
    secret: str = Field(pattern=r"^[A-Za-z0-9_-]{1,256}$", repr=False)
    username: Annotated[
        str, Field(pattern=r"^@?[A-Za-z0-9_]+$"), AfterValidator(lambda name: name.lstrip("@"))
    ]
    url: BaseUrl = "https://api.telegram.org"

    how_to_fetch = Text("Press the button, and then Start.", "请点下面的按钮，再点“开始”。")

    def is_genuine(self, request: Request, now: int) -> bool:
        sent = request.header("x-telegram-bot-api-secret-token")
        return sent.isascii() and secrets.compare_digest(digest(sent), digest(self.secret))

    def answer(self, ctx: Context, request: Request) -> Body:
        """An error brings the update again and holds up the rest, so only a passing fault gets one."""
        try:
            update = Update.model_validate(request.json)
        except (Refusal, ValueError):
            return {}
        try:
            if migration := update.migration:
                move_room(ctx, APP_IDS["telegram"], *migration)
                forward(ctx, "telegram", *migration)
            elif incoming := update.incoming(self.username):
                post(ctx, "telegram", reply_to(ctx, "telegram", incoming))
        except (TryLater, Unavailable, Conflict):
            raise
        except Exception as error:
            log_fault(error)
        press = update.callback_query
        return {"method": "answerCallbackQuery", "callback_query_id": press.id} if press else {}

    def send(self, message: Message) -> None:
        self._call("sendMessage", written(message, self.username))

    def register(self, webhook: str) -> Iterator[str]:
        bot = self._call("getMe", {})
        if bot["username"].lower() != self.username.lower():
            raise Refused(f"the token is @{bot['username']}'s, but the username is set to @{self.username}")
        kinds = ["message", "callback_query"]
        self._call("setWebhook", {"url": webhook, "secret_token": self.secret, "allowed_updates": kinds})
        yield f"@{self.username} now sends its updates to {webhook}"
        # A tap on the menu sends the command at once, with no chance to add to it.
        entries = [entry for entry in MENU if not entry.needs_argument]
        for lang, more in ("en", {}), ("zh", {"language_code": "zh"}):
            commands = [
                {"command": each.name.en, "description": getattr(each.meaning, lang)} for each in entries
            ]
            self._call("setMyCommands", {"commands": commands, **more})
        yield "Its menu is set, in English and Chinese."
        if not bot.get("can_read_all_group_messages"):
            yield "In a group it misses plain text. Turn privacy mode off with @BotFather's /setprivacy."

    def _call(self, method: str, parameters: Body) -> Any:
        url = f"{self.url.rstrip('/')}/bot{self.token}/{method}"
        status, answer, rest = call("POST", url, parameters, {})
        if answer.get("ok"):
            return answer.get("result")
        more = answer.get("parameters", {})
        if new_id := more.get("migrate_to_chat_id"):
            raise Moved(str(new_id))
        why = f"{method} got HTTP {status}", answer.get("description", "")
        if answer and status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
            raise Refused(*why)
        raise Unreached(*why, rest=more.get("retry_after", rest))


ADAPTER = Telegram
