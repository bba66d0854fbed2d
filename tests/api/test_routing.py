import json

from paizhuo.reading import Input, read
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Route
from paizhuo_api.local.gateway import http_event


def test_a_model_can_be_sent_before_anything_has_built_it(ctx):
    """As on a cold start, when orders have only ever been read as part of a table."""

    class Inner(Input):
        on: bool = True

    class Outer(Input):
        inner: Inner

    route = Route("GET", "/", lambda call: read(Outer, {"inner": {}}).inner, "test", needs_token=False)
    response = route.respond(Call(ctx, http_event("GET", "/", [], b"")), {})
    assert json.loads(response.body) == {"on": True}


def test_every_option_is_explained_to_players_in_both_languages(api):
    options = [
        each for game in api.get("/v1/games")["games"] for each in game["options"]["properties"].values()
    ]
    assert options
    for option in options:
        assert not option["x-title-zh"].isascii() and not option["x-description-zh"].isascii()
        assert option["description"] and "_" not in option["description"] + option["x-description-zh"]
