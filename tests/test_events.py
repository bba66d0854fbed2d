"""Each request in events/http/ goes through the real handler. tests/notify has the other events."""

import json
import re

import pytest

from paizhuo_api.api.handler import handler
from paizhuo_api.api.routes.catalogue import ROUTES
from paizhuo_api.local.gateway import Invocation
from paizhuo_api.settings import Settings
from tests.challenges.kit import work
from tests.notify.fixtures import store  # noqa: F401
from tests.stack.samples import CHAT_VARIABLES, OPERATOR_KEY, SAMPLES, filled_in
from tests.support.experts import quick_experts

ROUTES_BY_NAME = {route.function.__name__: route for route in ROUTES}


@pytest.fixture
def settings():
    return Settings(operator_key=OPERATOR_KEY, rate_limits=False)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_succeeds(api, ctx, clock, name, monkeypatch):
    for variable, value in CHAT_VARIABLES.items():
        monkeypatch.setenv(variable, value)
    with quick_experts():
        answer = handler(filled_in(name, api, lambda: work(ctx), clock.advance), Invocation())
    expected = 204 if name == "preflight" else ROUTES_BY_NAME[name].status
    assert answer["statusCode"] == expected, answer["body"]
    json.dumps(answer)  # Lambda can return nothing else.


@pytest.mark.parametrize("name", ROUTES_BY_NAME)
def test_a_route_has_a_sample_as_api_gateway_would_send_it(name):
    assert name in SAMPLES, f"Add events/http/{name}.json"
    route, event = ROUTES_BY_NAME[name], json.loads(SAMPLES[name].read_bytes())
    request = event["requestContext"]["http"]
    assert (event["version"], request["method"], request["path"]) == ("2.0", route.method, event["rawPath"])
    assert re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route.path), event["rawPath"])
    assert all(header.islower() for header in event["headers"])
