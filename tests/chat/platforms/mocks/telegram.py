"""Telegram's Bot API, as far as the adapter uses it."""

import json
import re

from tests.chat.platforms.mocks.base import Mock, Shown, Update, utf16

TOKEN, SECRET, USERNAME = "123456:not-a-real_token", "shared-with-telegram", "paizhuo_bot"
GROUP, SUPERGROUP = -4001234567, -1001234567890


class MockTelegram(Mock):
    name = "telegram"
    has_privacy_mode = False
    group, former_group = GROUP, None

    @property
    def settings(self):
        return {"token": TOKEN, "secret": SECRET, "username": USERNAME, "url": self.url}

    def signed(self, update, secret=SECRET):
        return Update({"X-Telegram-Bot-Api-Secret-Token": secret}, json.dumps(update).encode())

    def typed(self, person, text, in_group, **more):
        message = (
            self._message(person, in_group) | {"from": self._user(person)} | ({"text": text} if text else {})
        )
        return self.signed({"update_id": next(self.ids), "message": message | more})

    def pressed(self, person, shown, label):
        button = shown.buttons[label]
        if link := re.fullmatch(rf"https://t\.me/{USERNAME}\?start=([\w-]{{1,64}})", button.get("url", "")):
            self.unreachable.discard(person.id)
            return self.typed(person, f"/start {link[1]}", in_group=False)
        press = {"id": str(next(self.ids)), "from": self._user(person), "chat_instance": "1"}
        press |= {"message": self._message(person, shown.in_group), "data": button["callback_data"]}
        return self.signed({"update_id": next(self.ids), "callback_query": press})

    def upgraded(self):
        """Makes the group a supergroup, and gives the service messages of the old chat and the new."""
        someone = next(iter(self.people.values()))
        last = self.typed(someone, None, True, migrate_to_chat_id=SUPERGROUP)
        self.group, self.former_group = SUPERGROUP, GROUP
        return last, self.typed(someone, None, True, migrate_from_chat_id=GROUP)

    def too_many_requests(self, seconds):
        return 429, {"ok": False, "error_code": 429, "parameters": {"retry_after": seconds}}

    def take_response(self, update, response):
        press = update.get("callback_query")
        expected = {"method": "answerCallbackQuery", "callback_query_id": press["id"]} if press else {}
        assert response == expected

    def serve(self, call):
        token, _, method = call.path.removeprefix("/bot").partition("/")
        if token != TOKEN:
            return _error(401, "Unauthorized")
        if method == "sendMessage":
            return self._send_message(call.body)
        bot = {"username": USERNAME, "can_read_all_group_messages": not self.has_privacy_mode}
        return 200, {"ok": True, "result": {"getMe": bot, "setWebhook": True, "setMyCommands": True}[method]}

    def _send_message(self, body):
        if body["chat_id"] in self.unreachable:
            return _error(403, "Forbidden: bot can't initiate conversation with a user")
        if body["chat_id"] == self.former_group:
            status, error = _error(400, "Bad Request: group chat was upgraded to a supergroup chat")
            return status, error | {"parameters": {"migrate_to_chat_id": self.group}}
        if body["chat_id"] == self.group and not self.may_post:
            return _error(400, "Bad Request: TOPIC_CLOSED")
        text, entities = body["text"], body.get("entities", [])
        rows = body.get("reply_markup", {}).get("inline_keyboard", [])
        buttons = [button for row in rows for button in row]
        assert 0 < len(utf16(text)) // 2 <= 4096 and len(entities) <= 100 and "parse_mode" not in body
        assert len(buttons) <= 100 and all(0 < len(row) <= 8 for row in rows)
        assert all("url" in each or 0 < len(each["callback_data"].encode()) <= 64 for each in buttons)
        bare, notified = bytearray(utf16(text)), []
        for entity in entities:
            span = slice(2 * entity["offset"], 2 * (entity["offset"] + entity["length"]))
            if entity["type"] == "text_mention":
                notified.append(entity["user"]["id"])
                assert bare[span] == utf16(self.people[notified[-1]].name)
            bare[span] = utf16(" " * entity["length"])
        markup = re.findall(r"(?a)@\w+|(?<!\S)/[a-z]+|\w+\.com\b", bare.decode("utf-16-le"))
        reader = None if body["chat_id"] == self.group else body["chat_id"]
        labelled = {button["text"]: button for button in buttons}
        self.shown.append(Shown(reader, text, notified, labelled, markup, reader is None))
        return 200, {"ok": True, "result": {"message_id": next(self.ids)}}

    def _message(self, person, in_group):
        kind = "supergroup" if self.former_group else "group"
        chat = {"id": self.group, "type": kind} if in_group else {"id": person.id, "type": "private"}
        return {"message_id": next(self.ids), "date": int(self.clock()), "chat": chat}

    def _user(self, person):
        self.people[person.id] = person
        return {"id": person.id, "is_bot": False, "first_name": person.name, "language_code": "en"}


def _error(status, description):
    return status, {"ok": False, "error_code": status, "description": description}
