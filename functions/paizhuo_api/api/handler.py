"""The entry point of the HTTP Lambda."""

import re
from functools import cache
from typing import Any
from urllib.parse import unquote

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.utilities.typing import LambdaContext

from paizhuo_api import wiring
from paizhuo_api.api.call import Call
from paizhuo_api.api.problems import WrongMethod, problem_response
from paizhuo_api.api.routes import platforms, play
from paizhuo_api.api.routing import Route
from paizhuo_api.service.errors import NotFound
from paizhuo_api.telemetry import flush_metrics, logger

LONGEST_PATH_PARAMETER = 128

_PARAMETER = re.compile(r"\{(\w+)\}")
_URGENT = [*play.router.routes, *platforms.router.routes]
"""Moves and polls are most requests, and Discord waits only three seconds."""

app = APIGatewayHttpResolver()
_urgent_app = APIGatewayHttpResolver()
"""A resolver tries its routes one by one, so these few have their own. Resolvers share the current event."""


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    """Not thread-safe, as Powertools' resolver is not: Lambda sends a process one request at a time."""
    try:
        method, path = event["requestContext"]["http"]["method"], event["rawPath"]
        if _is_among(_URGENT, method, path):
            return _urgent_app.resolve(event, context)
        if not _is_file(method, path):
            _all_routes()
        return app.resolve(event, context)
    finally:
        flush_metrics()


def _serve(route: Route, parameters: dict[str, str]) -> Response[Any]:
    call = _call()
    try:
        if any(len(value) > LONGEST_PATH_PARAMETER for value in parameters.values()):
            raise _no_such_route()
        response = route.respond(call, {name: unquote(value) for name, value in parameters.items()})
    except Exception as error:
        response = problem_response(error, call.lang)
    request_id = app.lambda_context.aws_request_id if app.lambda_context else None
    facts = {
        "route": f"{route.method} {route.path}",
        "status": response.status_code,
        "request_id": request_id,
    }
    logger.info("request", extra=facts)
    return response


def _unrouted(_: Exception) -> Response[Any]:
    if app.current_event.http_method == "OPTIONS":
        return Response(204)  # A preflight. API Gateway adds the CORS headers.
    path = app.current_event.path
    allowed = sorted({route.method for route in _all_routes() if _has_path(route, path)})
    is_wrong_method = allowed and app.current_event.http_method not in allowed
    return problem_response(WrongMethod(allowed) if is_wrong_method else _no_such_route(), _call().lang)


def _is_file(method: str, path: str) -> bool:
    return not path.startswith("/v1/") and _is_among(_file_routes(), method, path)


def _is_among(routes: list[Route], method: str, path: str) -> bool:
    return any(route.method == method and _has_path(route, path) for route in routes)


def _has_path(route: Route, path: str) -> bool:
    return bool(_pattern_of(route.path).fullmatch(path))


@cache
def _pattern_of(declared: str) -> re.Pattern[str]:
    return re.compile(_PARAMETER.sub("[^/]+", declared))


def _call() -> Call:
    return Call(wiring.context(), app.current_event.raw_event)


def _no_such_route() -> NotFound:
    return NotFound("unknown_route", "There is no such route. See /docs.", "没有这个地址，请看 /docs。")


@cache
def _register(route: Route, resolver: APIGatewayHttpResolver = app) -> None:
    @resolver.route(_PARAMETER.sub(r"<\1>", route.path), route.method)
    def serve(**parameters: str) -> Response[Any]:
        return _serve(route, parameters)


@cache
def _all_routes() -> list[Route]:
    """A cold start for an urgent route need not import the rest."""
    from paizhuo_api.api.routes.catalogue import ROUTES

    for route in ROUTES:
        _register(route)
    return ROUTES


@cache
def _file_routes() -> list[Route]:
    """Nor need one for a static file."""
    from paizhuo_api.api.routes import openapi, web

    routes = [*web.router.routes, *openapi.router.routes]
    for route in routes:
        _register(route)
    return routes


for _route in _URGENT:
    _register(_route, _urgent_app)
_urgent_app.not_found(_unrouted)
app.not_found(_unrouted)
