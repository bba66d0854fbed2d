"""Pydantic's JSON Schemas, adjusted where a generated client would go wrong on them."""

from typing import Any
from unicodedata import name as character_name

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from pydantic_core import core_schema

Schema = dict[str, Any]

REQUEST: JsonSchemaMode = "validation"
ANSWER: JsonSchemaMode = "serialization"

IN_FULL = "InFull"
"""Ends the name that a model with defaults has in answers, where none of its fields is left out."""


class Generator(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        """Were a game's options all optional in answers, a client would take any game's for them."""
        made = super().model_schema(schema)
        left_out = {name for name, field in schema["cls"].model_fields.items() if field.exclude_if}
        always_sent = [name for name in made["properties"] if name not in left_out]
        if self.mode == ANSWER and made.get("required", []) != always_sent:
            made["title"] += IN_FULL
            made["required"] = always_sent
        return made

    def literal_schema(self, schema: core_schema.LiteralSchema) -> Schema:
        """Generators name a constant by its letters, so the level `A+` would take the place of `A`."""
        made = super().literal_schema(schema)
        if made.get("type") == "string" and not all(map(str.isidentifier, made.get("enum", ()))):
            made["x-enum-varnames"] = [_constant_for(value) for value in made["enum"]]
        return made

    def field_title_should_be_set(self, schema: object) -> bool:
        """A title that repeats the field's name says nothing."""
        return False


def _constant_for(value: str) -> str:
    words = "".join(each if each.isalnum() else f" {character_name(each)} " for each in value).split()
    return "_".join(words if value[:1].isalpha() else ["value", *words]).upper()
