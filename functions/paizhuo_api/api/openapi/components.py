"""The document's named schemas. A name is part of every generated client, so it depends on its type alone."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from paizhuo.placeholders import GAME_FORM
from paizhuo_api.api.openapi.generator import ANSWER, IN_FULL, Generator, Schema

_ADDRESS = "#/components/schemas/"


class Components:
    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}

    def describe(self, form: Any, mode: JsonSchemaMode, prefix: str = "") -> Schema:
        """A type's schema. The classes in it become components, whose names begin with `prefix`."""
        described, definitions = TypeAdapter.json_schemas(
            [(None, mode, TypeAdapter(form))], ref_template="{model}", schema_generator=Generator
        )
        schema, classes = described[None, mode], definitions.get("$defs", {})
        names = {key: prefix + each["title"].removeprefix(prefix) for key, each in classes.items()}
        for part in list(parts([schema, *classes.values()])):
            _adapt(part, names, mode)
        for key, each in classes.items():
            self.add(names[key], each)
        return schema

    def add(self, name: str, schema: Schema) -> Schema:
        """A type that is both received and sent, as a hint is, has one schema: the open one of answers."""
        schema = schema | {"title": name}
        known = self.schemas.setdefault(name, schema)
        if _opened(known) != _opened(schema):
            raise TypeError(f"Two different schemas are called {name}. Rename one of their types.")
        if known != schema:
            self.schemas[name] = _opened(schema)
        return ref(name)

    def resolve(self, schema: Schema) -> Schema:
        return self.schemas[name_in(schema)] if "$ref" in schema else schema

    def used_by(self, root: object) -> dict[str, Schema]:
        used: dict[str, Schema] = {}
        unread = [root]
        while unread:
            for part in parts(unread.pop()):
                if part.get("$ref", "").startswith(_ADDRESS) and name_in(part) not in used:
                    used[name_in(part)] = self.resolve(part)
                    unread.append(self.resolve(part))
        return dict(sorted(used.items()))


def ref(name: str) -> Schema:
    return {"$ref": _ADDRESS + name}


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix(_ADDRESS)


def pascal_case(snake_case: str) -> str:
    return snake_case.title().replace("_", "")


def place_name(place: str, mode: JsonSchemaMode) -> str:
    """The component for a place that the games fill (paizhuo.forms), such as GameView or TableEvent."""
    name = pascal_case(place if place.startswith("table_") else f"game_{place}")
    return name + IN_FULL if (place, mode) == ("options", ANSWER) else name


def parts(value: object) -> Iterator[Schema]:
    """Every JSON object within a value."""
    inner: Iterable[object] = value if isinstance(value, list) else ()
    if isinstance(value, dict):
        yield value
        inner = value.values()
    for each in inner:
        yield from parts(each)


def _adapt(part: Schema, names: dict[str, str], mode: JsonSchemaMode) -> None:
    if "$ref" in part:
        part |= ref(names[part["$ref"]])
    if "mapping" in part and "propertyName" in part:
        part["mapping"] = {tag: _ADDRESS + names[key] for tag, key in part["mapping"].items()}
    if place := part.pop(GAME_FORM, None):
        del part["type"], part["additionalProperties"]
        part |= ref(place_name(place, mode))
    if "$ref" in part:
        part.pop("default", None)  # Generators refuse a default that is an object.
    if mode == ANSWER and part.get("additionalProperties") is False:
        del part["additionalProperties"]


def _opened(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if (key, value) != ("additionalProperties", False)}
