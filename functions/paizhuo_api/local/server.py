"""A server that stands in for API Gateway's two APIs, in front of the real Lambda handlers.

Handlers run on the event loop itself. Powertools' resolver takes one request at a time in any case.
"""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Self

from aiohttp import web
from aiohttp.http import HttpProcessingError

from paizhuo_api.api import socket_handler
from paizhuo_api.api.call import LARGEST_BODY, LARGEST_UPLOAD
from paizhuo_api.api.handler import handler
from paizhuo_api.local.forwarding import Forwarding
from paizhuo_api.local.gateway import Invocation, Reply, connect_event, http_event, reply_from
from paizhuo_api.local.request_log import log_request
from paizhuo_api.local.sockets import LocalSockets
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.live.tickets import LOCAL_PATH
from paizhuo_api.telemetry import log_fault

_REQUEST_HEADERS = (
    "Accept-Language",
    "Authorization",
    "Content-Type",
    "Idempotency-Key",
    "If-None-Match",
    "Paizhuo-User",
)
CORS_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET,POST,PATCH,DELETE",
    "Access-Control-Allow-Headers": ",".join(_REQUEST_HEADERS),
    "Access-Control-Expose-Headers": "ETag,Retry-After",
}

PATIENCE_SECONDS = 120
"""For a request to arrive, and again for its body."""
LONGEST_LINE = 16 * 1024
"""A request line or a header. API Gateway allows 10 KB for all of them together."""
_BACKLOG = 1024
_LAST_WORDS_SECONDS = 1
"""At a stop, for requests that are still arriving and answers that are still leaving."""

_unheard = logging.Logger("aiohttp", logging.CRITICAL)
"""aiohttp would log the bytes of a malformed request, which can hold a token."""


class Server:
    def __init__(self, port: int, host: str = "127.0.0.1", forwarding: Forwarding | None = None) -> None:
        """Requests are logged if `forwarding` says that the server is exposed."""
        is_v6 = ip_address(host).version == 6
        self._listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if is_v6 else socket.AF_INET,
            backlog=_BACKLOG,
            dualstack_ipv6=host == "::",
        )
        self.url = f"http://{f'[{host}]' if is_v6 else host}:{self._listener.getsockname()[1]}"
        self._forwarding = forwarding or Forwarding()
        self.sockets = LocalSockets()
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
        self._loop.close()

    def serve_forever(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    def shutdown(self) -> None:
        """Makes `serve_forever` return, from another thread."""
        with suppress(RuntimeError):  # It has stopped already.
            self._loop.call_soon_threadsafe(self._stopping.set)

    async def _serve(self) -> None:
        http = web.Server(
            self._answer,
            access_log=None,  # Its lines would hold tickets and codes.
            logger=_unheard,
            auto_decompress=False,
            keepalive_timeout=PATIENCE_SECONDS,
            max_line_size=LONGEST_LINE,
            max_field_size=LONGEST_LINE,
            read_bufsize=LARGEST_BODY,
        )
        runner = web.ServerRunner(http, shutdown_timeout=_LAST_WORDS_SECONDS)
        await runner.setup()
        try:
            await web.SockSite(runner, self._listener, backlog=_BACKLOG).start()
            await self._stopping.wait()
        finally:
            await self.sockets.close_all()
            await runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        began, client = time.monotonic(), self._forwarding.client_of(request)

        def log(status: int) -> None:
            if self._forwarding.is_exposed:
                log_request(
                    client, request.method, request.rel_url.raw_path, status, time.monotonic() - began
                )

        if request.path == LOCAL_PATH and web.WebSocketResponse().can_prepare(request).ok:
            return await self._open_socket(request, log)
        try:
            response = await self._call_handler(request, client)
        except web.HTTPException as refusal:
            log(refusal.status)
            raise
        log(response.status)
        return response

    async def _call_handler(self, request: web.BaseRequest, client: str) -> web.Response:
        target = request.raw_path.encode(errors="surrogateescape").decode("latin-1")
        headers = self._forwarding.headers_of(request)
        event = http_event(request.method, target, headers, await _body_of(request), client)
        try:
            return _response(request, reply_from(handler(event, Invocation())))
        except Exception as error:
            log_fault(error)
            raise web.HTTPInternalServerError from None

    async def _open_socket(self, request: web.BaseRequest, log: Callable[[int], None]) -> web.StreamResponse:
        connection_id = new_id()
        reply = reply_from(socket_handler.handler(connect_event(request.query, connection_id), Invocation()))
        log(101 if reply.status == 200 else reply.status)
        if reply.status != 200:
            return _response(request, reply)
        return await self.sockets.hold(request, connection_id)


async def _body_of(request: web.BaseRequest) -> bytes:
    """At most one byte more than the handler takes. aiohttp drops the rest, so its sender hears the 413."""
    if request.headers.get("Expect", "").lower() == "100-continue" and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await request.content.readexactly(LARGEST_UPLOAD + 1)
    except asyncio.IncompleteReadError as ended:
        return ended.partial
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise web.HTTPBadRequest(text="The body's chunks are malformed.") from None


def _response(request: web.BaseRequest, reply: Reply) -> web.Response:
    headers = reply.headers | (CORS_HEADERS if "Origin" in request.headers else {})
    return web.Response(status=reply.status, headers=headers, body=reply.body or None)
