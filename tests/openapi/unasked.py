"""Holds what the server sends unasked against the checked-in document. The kits that receive it call this."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from tests.support.template import ROOT


@cache
def _validator(name):
    """It allows no field that the document does not name."""
    components = json.loads((ROOT / "docs/openapi.json").read_bytes())["components"]
    schema = components["schemas"][name] | {"additionalProperties": False, "components": components}
    return Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)


def valid(name, value):
    _validator(name).validate(json.loads(json.dumps(value)))
    return value
