"""The requests in events/http/, and real things to put in place of their <placeholders>."""

import json
import re
from base64 import b64encode
from functools import cached_property

from tests.support.template import ROOT
from tests.talk.kit import RECORDING

SAMPLES = {path.stem: path for path in sorted((ROOT / "events/http").glob("*.json"))}
OPERATOR_KEY = "the-key-of-whoever-deployed-this"

CHAT_SETTINGS = {
    "telegram/token": "123456:not-a-real_token",
    "telegram/secret": "shared-with-telegram",
    "telegram/username": "paizhuo_bot",
    "telegram/url": "http://127.0.0.1:9",
    "discord/token": "not.a-real.token",
    "discord/public_key": "f18affa30d2c3140df53afcd05866dd3a3cea87f6df8cfba66f981ba884e3625",
    "discord/url": "http://127.0.0.1:9",
    "qq/token": "not-a-real-token",
    "qq/secret": "shared-with-the-gateway",
    "qq/url": "http://127.0.0.1:9",
}
"""What the platforms' samples are signed for, at NEW_YEAR. A request never calls a `url`."""
CHAT_VARIABLES = {f"PAIZHUO_{name.replace('/', '_').upper()}": value for name, value in CHAT_SETTINGS.items()}

_WEBHOOK = {"type": "webhook", "url": "https://hook.invalid/paizhuo"}
_MOST_JOBS = 50


def filled_in(name, api, think, sleep):
    """`think()` lets the experts make some moves, and `sleep(seconds)` lets the service's time pass."""
    scene, text = _Scene(api, think, sleep), SAMPLES[name].read_text(encoding="utf-8")
    return json.loads(re.sub(r"<(\w+)>", lambda found: getattr(scene, found[1]), text))


class _Scene:
    """Each public attribute is a placeholder's value. Only what a sample names is made."""

    operator_key = OPERATOR_KEY
    recording = b64encode(RECORDING).decode()

    def __init__(self, api, think, sleep):
        self._api, self._think, self._sleep = api, think, sleep

    @cached_property
    def _player(self):
        return self._api.sign_up()

    @cached_property
    def _app(self):
        return self._api.with_token(self.app_key)

    @cached_property
    def _table(self):
        """One at which the player may pass."""
        while True:
            table = self._player.post("/v1/tables", {"game": "wushik", "bots": 3})
            if table["decision"] and table["decision"]["can_pass"]:
                return table

    @property
    def token(self):
        return self._player.headers["Authorization"].removeprefix("Bearer ")

    @cached_property
    def token_id(self):
        return self._player.post("/v1/me/tokens")["id"]

    @property
    def table(self):
        return self._table["id"]

    @property
    def decision(self):
        return self._table["decision"]["id"]

    @cached_property
    def table_with_a_voice_note(self):
        self._player.post(f"/v1/tables/{self.table}/talk/voice", RECORDING)
        return self.table

    @cached_property
    def waiting_table(self):
        return self._player.post("/v1/tables", {"game": "wushik"})["id"]

    def _with_a_guest(self, **asked):
        table, guest = self._player.post("/v1/tables", asked), self._api.sign_up("Bo")
        guest.post("/v1/tables/join", {"code": table["code"]})
        return table["id"], guest

    @cached_property
    def lobby_with_a_guest(self):
        return self._with_a_guest(game="wushik")[0]

    @cached_property
    def table_with_a_proposal(self):
        """The guest who made it owes a decision."""
        table_id, guest = self._with_a_guest(game="lanzhou", bots=2)
        return guest.post(f"/v1/tables/{table_id}/proposals", {"type": "pause", "seconds": 86400})["id"]

    @cached_property
    def finished_table(self):
        table = self._player.post("/v1/tables", {"game": "wushik", "bots": 3, "orders": {"autoplay": True}})
        while table["status"] == "playing":
            table = self._player.get(f"/v1/tables/{table['id']}")
        return table["id"]

    @property
    def shared_table(self):
        return self.replay_code and self.finished_table

    @cached_property
    def replay_code(self):
        return self._player.post(f"/v1/tables/{self.finished_table}/deals/1/link")["code"]

    @cached_property
    def code(self):
        return self._api.sign_up("Lan").post("/v1/tables", {"game": "shengji"})["code"]

    @cached_property
    def _club(self):
        return self._player.post("/v1/clubs", {"name": "Tea house"})

    @property
    def club(self):
        return self._club["id"]

    @cached_property
    def club_with_a_daily(self):
        self._player.post(f"/v1/clubs/{self.club}/daily", {"game": "wushik", "hour": 20})
        return self.club

    @cached_property
    def club_code(self):
        return self._api.sign_up("Lan").post("/v1/clubs", {"name": "Lan's"})["code"]

    @cached_property
    def member(self):
        member = self._api.sign_up("Bo")
        member.post("/v1/clubs/join", {"code": self._club["code"]})
        return member.id

    @cached_property
    def _challenge(self):
        return self._player.post("/v1/challenges", {"game": "wushik"})

    @property
    def challenge(self):
        return self._challenge["id"]

    @property
    def challenge_code(self):
        return self._challenge["code"]

    @cached_property
    def closed_challenge(self):
        """The expert has played its entry."""
        made = self._player.post("/v1/challenges", {"game": "lanzhou", "open_seconds": 1})
        self._sleep(1)
        for _ in range(_MOST_JOBS):
            self._think()
            if self._player.get(f"/v1/challenges/{made['id']}")["par"] is not None:
                return made["id"]
        raise AssertionError("Par was never played out.")

    @cached_property
    def link_code(self):
        message = {"message_id": "1", "room": None, "user": {"id": "mei"}, "text": "link"}
        [told] = self._app.post("/v1/chat/messages", message)["messages"]
        return re.search("#/link/([0-9a-f]+)", told["text"])[1]

    @cached_property
    def recovery_code(self):
        return self._player.post("/v1/me/recovery-code")["code"]

    @cached_property
    def stranger(self):
        return self._api.sign_up("Tao").id

    @cached_property
    def blocked(self):
        return self._player.post("/v1/me/blocks", {"player": self.stranger})["player"]

    @cached_property
    def subscription(self):
        return self._player.post("/v1/me/subscriptions", _WEBHOOK)["id"]

    @cached_property
    def app_key(self):
        return self._api.with_token(OPERATOR_KEY).post("/v1/apps", {"name": "Tea house"})["key"]

    @cached_property
    def key_id(self):
        return self._app.post("/v1/apps/me/keys")["id"]

    @cached_property
    def app_subscription(self):
        return self._app.post("/v1/apps/me/subscriptions", _WEBHOOK)["id"]

    @property
    def page_version(self):
        return re.search(r"page/(\w+)/", self._api.request("GET", "/").body.decode())[1]
