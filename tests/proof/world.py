"""Real credentials and things on a server, so that generated requests get past 401 and 404."""

import re
from functools import cached_property
from secrets import token_hex

from tests.challenges.kit import Challenge
from tests.games.cases import cases_in
from tests.openapi.matches import of_deals
from tests.support.client import play_hint, play_out
from tests.support.experts import quick_experts
from tests.talk.kit import RECORDING

# Well-formed, and reserved so that it is nobody's. Nothing is delivered in any case.
WEBHOOK = {"type": "webhook", "url": "https://hook.invalid/notices"}

_NEED_A_FINISHED_TABLE = (
    "rematch_table",
    "get_record",
    "get_replay",
    "get_replay_link",
    "share_replay",
    "ask_expert",
)
_SURE_BODIES = {
    "post_voice_note": RECORDING,
    "post_message": {"phrase": "hello"},
    "cast_vote": {"proposal": "1", "agree": True},
    "swap_seats": {"swap": [0, 1]},
    "nudge_player": {},
    **{key: {"frame": 1} for key in ("ask_expert", "ask_expert_by_link", "ask_expert_at_entry")},
}
_NEED_A_LOBBY = ("fill_with_bots", "swap_seats", "remove_player")
_SPEND_SOMETHING = (
    "cast_vote",
    "delete_me",
    "delete_app",
    "leave_table",
    "fill_with_bots",
    "leave_club",
    "close_club",
    "replace_club_code",
)


class World:
    """A player and an app, and for one game whatever a route may name. Each is made when first needed."""

    def __init__(self, ctx, api, game):
        self.ctx, self.api, self.game = ctx, api, game

    @cached_property
    def player(self):
        return self.api.sign_up()

    @cached_property
    def app(self):
        made = self.api.post("/v1/apps", {"name": "Fuzz"})
        return self.api.with_token(made["key"], made["id"])

    @cached_property
    def playing(self):
        return self._table(bots=self._seats - 1)

    @cached_property
    def waiting(self):
        return self._table(bots=0)

    @cached_property
    def finished(self):
        table = self._table(bots=self._seats - 1, orders={"autoplay": True})
        return play_out(f"/v1/tables/{table['id']}", [self.player])

    @cached_property
    def among_people(self):
        """The other player is due, and waits for a vote on a pause."""
        table, other = self._table(bots=self._seats - 2), self.api.sign_up()
        other.post("/v1/tables/join", {"code": table["code"]})
        path = f"/v1/tables/{table['id']}"
        while (seen := self.player.get(path))["decision"] and not other.get(path)["decision"]:
            play_hint(self.player, path)
        other.post(f"{path}/proposals", {"type": "pause", "seconds": 60})
        return seen

    @cached_property
    def club(self):
        return self.player.post("/v1/clubs", {"name": "Fuzz"})

    @cached_property
    def challenge(self):
        return Challenge(self.ctx, self.player, self.game)

    @cached_property
    def played_challenge(self):
        with quick_experts():
            self.challenge.play(self.player)
        return self.challenge

    def _new_member(self):
        member = self.api.sign_up()
        member.post("/v1/clubs/join", {"code": self.club["code"]})
        return member.id

    @cached_property
    def _seats(self):
        return len(self.waiting["seats"])

    def _table(self, **asked):
        return self.player.post("/v1/tables", {"game": self.game, "options": of_deals(self.game, 1), **asked})

    def client_for(self, scheme):
        return self.player if scheme == "playerToken" else self.app if scheme == "appKey" else self.api

    def named(self, parameter, operation_id, client):
        """A value for a path's parameter with which the operation can succeed."""
        match parameter, operation_id:
            case "table_id", _:
                return self._table_for(operation_id)["id"]
            case "code", _:
                return self._holder_of_a_code(operation_id)["code"]
            case "number" | "seat", _:
                return "1"
            case "seq", _:
                return str(client.post(f"/v1/tables/{self.playing['id']}/talk/voice", RECORDING)["seq"])
            case "club_id", _:
                return self.club["id"]
            case "player_id", _:
                return self._new_member()
            case "challenge_id", _:
                return self.played_challenge.id
            case "token_id", _:
                return client.post("/v1/me/tokens")["id"]
            case "app_id", _:
                return client.id
            case "key_id", _:
                return client.post("/v1/apps/me/keys")["id"]
            case "subscription_id", _:
                owner = "me" if client is self.player else "apps/me"
                return client.post(f"/v1/{owner}/subscriptions", WEBHOOK)["id"]
        raise LookupError(f"Say here what {parameter} can be.")

    def _table_for(self, operation_id):
        if operation_id in _NEED_A_FINISHED_TABLE:
            return self.finished
        if operation_id in ("cast_vote", "nudge_player"):
            return self.among_people
        return self.waiting if operation_id in _NEED_A_LOBBY else self.playing

    def _holder_of_a_code(self, operation_id):
        match operation_id:
            case "preview_club" | "join_club":
                return self.club
            case "preview_challenge" | "join_challenge":
                return self.challenge.made
            case "get_shared_replay" | "ask_expert_by_link" | "withdraw_replay":
                return self.player.post(f"/v1/tables/{self.finished['id']}/deals/1/link")
            case "read_link" | "open_link":
                message = {
                    "message_id": token_hex(8),
                    "room": None,
                    "user": {"id": token_hex(8)},
                    "text": "link",
                }
                [told] = self.app.post("/v1/chat/messages", message)["messages"]
                return re.search("#/link/(?P<code>[0-9a-f]+)", told["text"])
        return self.waiting

    def bodies_from(self, generated, operation_id):
        """A generated body, made right by steps in the fields that no generator would hit upon."""
        if operation_id in _SURE_BODIES:
            return [generated, _SURE_BODIES[operation_id]]
        if not isinstance(generated, dict):
            return [generated]
        match operation_id:
            case "post_action":
                hint = self.player.get(f"/v1/tables/{self.playing['id']}/hint")
                return [generated | {"decision": hint["decision"]}, generated | hint]
            case "join_table" | "join_club" | "join_challenge" | "read_link" | "open_link":
                return [generated | {"code": self._holder_of_a_code(operation_id)["code"]}]
            case "block_player" | "create_report":
                other = {"player": self._new_member()}
                return [generated | other, other]
            case "recover_player":
                return [generated | {"code": self.player.post("/v1/me/recovery-code")["code"]}]
            case "set_daily_challenge":
                return [generated | {"game": self.game}]
            case "create_table" | "match_table" | "create_challenge":
                named = generated | {"game": self.game}
                return [named, named | {"options": {}, "club": None}]
            case "subscribe" | "subscribe_app" if "url" in generated:
                return [generated | {"url": WEBHOOK["url"]}]
            case "ask_referee":
                asked = cases_in(self.game)[0].values[0]["request"]
                return [generated | {"game": self.game}, asked | {"moves": generated.get("moves", [])}]
        return [generated]

    def query_from(self, generated):
        return {"game": self.game} if "game" in (generated or {}) else generated

    def is_spent_by(self, operation_id, answer):
        """Whether a success has taken away something that the next request would need."""
        if operation_id == "post_action":
            return answer.json()["decision"] is None
        return operation_id in _SPEND_SOMETHING
