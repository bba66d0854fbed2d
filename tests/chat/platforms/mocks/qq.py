"""A OneBot v11 gateway, as far as the adapter uses it."""

import hmac
import json
import time

from tests.chat.platforms.mocks.base import Mock, Shown, Update

TOKEN, SECRET = "not-a-real-token", "shared-with-the-gateway"
BOT, GROUP = 20002, 987654321


class MockQQ(Mock):
    name = "qq"
    has_buttons = False
    allows_temporary_sessions = False
    is_online = True
    own_timeout = 0
    """NapCat's is ten seconds, and only then does it report that a stranger could not be written to."""

    @property
    def settings(self):
        return {"token": TOKEN, "secret": SECRET, "url": self.url}

    def signed(self, event, secret=SECRET):
        body = json.dumps(event, ensure_ascii=False).encode()
        return Update({"X-Signature": f"sha1={hmac.new(secret.encode(), body, 'sha1').hexdigest()}"}, body)

    def typed(self, person, text, in_group, **more):
        self.people[person.id] = person
        event = {
            "time": int(self.clock()),
            "self_id": BOT,
            "post_type": "message",
            "message_type": "group" if in_group else "private",
            "sub_type": "normal" if in_group else "friend",
            "message_id": -next(self.ids),
            "user_id": person.id,
            "message": [{"type": "text", "data": {"text": text}}],
            "raw_message": text,
            "font": 14,
            "sender": {"user_id": person.id, "nickname": person.name},
        }
        return self.signed(event | ({"group_id": GROUP} if in_group else {}) | more)

    def too_many_requests(self, seconds):
        """OneBot has no such answer, but a proxy in front of a gateway may."""
        return 429, "Too Many Requests", ("Retry-After", str(seconds))

    def take_response(self, event, response):
        assert response == {}, "A quick reply would go to the group."

    def serve(self, call):
        if call.headers["Authorization"] != f"Bearer {TOKEN}":
            return 403, {"message": "token verify failed"}
        if call.path == "/get_login_info":
            return _done({"user_id": BOT, "nickname": "牌桌"})
        if call.path == "/get_status":
            return _done({"online": self.is_online, "good": True})
        if not self.is_online:
            return failed("网络连接异常")
        if call.path == "/send_group_msg":
            assert call.body["group_id"] == GROUP
            return self._show(None, call.body["message"]) if self.may_post else failed("你已被禁言")
        assert call.path == "/send_private_msg"
        user = call.body["user_id"]
        if call.body.get("group_id") == GROUP and self.allows_temporary_sessions:
            self.unreachable.discard(user)
        if user in self.unreachable:
            time.sleep(self.own_timeout)
            return failed("Timeout: NTEvent")
        return self._show(user, call.body["message"])

    def _show(self, reader, segments):
        assert isinstance(segments, list), "In a string, CQ codes are live."
        text, notified, markup = "", [], []
        for segment in segments:
            if segment["type"] == "text":
                text += segment["data"]["text"]
            elif segment["type"] == "at" and segment["data"]["qq"].isdigit():
                notified.append(int(segment["data"]["qq"]))
                text += self.people[notified[-1]].name
            else:
                markup.append(segment)
        self.shown.append(Shown(reader, text, notified, {}, markup, reader is None))
        return _done({"message_id": next(self.ids)})


def failed(message):
    """Every exception looks like this."""
    return 200, {"status": "failed", "retcode": 200, "data": None, "message": message}


def _done(data):
    return 200, {"status": "ok", "retcode": 0, "data": data}
