import gzip
import json
import re
import subprocess
import sys
from collections import OrderedDict
from itertools import combinations

import pytest
from jsonschema import Draft202012Validator, ValidationError
from openapi_spec_validator import OpenAPIV31SpecValidator
from typing_extensions import TypedDict

from paizhuo.games import GAME_IDS
from paizhuo_api.api.openapi.components import Components, name_in, parts, pascal_case, ref
from paizhuo_api.api.openapi.generator import ANSWER
from paizhuo_api.api.openapi.narrowing import DEFAULT
from paizhuo_api.api.openapi.operations import operation_for
from paizhuo_api.api.routes.catalogue import ROUTES
from paizhuo_api.api.routes.history import After
from paizhuo_api.api.routes.players import NewPlayer, SignedUp
from paizhuo_api.api.routing import Route
from tests.openapi.documents import CHECKED_IN, alternatives, current, load, operations, resolved
from tests.openapi.unasked import valid
from tests.support.client import seated

OPEN_PLACES = (
    "GameOptionsInFull",
    "GameAction",
    "GameView",
    "GameEvent",
    "GameResult",
    "GameStanding",
    "TableDecision",
    "TableEvent",
)


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture(scope="module")
def document():
    return current()


def choices(document, name):
    return alternatives(document, document["components"]["schemas"][name])


def test_it_is_valid_openapi_3_1(document):
    OpenAPIV31SpecValidator(document).validate()


def test_the_checked_in_copy_is_current(document):
    is_current = load(CHECKED_IN) == document
    assert is_current, "docs/openapi.json is stale. Run: .venv/bin/python -m tests.openapi.rewrite"


def test_it_is_served_to_anyone_and_can_be_cached(api, document):
    reply = api.request("GET", "/openapi.json")
    assert json.loads(reply.body) == document
    assert api.request("GET", "/openapi.json", headers={"If-None-Match": reply.headers["ETag"]}).status == 304
    packed = api.request("GET", "/openapi.json", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == reply.body


def test_the_browser_is_served_with_all_its_files(api):
    page = api.request("GET", "/docs")
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    served = {
        target: api.request("GET", f"/{target}")
        for target in re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.body.decode())
    }
    assert {(reply.status, reply.headers["Content-Type"].partition(";")[0]) for reply in served.values()} == {
        (200, "text/css"),
        (200, "text/javascript"),
        (200, "application/json"),
    }


@pytest.mark.parametrize(
    ("path", "headers", "most"),
    [
        ("/docs/swagger-ui.js", {"Accept-Encoding": "gzip"}, 10),
        ("/docs/swagger-ui.css", {}, 30),
        ("/openapi.json", {}, 30),
    ],
)
def test_a_large_file_is_sent_only_so_often_an_hour(api, configure, clock, monkeypatch, path, headers, most):
    monkeypatch.setattr("paizhuo_api.api.openapi.browser.script", lambda: "quick to compress")
    monkeypatch.setattr("paizhuo_api.service.limits.read_limits._full_at", OrderedDict())
    configure(rate_limits=True)
    replies = [api.request("GET", path, None, headers) for _ in range(most + 1)]
    assert [reply.status for reply in replies] == [200] * most + [429]
    assert api.request("GET", path, None, {"If-None-Match": replies[0].headers["ETag"]}).status == 304
    assert api.request("GET", "/openapi.json", None, {"Accept-Encoding": "gzip"}).status == 200
    clock.advance(int(replies[-1].headers["Retry-After"]))
    assert api.request("GET", path, None, headers).status == 200


def test_a_cold_start_does_not_pay_for_it():
    code = "import sys, paizhuo_api.api.routes.catalogue; sys.exit('paizhuo_api.api.openapi' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0


def test_every_route_is_described_and_has_a_name_of_its_own(document):
    described = operations(document)
    assert set(described) == {f"{route.method} {route.path}" for route in ROUTES if route.in_openapi}
    assert len({operation["operationId"] for operation in described.values()}) == len(described)
    assert [route for route, operation in described.items() if "summary" not in operation] == []


def ping(call) -> None:
    """Say hello. Nothing comes back."""


def rename(call, thing_id: str, body: NewPlayer, query: After) -> SignedUp:
    """Rename a thing."""


def operation_of(function, path="/things", **traits):
    route = Route("POST", path, function, "things", **{"needs_token": False, **traits})
    return operation_for(route, Components())


@pytest.mark.parametrize(
    ("traits", "security", "headers", "statuses"),
    [
        ({}, [], "", "200"),
        ({"status": 204, "refusals": (409,)}, [], "", "204 409"),
        ({"needs_token": True}, [{"playerToken": []}], "Paizhuo-User", "200 401 403 422"),
        ({"needs_app": True}, [{"appKey": []}], "", "200 401 403"),
        ({"needs_app": True, "operator_key": True}, [{"appKey": []}, {"operatorKey": []}], "", "200 401 403"),
        ({"operator_key": True}, [{}, {"operatorKey": []}], "", "200"),
        ({"idempotency_key": True}, [], "Idempotency-Key", "200 422"),
        ({"etag": True}, [], "If-None-Match", "200 304"),
    ],
)
def test_an_operation_follows_from_its_routes_traits(document, traits, security, headers, statuses):
    operation = operation_of(ping, **traits)
    taken = [resolved(document, each)["name"] for each in operation["parameters"]]
    assert (operation["summary"], operation["description"]) == ("Say hello", "Nothing comes back.")
    assert operation["security"] == security
    assert taken == [*headers.split(), "Accept-Language"]
    assert list(operation["responses"]) == [*statuses.split(), "429", "500", "503"]


