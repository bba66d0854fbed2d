"""The whole document."""

from collections.abc import Iterable
from functools import cache

from pydantic_core import to_json

from paizhuo.games import GAME_IDS
from paizhuo_api.api.openapi import http_terms as terms
from paizhuo_api.api.openapi import narrowing, unasked
from paizhuo_api.api.openapi.components import Components
from paizhuo_api.api.openapi.game_forms import add_game_forms, allow_leaving
from paizhuo_api.api.openapi.generator import ANSWER, Schema
from paizhuo_api.api.openapi.operations import operation_for
from paizhuo_api.api.problems import Problem
from paizhuo_api.api.routing import Route

DESCRIPTION = """\
Paizhuo (牌桌) referees card and tile games for people who play by turns. Its games are {games}.

Sign up with `POST /v1/players`, and send the token as `Authorization: Bearer TOKEN`. Open a table with \
`POST /v1/tables`. While the table has a `decision`, post an action that answers it; the hint is always one.

Ignore fields, games, event types, decision kinds and problem codes that you do not know, as later releases \
add them. Where the games differ, the last alternative (`Other…`) stands for those. In a request an unknown \
field is refused.

Errors are RFC 9457 problems. Seats count from 0 in playing order. Times are RFC 3339, in UTC."""


@cache
def document_json(routes: tuple[Route, ...]) -> str:
    return to_json(document_for(routes)).decode()


def document_for(routes: Iterable[Route]) -> Schema:
    components = Components()
    add_game_forms(components)
    paths: dict[str, Schema] = {}
    for route in routes:
        if route.in_openapi:
            paths.setdefault(route.path, {})[route.method.lower()] = operation_for(route, components)
    allow_leaving(components)
    responses = _problem_responses(components)
    webhooks = unasked.webhooks(components)
    schemas = _schemas(components, paths, [responses, webhooks, unasked.beside_http(components)])
    games = ", ".join(f"`{game_id}`" for game_id in GAME_IDS)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Paizhuo", "version": "1", "description": DESCRIPTION.format(games=games)},
        "paths": paths,
        "webhooks": webhooks,
        "components": {
            "securitySchemes": terms.SECURITY_SCHEMES,
            "parameters": {header["name"]: header for header in terms.REQUEST_HEADERS},
            "responses": responses,
            "schemas": schemas,
        },
    }


def _schemas(components: Components, paths: dict[str, Schema], sent: object) -> dict[str, Schema]:
    answers = [operation["responses"] for methods in paths.values() for operation in methods.values()]
    for schema in components.used_by([answers, sent]).values():
        narrowing.tie_to_game(components, schema)
    schemas = components.used_by([paths, sent, narrowing.unknown_tags(components)])
    for schema in schemas.values():
        narrowing.keep_optional(schema)
    return schemas


def _problem_responses(components: Components) -> Schema:
    content = {"application/problem+json": {"schema": components.describe(Problem, ANSWER)}}
    responses: Schema = {
        str(status): {"description": text, "content": content} for status, text in terms.PROBLEMS.items()
    }
    for status, headers in terms.PROBLEM_HEADERS.items():
        responses[str(status)]["headers"] = headers
    return responses
