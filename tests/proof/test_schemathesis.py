"""schemathesis against a server on loopback: no 500, and no answer that the document does not describe.

The document is the closed one, so that no answer can pass as that of a game which is yet to come.
"""

import secrets
import socket
from collections import Counter
from itertools import cycle
from random import Random

import hypothesis
import pytest
import requests
import schemathesis
from schemathesis import checks

from paizhuo.games import GAME_IDS
from paizhuo_api.telemetry import logger
from tests.notify.fixtures import store  # noqa: F401
from tests.openapi.documents import closed
from tests.proof.world import World
from tests.support.processes import served_here

CONFIG = {
    "seed": 1,
    "cache": {"enabled": False},
    "generation": {
        "max-examples": 20,
        "no-shrink": True,
        "database": "none",
        "with-security-parameters": False,
    },
    # The document says nothing of other methods; tests/api has the 405.
    "phases": {"coverage": {"unexpected-methods": []}},
    # Listing the edges of every game's options, position and actions at once would double the whole run.
    "operations": [
        {
            "include-operation-id": "ask_referee",
            "phases": {"coverage": {"enabled": False}},
            "generation": {"max-examples": 100},
        }
    ],
}
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]

schema = schemathesis.openapi.from_dict(closed(), config=schemathesis.Config.from_dict(CONFIG))


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Generated URLs may name anybody. The server runs no deliveries; this would stop one even so."""
    refused, resolve, connect = [], socket.getaddrinfo, socket.socket.connect

    def allow(host):
        if host != "127.0.0.1":
            refused.append(host)
            raise OSError("Only loopback may be reached.")

    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *a, **k: allow(host) or resolve(host, *a, **k))
    monkeypatch.setattr(socket.socket, "connect", lambda self, to: allow(to[0]) or connect(self, to))
    yield
    assert refused == []


@pytest.fixture(scope="module")
def url():
    with served_here() as server:
        yield server.url


def _first_scheme(operation):
    """None where a stranger may call."""
    ways = operation["security"] or [{}]
    return next(iter(ways[0]), None)


class Sender:
    """Sends each case as it was generated, and again with real ids, in each game by turns."""

    def __init__(self, ctx, api, session, url):
        self.ctx, self.api, self.session, self.url = ctx, api, session, url
        self.games, self.worlds = cycle(GAME_IDS), {game: World(ctx, api, game) for game in GAME_IDS}
        self.statuses = Counter()

    def send(self, case):
        definition = case.operation.definition.raw
        name, scheme = definition["operationId"], _first_scheme(definition)
        for attempt in (self._send_as_generated, self._send_with_real_ids):
            world = self.worlds[next(self.games)]
            answer = attempt(case, world, name, scheme)
            is_full = answer.status_code in (409, 429)
            if is_full or (answer.status_code < 300 and world.is_spent_by(name, answer)):
                self.worlds[world.game] = World(self.ctx, self.api, world.game)

    def _send_as_generated(self, case, world, name, scheme):
        acts_for_user = scheme == "playerToken" and case.headers.get("Paizhuo-User")
        return self._checked(case, world.app if acts_for_user else world.client_for(scheme))

    def _send_with_real_ids(self, case, world, name, scheme):
        client = world.client_for(scheme)
        path = {each.name: world.named(each.name, name, client) for each in case.operation.path_parameters}
        headers = {key: value for key, value in case.headers.items() if key != "Paizhuo-User"}
        for body in world.bodies_from(case.body, name):
            real = case.operation.Case(
                path_parameters=path,
                headers=headers,
                query=world.query_from(case.query),
                body=body,
                media_type=case.media_type,
            )
            answer = self._checked(real, client)
            if answer.status_code < 300:
                break
        return answer

    def _checked(self, case, client):
        answer = case.call_and_validate(self.url, self.session, client.headers, checks=CHECKS)
        self.statuses[answer.status_code] += 1
        return answer


@pytest.fixture
def sender(ctx, api, url, monkeypatch, caplog):
    caplog.set_level("WARNING", logger.name)  # Only faults, so that a failure's output can be read.
    monkeypatch.setenv("POWERTOOLS_METRICS_DISABLED", "true")
    monkeypatch.setattr(secrets, "token_bytes", Random(CONFIG["seed"]).randbytes)
    with requests.Session() as session:
        session.trust_env = False
        sender = Sender(ctx, api, session, url)
        yield sender
    print(dict(sender.statuses))
    assert min(sender.statuses) < 300, f"No request succeeded, so little was tested: {sender.statuses}"


@schema.parametrize()
@hypothesis.settings(suppress_health_check=list(hypothesis.HealthCheck))
def test_every_answer_is_as_documented(case, sender):
    sender.send(case)