def test_an_operation_follows_from_its_functions_signature():
    operation = operation_of(rename, "/things/{thing_id}")
    thing, after, _ = operation["parameters"]
    assert (thing["name"], thing["in"], thing["required"]) == ("thing_id", "path", True)
    assert (after["name"], after["in"], after["required"]) == ("after", "query", False)
    assert operation["requestBody"]["content"]["application/json"]["schema"] == ref("NewPlayer")
    assert operation["responses"]["200"]["content"]["application/json"]["schema"] == ref("SignedUp")
    assert list(operation["responses"]) == ["200", "404", "413", "422", "429", "500", "503"]


def test_a_patch_has_no_defaults_for_a_client_to_send(document):
    patches = [each for route, each in operations(document).items() if route.startswith("PATCH")]
    assert patches
    for patch in patches:
        body = resolved(document, patch["requestBody"]["content"]["application/json"]["schema"])
        assert [name for name, field in body["properties"].items() if DEFAULT in field] == []


def test_a_field_that_may_be_left_out_has_no_default_to_make_it_required_in_typescript(document):
    schemas = document["components"]["schemas"]
    assert [
        (schema.get("title"), name)
        for schema in parts(schemas)
        for name, field in schema.get("properties", {}).items()
        if "default" in field and name not in schema.get("required", ())
    ] == []
    assert schemas["NewTable"]["properties"]["hints"][DEFAULT] is True


def test_every_answer_with_a_game_and_its_forms_has_a_case_for_each_game(document):
    components = Components()
    components.schemas = document["components"]["schemas"]
    answered = components.used_by([operation["responses"] for operation in operations(document).values()])
    tied = [each for each in answered.values() if {"game", "options"} <= set(each.get("required", ()))]
    assert {"TableView", "Played", "Record", "InvitePreview"} < {each["title"] for each in tied}
    for schema in tied:
        *cases, later = schema["allOf"][0]["anyOf"]
        assert [(each["properties"]["game"]["const"], each["properties"]["options"]) for each in cases] == [
            (game, {"anyOf": [ref(f"{pascal_case(game)}OptionsInFull")]}) for game in GAME_IDS
        ]
        assert later["allOf"] == [ref("OtherGame")]


def test_a_table_is_held_to_its_game_but_may_have_what_a_later_release_adds(api, document):
    path, [player] = seated(api, 1, "shengji", bots=3)
    table = player.get(path)
    is_valid = Draft202012Validator(document | ref("TableView")).is_valid
    assert is_valid(table)
    assert not is_valid(table | {"game": "wushik"})
    assert is_valid(table | {"decision": {"id": "1", "kind": "bid", "deadline": None}})
    assert is_valid(table | {"game": "go", "options": {"komi": 7}, "state": {"stones": []}})


def test_every_open_tag_is_marked_as_unknown(document):
    schemas = document["components"]["schemas"]
    marked = {name_in(each["oneOf"][0]) for each in schemas["UnknownTags"]["anyOf"]}
    assert marked == {name for name in schemas if name.startswith("Other") and schemas[name]["properties"]}
    assert {"OtherGame", "OtherTableEvent", "OtherNotice", "OtherSignal"} < marked


@pytest.mark.parametrize("wrong", [{"type": "bored"}, {"mood": "calm"}, {"cursor": None}])
def test_a_notice_that_the_document_does_not_describe_is_caught(wrong):
    notice = valid("Notice", {"id": "1", "type": "test", "table": None, "game": None, "cursor": 0})
    with pytest.raises(ValidationError):
        valid("Notice", notice | wrong)


def test_no_answer_forbids_a_field_that_is_added_later(document):
    components = Components()
    components.schemas = document["components"]["schemas"]
    answered = components.used_by([operation["responses"] for operation in operations(document).values()])
    assert {"TableView", "Answer", "WushikPlay", "OrdersInFull"} < set(answered)
    assert [each["title"] for each in parts(answered) if each.get("additionalProperties") is False] == []


@pytest.mark.parametrize("place", OPEN_PLACES)
def test_a_place_has_every_game_and_then_room_for_more(document, place):
    *known, other = (each["title"] for each in choices(document, place))
    assert other == f"Other{place}"
    assert [game for game in GAME_IDS if not any(name.startswith(pascal_case(game)) for name in known)] == []


def could_be_read_as(value, reader):
    """Whether a client that looks only at tags and required fields could take a `value` for a `reader`."""
    for name in reader["required"]:
        if name not in value["properties"]:
            return False
        wanted, given = (tags(each["properties"][name]) for each in (reader, value))
        if wanted and given and not wanted & given:
            return False
    return True


def tags(field):
    return {field["const"]} if "const" in field else set(field.get("enum", ()))


@pytest.mark.parametrize("place", OPEN_PLACES)
def test_no_alternative_can_be_taken_for_an_earlier_one(document, place):
    """Unless it has the very same fields, as the games' `pass` have, so that nothing is lost."""
    assert [
        (later["title"], earlier["title"])
        for earlier, later in combinations(choices(document, place)[:-1], 2)
        if could_be_read_as(later, earlier)
        and not (place == "GameAction" and set(later["properties"]) == set(earlier["properties"]))
    ] == []


def test_two_types_of_one_name_are_refused():
    components = Components()
    components.describe(TypedDict("Meld", {"tile": str}), ANSWER)
    with pytest.raises(TypeError, match="Meld"):
        components.describe(TypedDict("Meld", {"cards": list[str]}), ANSWER)


def test_two_games_may_each_have_a_type_of_one_name():
    components = Components()
    components.describe(TypedDict("Meld", {"tile": str}), ANSWER, "Sichuan")
    components.describe(TypedDict("Meld", {"cards": list[str]}), ANSWER, "Rummy")
    assert list(components.schemas) == ["SichuanMeld", "RummyMeld"]
