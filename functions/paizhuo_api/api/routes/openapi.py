"""The OpenAPI document and its browser. They load every game and more, so they are imported on demand."""

from typing import Any

from aws_lambda_powertools.event_handler import Response

from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Route, Router, cacheable

router = Router("service")


def document_route(described: tuple[Route, ...]) -> Route:
    """It is given the other routes, since the catalogue that lists them imports this module."""

    def get_document(call: Call) -> Response[Any]:
        from paizhuo_api.api.openapi.document import document_json

        return _file(call, document_json(described), "application/json")

    return Route("GET", "/openapi.json", get_document, router.tag, needs_token=False, in_openapi=False)


@router.route("GET", "/docs", needs_token=False, in_openapi=False)
def get_browser(call: Call) -> Response[Any]:
    from paizhuo_api.api.openapi import browser

    response = _file(call, browser.PAGE, "text/html; charset=utf-8")
    response.headers["Content-Security-Policy"] = browser.POLICY
    return response


@router.route("GET", "/docs/swagger-ui.js", needs_token=False, in_openapi=False)
def get_browser_script(call: Call) -> Response[Any]:
    from paizhuo_api.api.openapi import browser

    return _file(call, browser.script(), "text/javascript; charset=utf-8")


@router.route("GET", "/docs/swagger-ui.css", needs_token=False, in_openapi=False)
def get_browser_style(call: Call) -> Response[Any]:
    from paizhuo_api.api.openapi import browser

    return _file(call, browser.style(), "text/css; charset=utf-8")


def _file(call: Call, body: str, content_type: str) -> Response[Any]:
    response = cacheable(call, body, content_type, "public, no-cache")
    response.headers |= {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    response.compress = response.status_code == 200  # Powertools does so only for a client that asks.
    return response
