"""Requests on their way to the real routes: delayed, sent twice or answered unheard. All are noted."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from pydantic_core import from_json

from paizhuo_api.api.call import Call
from paizhuo_api.api.problems import problem_response
from paizhuo_api.api.routes.catalogue import ROUTES
from paizhuo_api.local.gateway import http_event
from tests.simulation.cloud.faults import FaultyClient, Killed

LAMBDA_SECONDS = 28
REPEATED = 0.08
DELAYED = 0.02
REPLY_LOST = 0.03
MOST_TRIES = 200

_ROUTES = {f"{route.method} {route.path}": route for route in ROUTES}


@dataclass(slots=True, eq=False)
class Request:
    """`route` is as the OpenAPI document has it, such as "GET /v1/tables/{table_id}"."""

    route: str
    path: dict
    query: dict
    headers: dict
    body: Any
    player_id: str | None
    """Or the id of an app, when it acts for no user."""


@dataclass(slots=True)
class Exchange:
    """One copy of a request, and what the service answered, whether or not the client heard it."""

    request: Request
    began: float
    ended: float
    lost_a_reply: bool
    status: int | None = None
    """None if the Lambda died first."""
    headers: dict | None = None
    text: str | None = None

    @property
    def answer(self):
        return from_json(self.text) if self.text else None

    @property
    def succeeded(self):
        return self.status in (200, 201, 202, 204, 304)

    @property
    def in_doubt(self):
        return self.status in (None, 503)


def insist(world, request):
    """Sends a request until it is answered, as a client is told to."""
    for _ in range(MOST_TRIES):
        exchange = _send(world, request)
        if not exchange.in_doubt and not world.strikes("reply lost on its way to the client", REPLY_LOST):
            break
        world.sleep(world.rng.uniform(0, 3))
    return exchange


def invoke(world, request):
    """Enters beneath Powertools' resolver, which cannot hold two requests at once."""
    route, began = _ROUTES[request.route], world.now
    target = f"{route.path.format(**request.path)}?{urlencode(request.query)}"
    body = request.body if isinstance(request.body, bytes) else _as_json(request.body)
    client = FaultyClient(world, LAMBDA_SECONDS, request)
    call = Call(world.context(client), http_event(route.method, target, request.headers.items(), body))
    try:
        response = route.respond(call, dict(request.path))
    except Exception as error:
        response = problem_response(error, call.lang)
    except Killed:
        response = None
    told = (response.status_code, dict(response.headers), response.body) if response else ()
    world.exchanges.append(Exchange(request, began, world.now, client.lost_a_reply, *told))
    return world.exchanges[-1]


def _as_json(body):
    return b"" if body is None else json.dumps(body).encode()


def _send(world, request):
    if request.route.startswith(("POST", "PATCH", "DELETE")) and world.strikes("request repeated", REPEATED):
        world.scheduler.start(_repeat, world, request)
    if world.strikes("request delayed", DELAYED):
        world.sleep(world.rng.uniform(0, 10))
    return invoke(world, request)


def _repeat(world, request):
    """The copy races the request itself, or comes after later ones."""
    world.sleep(world.rng.uniform(0, world.rng.choice((0.02, 2, 60))))
    invoke(world, request)
