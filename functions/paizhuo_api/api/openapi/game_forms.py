"""The components for the places that each game fills in its own way.

Each is any of the games' own schemas and then, in answers, an open one for whatever a later release adds.
A generated client takes the first alternative whose tag and required fields fit.
"""

from paizhuo.games import GAME_IDS, load_game
from paizhuo.running_deal import LEAVE
from paizhuo.table.events import EventHead, OwnEvent
from paizhuo.table.record import RecordedMove
from paizhuo.table.views import DecisionHead
from paizhuo_api.api.openapi.components import Components, name_in, pascal_case, place_name, ref
from paizhuo_api.api.openapi.generator import ANSWER, REQUEST, Schema

LATER = "One that a later release has added."

_SENT_ONLY = {
    "options": "The options of the game that `game` names. Any may be left out.",
    "position": "A position in the game that `game` names.",
}
_ANSWERED = {
    "options": "Every option of the game that `game` names.",
    "view": "All that the viewer may know of the deal.",
    "result": "How a deal came out.",
    "working": "Why a deal came out as it did: what would otherwise take the rules to tell from its result.",
    "standing": "What a deal starts from, such as totals, levels and the dealer.",
}
_ACTION = "An action of the table's game. Actions that are spelt alike in two games can stand for each other."


def add_game_forms(components: Components) -> None:
    for place, description in _SENT_ONLY.items():
        forms = _by_game(components, place, answered=False).values()
        components.add(place_name(place, REQUEST), {"description": description, "anyOf": list(forms)})
    for place, description in _ANSWERED.items():
        _add_open(components, place, description, list(_by_game(components, place).values()))
    _add_actions(components)
    _add_decisions(components)
    _add_events(components)


def allow_leaving(components: Components) -> None:
    """A record's moves are the game's actions, and one more that nobody can send."""
    tag = {"type": {"type": "string", "const": LEAVE["type"]}}
    leaving = components.add("Leaving", _object(tag) | {"description": "The seat's player left the table."})
    action = components.schemas[RecordedMove.__name__]["properties"]["action"]
    components.schemas[RecordedMove.__name__]["properties"]["action"] = {"anyOf": [leaving, action]}


def _add_actions(components: Components) -> None:
    unions = [
        _union(components, f"{game}Action", "type", _members(form))
        for game, form in _by_game(components, "action").items()
    ]
    _add_open(components, "action", _ACTION, unions, tagged("type"))


def _add_decisions(components: Components) -> None:
    head = components.resolve(components.describe(DecisionHead, ANSWER))
    unions = []
    for game, form in _by_game(components, "decision").items():
        for member in _members(form):  # A decision is never sent without its head, so it keeps its name.
            components.schemas[name_in(member)] = _headed(head, components.resolve(member))
        unions.append(_union(components, f"{game}Decision", "kind", _members(form)))
    _add_open(components, "table_decision", head["description"], unions, head)


def _add_events(components: Components) -> None:
    by_game = _by_game(components, "event")
    bare = [_union(components, f"{game}BareEvent", "type", _members(form)) for game, form in by_game.items()]
    tag = tagged("type")
    _add_open(components, "event", "A game's event without a table, as the referee gives it.", bare, tag)

    head = components.resolve(components.describe(EventHead, ANSWER))
    unions = []
    for owner, form in {"Common": components.describe(OwnEvent, ANSWER), **by_game}.items():
        members = [
            components.add(f"{name_in(member)}Event", _headed(head, components.resolve(member)))
            for member in _members(form)
        ]
        unions.append(_union(components, f"{owner}Event", "type", members))
    _add_open(components, "table_event", head["description"], unions, head)


def _by_game(components: Components, form: str, answered: bool = True) -> dict[str, Schema]:
    games = {pascal_case(game_id): load_game(game_id) for game_id in GAME_IDS}
    mode = ANSWER if answered else REQUEST
    return {name: components.describe(getattr(game.forms, form), mode, name) for name, game in games.items()}


def _add_open(
    components: Components, place: str, description: str, known: list[Schema], least: Schema | None = None
) -> None:
    open_union(components, place_name(place, ANSWER), description, known, least)


def open_union(
    components: Components, name: str, description: str, known: list[Schema], least: Schema | None
) -> Schema:
    """`least` is what holds even of those that are not known yet."""
    other = (least or _object({})) | {"description": LATER}
    members = [*known, components.add(f"Other{name.removeprefix('Any')}", other)]
    return components.add(name, {"description": description, "anyOf": members})


def tagged(tag: str) -> Schema:
    return _object({tag: {"type": "string"}})


def _union(components: Components, name: str, tag: str, members: list[Schema]) -> Schema:
    if len(members) == 1:
        return members[0]
    tags = {member["$ref"]: components.resolve(member)["properties"][tag] for member in members}
    mapping = {value: at for at, each in tags.items() for value in each.get("enum") or [each["const"]]}
    components.add(name, {"oneOf": members, "discriminator": {"propertyName": tag, "mapping": mapping}})
    return ref(name)


def _members(form: Schema) -> list[Schema]:
    return list(form.get("oneOf") or form.get("anyOf") or [form])


def _headed(head: Schema, schema: Schema) -> Schema:
    """Merged and not `allOf`, which generators handle unevenly when both parts have the tag."""
    required = list(dict.fromkeys(head["required"] + schema["required"]))
    return schema | {"properties": head["properties"] | schema["properties"], "required": required}


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}
