"""Discord's HTTP API, as far as the adapter uses it. PyNaCl signs, and the adapter verifies without it."""

import json
import re
from dataclasses import dataclass

from nacl.signing import SigningKey

from tests.chat.platforms.mocks.base import Mock, Shown, Update, utf16

TOKEN, KEY = "not.a-real.token", SigningKey(b"paizhuo".ljust(32))
APP, GUILD, CHANNEL = "900000000000000001", "900000000000000002", "900000000000000003"
EPHEMERAL = 64
VIEW, SEND, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 38
TOKEN_LIFE = 15 * 60

_COMMANDS = ("new", "join", "bots", "hand", "play", "pass", "hint", "table", "tables", "leave", "help")
_MARKDOWN = re.compile(
    r"(?m)\\(?P<escaped>[^\w\s]|_)|<@(?P<user>\d+)>|^<(?P<link>https?://\S+)>$|"
    r"[*_~|`<\[]|^(?:>|#+|-#?|\d+\.) |@everyone|@here|://|:\w+:"
)


@dataclass
class _Response:
    reader: int | None
    in_group: bool
    expires_at: float
    body: dict | None = None


class MockDiscord(Mock):
    name = "discord"

    def __init__(self, clock, send):
        super().__init__(clock, send)
        self._nonces, self._responses = set(), {}
        self.thinking = set()
        """The tokens of first responses that have not been filled in."""

    @property
    def settings(self):
        return {"token": TOKEN, "public_key": KEY.verify_key.encode().hex(), "url": self.url}

    def signed(self, interaction, secret=None):
        key = SigningKey(secret.encode().ljust(32)) if secret else KEY
        timestamp, body = str(int(self.clock())), json.dumps(interaction).encode()
        signature = key.sign(timestamp.encode() + body).signature.hex()
        return Update({"X-Signature-Timestamp": timestamp, "X-Signature-Ed25519": signature}, body)

    def typed(self, person, text, in_group, **more):
        """As a slash command, which is all that Discord passes on."""
        name, _, rest = text.partition(" ")
        name, rest = (name, rest) if name in _COMMANDS else ("move", text)
        data = {"name": name, "type": 1, "options": [{"name": "text", "type": 3, "value": rest}] * bool(rest)}
        return self.signed(self._interaction(person, in_group) | {"type": 2, "data": data} | more)

    def pressed(self, person, shown, label):
        data = {"component_type": 2, "custom_id": shown.buttons[label]["custom_id"]}
        return self.signed(self._interaction(person, shown.in_group) | {"type": 3, "data": data})

    def too_many_requests(self, seconds):
        return 429, {"message": "You are being rate limited.", "retry_after": seconds - 0.4, "global": False}

    def take_response(self, interaction, response):
        """The first response fixes who sees the answer, whatever is said later."""
        assert response["type"] == 5
        in_group, user = "member" in interaction, interaction.get("member", interaction)["user"]
        is_public = in_group and not response["data"].get("flags", 0) & EPHEMERAL
        if (token := interaction["token"]) not in self._responses:
            self.thinking.add(token)
            reader = None if is_public else int(user["id"])
            self._responses[token] = _Response(reader, in_group, self.clock() + TOKEN_LIFE)

    def serve(self, call):
        assert re.fullmatch(r"DiscordBot \(\S+, \S+\)", call.headers["User-Agent"])
        if call.headers["Authorization"] != f"Bot {TOKEN}":
            return 401, {"message": "401: Unauthorized", "code": 0}
        match call.method, *call.path.split("/")[1:]:
            case "POST", "users", "@me", "channels":
                return 200, {"id": f"7{call.body['recipient_id']}"}
            case "POST", "channels", channel, "messages":
                return self._create_message(None if channel == CHANNEL else int(channel[1:]), call.body)
            case "PATCH" | "DELETE", "webhooks", app, token, "messages", "@original" if app == APP:
                return self._edit_response(token, call.body)
            case "GET", "applications", "@me":
                return 200, {"id": APP, "name": "Paizhuo", "verify_key": self.settings["public_key"]}
            case "PUT", "applications", app, "commands" if app == APP:
                return 200, call.body
            case "PATCH", "applications", "@me":
                return self._try_endpoint()
        raise AssertionError(call)

    def _create_message(self, reader, body):
        if reader in self.unreachable:
            return 403, {"message": "Cannot send messages to this user", "code": 50007}
        if reader is None and not self.may_post:
            return 403, {"message": "Missing Permissions", "code": 50013}
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces.add(body["nonce"])
            self._show(reader, body, reader is None)
        return 200, {"id": str(next(self.ids))}

    def _edit_response(self, token, body):
        response = self._responses.get(token)
        if response is None:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if self.clock() > response.expires_at:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        self.thinking.discard(token)
        if body and body != response.body:
            response.body = body
            self._show(response.reader, body, response.in_group)
        return 200, {}

    def _try_endpoint(self):
        ping = {"id": "1", "type": 1}
        pong, forged = self.post(self.signed(ping)), self.post(self.signed(ping, "another"))
        if (json.loads(pong.body), forged.status) == ({"type": 1}, 401):
            return 200, {"id": APP}
        errors = {
            "interactions_endpoint_url": "The specified interactions endpoint url could not be verified."
        }
        return 400, {"message": "Invalid Form Body", "code": 50035, "errors": errors}

    def _show(self, reader, body, in_group):
        content, rows = body["content"], [row["components"] for row in body.get("components", [])]
        buttons = [button for row in rows for button in row]
        embedded = "".join(embed["description"] for embed in body.get("embeds", []))
        assert (content or embedded) and len(utf16(content)) // 2 <= 2000 and len(embedded) <= 4096
        assert len(rows) <= 5 and all(0 < len(row) <= 5 for row in rows)
        assert all(len(each["label"]) <= 80 and len(each["custom_id"]) <= 100 for each in buttons)
        assert len({each["custom_id"] for each in buttons}) == len(buttons)
        assert body["allowed_mentions"]["parse"] == []
        allowed, markup = body["allowed_mentions"].get("users", []), []
        notified = [int(found["user"]) for found in _MARKDOWN.finditer(content) if found["user"] in allowed]

        def displayed(found):
            if found["link"]:
                return found["link"]
            if found["user"] in allowed:
                return self.people[int(found["user"])].name
            markup.extend([] if found["escaped"] else [found[0]])
            return found["escaped"] or ""

        text, labelled = _MARKDOWN.sub(displayed, embedded or content), {b["label"]: b for b in buttons}
        self.shown.append(Shown(reader, text, notified, labelled, markup, in_group))

    def _interaction(self, person, in_group):
        self.people[person.id] = person
        user = {"id": str(person.id), "username": f"user{person.id}", "global_name": person.name}
        snowflake = (int(self.clock() * 1000) - 1_420_070_400_000 << 22) + next(self.ids)
        common = {"id": str(snowflake), "application_id": APP, "token": f"t{snowflake}", "locale": "en-US"}
        if in_group:
            member = {"user": user, "nick": None}
            common["app_permissions"] = str(VIEW | (SEND | SEND_IN_THREADS) * self.may_post)
            common["channel"] = {"id": CHANNEL, "type": 0}
            return common | {"context": 0, "guild_id": GUILD, "channel_id": CHANNEL, "member": member}
        return common | {"context": 1, "channel_id": f"7{person.id}", "user": user}
