"""Today's document against the released one, and the comparison against each kind of change."""

import pytest

from tests.openapi.breaking import breaking_changes
from tests.openapi.documents import RELEASED, current, load

GONE = object()
TABLES = "paths /v1/tables post"
TABLE = "paths /v1/tables/{table_id} get"
EVENTS = "paths /v1/tables/{table_id}/events get"
SCHEMAS = "components schemas"
A_STRING = {"type": "string"}


def test_nothing_that_was_released_is_broken():
    assert breaking_changes(load(RELEASED), current()) == []


def test_a_default_is_held_under_either_of_its_names(released):
    changed = edited(current(), f"{SCHEMAS} NewTable properties public x-if-left-out", True)
    assert "NewTable.public has another default" in breaking_changes(released, changed)


@pytest.fixture(scope="module")
def released():
    return load(RELEASED)


def edited(holder, where, value):
    """A copy in which the key at `where` is gone, is set, or is what a function makes of it."""
    step, _, deeper = where.partition(" ")
    key, changed = int(step) if isinstance(holder, list) else step, holder.copy()
    if deeper:
        changed[key] = edited(holder[key], deeper, value)
    elif value is GONE:
        del changed[key]
    else:
        changed[key] = value(holder[key]) if callable(value) else value
    return changed


def plus(item):
    return lambda items: [*items, item]


def less(item):
    return lambda items: [each for each in items if each != item]


def query(name, required):
    return plus({"name": name, "in": "query", "required": required, "schema": A_STRING})


BREAKS = [
    ("paths /v1/health", GONE, "GET /v1/health is gone"),
    (f"{TABLES} operationId", "open_table", "POST /v1/tables has another name in generated clients"),
    (f"{TABLES} security", [{"appKey": []}], "POST /v1/tables needs other credentials"),
    ("paths /v1/games get security", [{"playerToken": []}], "GET /v1/games needs other credentials"),
    (f"{TABLES} responses 201", GONE, "POST /v1/tables 201 is gone"),
    (f"{TABLES} responses 201 content", GONE, "POST /v1/tables 201 application/json is gone"),
    (f"{TABLE} responses 200 headers", GONE, "GET /v1/tables/{table_id} 200 ETag is gone"),
    (f"{TABLES} parameters 0", GONE, "POST /v1/tables header Idempotency-Key is gone"),
    (f"{TABLES} parameters", query("why", True), "POST /v1/tables query why is now required"),
    (f"{TABLE} requestBody", {"required": True}, "GET /v1/tables/{table_id} body is now required"),
    (
        f"{EVENTS} parameters 1 schema maximum",
        99,
        "GET /v1/tables/{table_id}/events query after has a tighter maximum",
    ),
    # Answers
    (f"{SCHEMAS} TableView properties cursor", GONE, "TableView.cursor is gone"),
    (f"{SCHEMAS} WushikView properties out", GONE, "WushikView.out is gone"),
    (f"{SCHEMAS} Problem properties code", GONE, "Problem.code is gone"),
    (f"{SCHEMAS} TableView required", less("id"), "TableView.id may now be missing"),
    (f"{SCHEMAS} Invite properties status enum", less("waiting"), "Invite.status can no longer be 'waiting'"),
    (f"{SCHEMAS} Final properties scores items", A_STRING, "Final.scores[] can no longer be integer"),
    (
        f"{SCHEMAS} TableView properties id",
        {"anyOf": [A_STRING, {"type": "null"}]},
        "TableView.id may now be null",
    ),
    (f"{SCHEMAS} PlayerLeftEvent properties at format", GONE, "PlayerLeftEvent.at has another format"),
    (f"{SCHEMAS} CommonEvent oneOf 0", GONE, "EventPage.events[] can no longer be DealStartedEvent"),
    (f"{SCHEMAS} Final title", "Ending", "TableView.result can no longer be Final"),
    # Requests
    (f"{SCHEMAS} NewTable properties bots", GONE, "NewTable.bots is gone"),
    (f"{SCHEMAS} NewTable required", plus("bots"), "NewTable.bots is now required"),
    (f"{SCHEMAS} NewTable properties bots type", "string", "NewTable.bots can no longer be integer"),
    (f"{SCHEMAS} NewTable properties bots enum", [0, 3], "NewTable.bots now takes only some values"),
    (f"{SCHEMAS} NewTable properties public default", True, "NewTable.public has another default"),
    (f"{SCHEMAS} Join properties seat anyOf 1", GONE, "Join.seat can no longer be null"),
    (f"{SCHEMAS} Join properties code maxLength", 8, "Join.code has a tighter maxLength"),
    (f"{SCHEMAS} Join properties code pattern", "^[A-Z]+$", "Join.code has a tighter pattern"),
    (f"{SCHEMAS} Clock properties turn_seconds minimum", 60, "Clock.turn_seconds has a tighter minimum"),
    (f"{SCHEMAS} WushikPlay properties cards minItems", 1, "WushikPlay.cards has a tighter minItems"),
    (f"{SCHEMAS} WushikPlay additionalProperties", False, "WushikPlay has a tighter additionalProperties"),
    (
        f"{SCHEMAS} WushikOptions properties room enum",
        less("1000"),
        "WushikOptions.room can no longer be '1000'",
    ),
    (f"{SCHEMAS} GameOptions anyOf 0", GONE, "NewTable.options can no longer be WushikOptions"),
]

ADDITIONS = [
    ("paths /v1/news", {"get": {"operationId": "get_news", "responses": {}}}),
    (f"{TABLES} summary", "Other words"),
    (f"{TABLES} security", []),
    (f"{TABLES} security", plus({"appKey": []})),
    (f"{TABLES} parameters", query("why", False)),
    (f"{TABLES} responses 418", {"description": "A new refusal."}),
    (f"{SCHEMAS} TableView properties note", A_STRING),
    (f"{SCHEMAS} WushikView required", plus("hand")),
    (f"{SCHEMAS} GameView anyOf", plus({"title": "GoView", "type": "object"})),
    (f"{SCHEMAS} NewTable properties note", A_STRING),
    (f"{SCHEMAS} NewTable required", less("game")),
    (f"{SCHEMAS} WushikOptions properties room enum", plus("2000")),
    (f"{SCHEMAS} WushikOffer properties kind enum", plus("aeroplane")),
    (f"{SCHEMAS} Join properties code maxLength", 64),
    (f"{SCHEMAS} Clock properties turn_seconds minimum", GONE),
    (f"{SCHEMAS} Join properties code", lambda code: {"anyOf": [code, {"type": "null"}]}),
]


@pytest.mark.parametrize(("where", "value", "finding"), BREAKS, ids=[each[2] for each in BREAKS])
def test_a_break_is_found(released, where, value, finding):
    assert finding in breaking_changes(released, edited(released, where, value))


@pytest.mark.parametrize(("where", "value"), ADDITIONS, ids=[each[0] for each in ADDITIONS])
def test_an_addition_is_let_through(released, where, value):
    changed = edited(released, where, value)
    assert changed != released
    assert breaking_changes(released, changed) == []
