"""Calls the API as an app would: through the real Lambda handler, or over HTTP."""

import http.client
import json
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from paizhuo_api.api.handler import handler
from paizhuo_api.local.gateway import Invocation, Reply, http_event, reply_from


def through_handler(method, target, headers, body):
    return reply_from(handler(http_event(method, target, headers.items(), body), Invocation()))


def over_http(url, source=None):
    """`source` is the loopback address to connect from."""

    def send(method, target, headers, body):
        connection = http.client.HTTPConnection(
            urlsplit(url).netloc, timeout=30, source_address=source and (source, 0)
        )
        try:
            connection.request(method, target, body, headers)
            response = connection.getresponse()
            return Reply(response.status, dict(response.getheaders()), response.read())
        finally:
            connection.close()

    return send


@dataclass
class Client:
    """`get`, `post`, `patch` and `delete` give the JSON of a success; `refusal` gives a status and code."""

    send: object = through_handler
    headers: dict = field(default_factory=dict)
    id: str | None = None

    def request(self, method, target, body=None, headers=None):
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.send(method, target, self.headers | (headers or {}), data)

    def json(self, method, target, body=None, headers=None):
        reply = self.request(method, target, body, headers)
        assert reply.status < 300, (reply.status, reply.body.decode())
        return json.loads(reply.body) if reply.body else None

    def get(self, target, headers=None):
        return self.json("GET", target, None, headers)

    def post(self, target, body=None, headers=None):
        return self.json("POST", target, body, headers)

    def patch(self, target, body):
        return self.json("PATCH", target, body)

    def delete(self, target):
        return self.json("DELETE", target)

    def problem(self, method, target, body=None, headers=None):
        reply = self.request(method, target, body, headers)
        assert reply.headers.get("Content-Type") == "application/problem+json", reply
        problem = json.loads(reply.body)
        assert problem["status"] == reply.status
        return problem

    def refusal(self, method, target, body=None, headers=None):
        problem = self.problem(method, target, body, headers)
        return problem["status"], problem["code"]

    def with_token(self, token, player_id=None):
        return Client(self.send, {"Authorization": f"Bearer {token}"}, player_id)

    def sign_up(self, name="Mei"):
        player = self.post("/v1/players", {"name": name})
        return self.with_token(player["token"], player["id"])


def seated(api, people, game="wushik", bots=0, **table):
    """The path of a new table, and its players in seat order."""
    players = [api.sign_up(f"Player {seat}") for seat in range(people)]
    made = players[0].post("/v1/tables", {"game": game, "bots": bots, **table})
    for player in players[1:]:
        player.post("/v1/tables/join", {"code": made["code"]})
    return f"/v1/tables/{made['id']}", players


def play_hint(player, path):
    return player.post(f"{path}/actions", player.get(f"{path}/hint"))


def next_to_act(path, players):
    return next((player for player in players if player.get(path)["decision"]), None)


def play_out(path, players, until=lambda table: False):
    """Everyone plays hints until the table ends, or until `until` holds of it after a move."""
    table = players[0].get(path)
    while table["status"] == "playing":
        for player in players:
            while (hint := player.request("GET", f"{path}/hint")).status == 200:
                table = player.post(f"{path}/actions", hint.body)
                if until(table):
                    return table
        table = players[0].get(path)
    return table
