"""Last touches to the schemas, from which a TypeScript generator makes types that can be sent and narrowed.

None changes what is valid today or a class's name, so clients in other languages come out as before.
"""

import json

from paizhuo.games import GAME_IDS
from paizhuo_api.api.openapi.components import Components, name_in, pascal_case, ref
from paizhuo_api.api.openapi.game_forms import LATER, tagged
from paizhuo_api.api.openapi.generator import Schema

DEFAULT = "x-if-left-out"
UNKNOWN_TAG = "(unknown)"

_BY_GAME = {"description": "Which of these it is follows from `game`."}
_TAGS = ("game", "kind", "type")
_GAMES = {game_id: pascal_case(game_id) for game_id in GAME_IDS}


def keep_optional(schema: Schema) -> None:
    """openapi-typescript makes a field that has a `default` required, even in a request."""
    for name, field in schema.get("properties", {}).items():
        if "default" in field and name not in schema.get("required", ()):
            default = field.pop("default")
            if default is not None:
                sentence = f"Left out, it is `{json.dumps(default, ensure_ascii=False)}`."
                field["description"] = f"{field.get('description', '')} {sentence}".strip()
                field[DEFAULT] = default
                field.setdefault("examples", [default])


def tie_to_game(components: Components, schema: Schema) -> None:
    """An answer that names its game holds that game's forms. It stays one class, with this as a condition."""
    if "game" not in schema.get("required", ()):
        return
    by_game = {game_id: _fields_for(components, schema, name) for game_id, name in _GAMES.items()}
    tied = {name: schema["properties"][name] for fields in by_game.values() for name in fields}
    if not tied:
        return

    def case(fields: Schema) -> Schema:
        return {"properties": fields, "required": [name for name in fields if name in schema["required"]]}

    later: Schema = tagged("game") | {"description": LATER}
    later["properties"]["game"]["not"] = {"enum": list(GAME_IDS)}
    cases = [case({"game": {"const": game_id}} | fields) for game_id, fields in by_game.items()]
    schema["allOf"] = [{"anyOf": [*cases, case(tied) | {"allOf": [components.add("OtherGame", later)]}]}]
    # openapi-typescript leaves a union with an empty `allOf` to the cases. It would otherwise intersect each
    # game's view with every other's.
    for name, field in tied.items():
        if "items" not in field:
            schema["properties"][name] = {"anyOf": field.get("anyOf", [field]), "allOf": [_BY_GAME]}


def unknown_tags(components: Components) -> Schema:
    """A tag that may be any string defeats narrowing. A discriminator gives it a value that matches nothing.

    No route refers to this schema, so no client takes the value for a real one.
    """
    marks = [
        {"oneOf": [other], "discriminator": {"propertyName": tag, "mapping": {UNKNOWN_TAG: other["$ref"]}}}
        for other in map(ref, filter(_is_other, components.schemas))
        for tag in _TAGS
        if tag in components.resolve(other)["properties"]
    ]
    description = f"Never sent. In generated types, `{UNKNOWN_TAG}` stands for any tag of a later release."
    return components.add("UnknownTags", {"description": description, "anyOf": marks})


def _for_game(components: Components, schema: Schema, game: str) -> Schema | None:
    """What more can be said of a value once its game is known, if anything."""
    schema = components.resolve(schema)
    members = schema.get("anyOf", [])
    names = [name_in(each) if "$ref" in each else "" for each in members]
    if any(name.startswith(game) for name in names):
        return {"anyOf": [each for each in members if _may_be_in(components, each, game)]}
    if members:
        narrowed = [_for_game(components, each, game) or each for each in members]
        return {"anyOf": narrowed} if narrowed != members else None
    if "items" in schema:
        items = _for_game(components, schema["items"], game)
        return items and {"type": "array", "items": items}
    fields = schema.get("properties", {})
    own = {} if "game" in fields else _fields_for(components, schema, game)
    return {"properties": fields | own, "required": schema.get("required", [])} if own else None


def _fields_for(components: Components, schema: Schema, game: str) -> Schema:
    fields = {name: _for_game(components, each, game) for name, each in schema.get("properties", {}).items()}
    return {name: each for name, each in fields.items() if each}


def _may_be_in(components: Components, member: Schema, game: str) -> bool:
    """A known game may gain decisions, events and actions, but its view and the like stay what they are."""
    name = name_in(member)
    if _is_other(name):
        return bool(components.resolve(member)["properties"])
    return name.startswith(game) or not name.startswith(tuple(_GAMES.values()))


def _is_other(name: str) -> bool:
    return name.startswith("Other")
