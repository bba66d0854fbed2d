"""The OpenAPI document and its browser. They load every game and more, so they are imported on demand."""

from typing import Any

from aws_lambda_powertools.event_handler import Response

from paizhuo.text import Text
from paizhuo.times import HOUR
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Route, Router, cacheable
from paizhuo_api.service.limits.rates import Limit, Rate
from paizhuo_api.service.limits.read_limits import count_read

router = Router("service")

_WHAT = Text("downloads of the API's description", "下载 API 说明的")
SCRIPTS = Limit("too_many_script_downloads", _WHAT, Rate(10, HOUR), Rate(10, HOUR))
UNCOMPRESSED = Limit("too_many_plain_downloads", _WHAT, Rate(30, HOUR), Rate(30, HOUR))
"""These are by far the largest answers that need no token. Each allowance is for all callers together."""


def document_route(described: tuple[Route, ...]) -> Route:
    """It is given the other routes, since the catalogue that lists them imports this module."""

    def get_document(call: Call) -> Response[Any]:
        from paizhuo_api.api.openapi.document import document_json

        return _file(call, document_json(described), "application/json", _unless_compressed(call))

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

    return _file(call, browser.script(), "text/javascript; charset=utf-8", SCRIPTS)


@router.route("GET", "/docs/swagger-ui.css", needs_token=False, in_openapi=False)
def get_browser_style(call: Call) -> Response[Any]:
    from paizhuo_api.api.openapi import browser

    return _file(call, browser.style(), "text/css; charset=utf-8", _unless_compressed(call))


def _unless_compressed(call: Call) -> Limit | None:
    return None if "gzip" in call.header("accept-encoding") else UNCOMPRESSED


def _file(call: Call, body: str, content_type: str, limit: Limit | None = None) -> Response[Any]:
    response = cacheable(call, body, content_type, "public, no-cache")
    if limit and response.status_code == 200:
        count_read(call.ctx, limit, "anyone", None)
    response.headers |= {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    response.compress = response.status_code == 200  # Powertools does so only for a client that asks.
    return response
