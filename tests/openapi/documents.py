"""Today's document, its two checked-in copies, and stricter forms of it for checking answers."""

import json

from paizhuo.games import GAME_IDS
from paizhuo_api.api.openapi.components import name_in, parts, pascal_case
from paizhuo_api.api.openapi.document import document_json
from paizhuo_api.api.routes.catalogue import ROUTES
from tests.support.template import ROOT

CHECKED_IN = ROOT / "docs" / "openapi.json"
RELEASED = ROOT / "tests" / "openapi" / "released.json"


def current():
    """A copy of its own for each caller."""
    return json.loads(document_json(tuple(ROUTES)))


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def resolved(document, part):
    while "$ref" in part:
        _, _, kind, name = part["$ref"].split("/")
        part = document["components"][kind][name]
    return part


def alternatives(document, schema):
    """What a value may be, with unions within unions laid flat."""
    schema = resolved(document, schema)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return [each for member in members for each in alternatives(document, member)]
    return [schema]


def closed(game=None):
    """The document less all that it leaves open for later releases, and with `game` less the other games."""
    document = current()
    dropped = ("Other", *(pascal_case(other) for other in GAME_IDS if game not in (None, other)))
    for name, schema in document["components"]["schemas"].items():
        if name.startswith(("Game", "Table")) and "anyOf" in schema:
            schema["anyOf"] = [each for each in schema["anyOf"] if not name_in(each).startswith(dropped)]
    for schema in parts(document["components"]["schemas"]):
        if schema.get("type") == "object":
            schema.setdefault("additionalProperties", False)
    return document
