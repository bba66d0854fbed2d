"""A route as an OpenAPI operation, from its function's signature and docstring and from its traits."""

import re
from inspect import getdoc
from types import NoneType
from typing import get_args

from paizhuo_api.api.openapi import http_terms as terms
from paizhuo_api.api.openapi.components import Components
from paizhuo_api.api.openapi.generator import ANSWER, REQUEST, Schema
from paizhuo_api.api.routing import Route

_BYTES = "application/octet-stream"
"""Generators leave out a body or an answer that has only types they do not know, such as audio."""
_PATH_PARAMETER = re.compile(r"\{(\w+)\}")
_SENTENCE_END = re.compile(r"(?<=\.)\s+")


def operation_for(route: Route, components: Components) -> Schema:
    summary, *rest = _SENTENCE_END.split(getdoc(route.function) or "", maxsplit=1)
    operation = {
        "operationId": route.function.__name__,
        "tags": [route.tag],
        "summary": summary.removesuffix("."),
        "description": "".join(rest),
        "parameters": [*_path_parameters(route), *_query_parameters(route), *_headers(route)],
        "requestBody": _body(route, components),
        "responses": _successes(route, components) | _problems(route),
    }
    return {key: value for key, value in operation.items() if value} | {"security": _security(route)}


def _security(route: Route) -> list[Schema]:
    taken = {
        terms.PLAYER_TOKEN: route.needs_token,
        terms.APP_KEY: route.needs_app,
        terms.OPERATOR_KEY: route.operator_key,
    }
    ways: list[Schema] = [{scheme: []} for scheme, is_taken in taken.items() if is_taken]
    is_optional = ways and not (route.needs_token or route.needs_app)
    return [{}, *ways] if is_optional else ways


def _path_parameters(route: Route) -> list[Schema]:
    return [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}
        for name in _PATH_PARAMETER.findall(route.path)
    ]


def _query_parameters(route: Route) -> list[Schema]:
    if not (form := route.function.__annotations__.get("query")):
        return []
    apart = Components()  # The model itself is no part of the API.
    model = apart.resolve(apart.describe(form, REQUEST))
    parameters = []
    for name, schema in model["properties"].items():
        parameter = {"name": name, "in": "query", "required": name in model.get("required", ())}
        if "description" in schema:
            parameter["description"] = schema.pop("description")
        parameters.append(parameter | {"schema": _without_null(schema)})
    return parameters


def _without_null(schema: Schema) -> Schema:
    """A query string cannot say null; the parameter is left out instead."""
    kinds = [each for each in schema.get("anyOf", ()) if each != {"type": "null"}]
    return dict(kinds[0]) if len(kinds) == 1 else schema


def _headers(route: Route) -> list[Schema]:
    taken = (
        (terms.IDEMPOTENCY_KEY, route.idempotency_key),
        (terms.IF_NONE_MATCH, route.etag),
        (terms.PAIZHUO_USER, route.needs_token),
        (terms.ACCEPT_LANGUAGE, True),
    )
    return [{"$ref": f"#/components/parameters/{header['name']}"} for header, is_taken in taken if is_taken]


def _body(route: Route, components: Components) -> Schema | None:
    if route.uploads:
        kinds = f"A file in {' or '.join(route.uploads)}, whatever the Content-Type says."
        return {"required": True, "description": kinds, "content": _files(_BYTES)}
    if not (form := route.function.__annotations__.get("body")):
        return None
    schema = components.describe(form, REQUEST)
    model = components.resolve(schema)
    if route.method == "PATCH":
        # What is left out is kept. A generated client would send each default, and so undo it.
        for field in model["properties"].values():
            field.pop("default", None)
    may_be_empty = "properties" in model and "required" not in model
    return {"required": not may_be_empty, "content": {"application/json": {"schema": schema}}}


def _successes(route: Route, components: Components) -> Schema:
    success: Schema = {"description": "Made." if route.status == 201 else "Done."}
    if route.downloads:
        return {str(route.status): success | {"content": _files(*route.downloads, _BYTES)}}
    if route.media_type:
        return {str(route.status): success | {"content": {route.media_type: {"schema": {"type": "string"}}}}}
    form = route.function.__annotations__["return"]
    form, *or_nothing = get_args(form) if NoneType in get_args(form) else [form]
    if form:
        success["content"] = {"application/json": {"schema": components.describe(form, ANSWER)}}
    if or_nothing:
        return {str(route.status): success, "204": {"description": "Done, with nothing to show."}}
    if not route.etag:
        return {str(route.status): success}
    unchanged = {"description": "Nothing has changed since the answer that `If-None-Match` names."}
    return {str(route.status): success | {"headers": terms.ETAG}, "304": unchanged | {"headers": terms.ETAG}}


def _files(*media_types: str) -> Schema:
    return {each: {"schema": {"type": "string", "format": "binary"}} for each in media_types}


def _problems(route: Route) -> Schema:
    forms = route.function.__annotations__
    statuses = {429, 500, 503, *route.refusals}
    if route.needs_token or route.needs_app:
        statuses |= {401, 403}  # The second is for a credential of the wrong kind.
    if _PATH_PARAMETER.search(route.path):
        statuses.add(404)
    if "body" in forms or route.uploads:
        statuses |= {413, 422}
    if "query" in forms or route.idempotency_key or route.needs_token:
        statuses.add(422)  # A parameter or a header, such as Paizhuo-User, may be malformed.
    return {str(status): {"$ref": f"#/components/responses/{status}"} for status in sorted(statuses)}
