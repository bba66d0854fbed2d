"""A server on loopback that stands in for API Gateway's two APIs, in front of the real Lambda handlers.

Handlers run on the event loop itself. Powertools' resolver takes one request at a time in any case.
"""

import asyncio
import logging
import socket
from typing import Self

from aiohttp import web
from aiohttp.http import HttpProcessingError

from paizhuo_api.api import socket_handler
from paizhuo_api.api.call import LARGEST_BODY, LARGEST_UPLOAD
from paizhuo_api.api.handler import handler
from paizhuo_api.local.gateway import Invocation, Reply, connect_event, http_event, reply_from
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

_unheard = logging.Logger("aiohttp", logging.CRITICAL)
"""aiohttp would log the bytes of a malformed request, which can hold a token."""


class Server:
    def __init__(self, port: int) -> None:
        self._listener = socket.create_server(("127.0.0.1", port), backlog=_BACKLOG)
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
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
        self._loop.call_soon_threadsafe(self._stopping.set)

    async def _serve(self) -> None:
        http = web.Server(
            self._answer,
            access_log=None,  # The handler does the logging.
            logger=_unheard,
            auto_decompress=False,
            keepalive_timeout=PATIENCE_SECONDS,
            max_line_size=LONGEST_LINE,
            max_field_size=LONGEST_LINE,
            read_bufsize=LARGEST_BODY,
        )
        runner = web.ServerRunner(http, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._listener, backlog=_BACKLOG).start()
            await self._stopping.wait()
        finally:
            await self.sockets.close_all()
            await runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == LOCAL_PATH and web.WebSocketResponse().can_prepare(request).ok:
            return await self._open_socket(request)
        # The handler expects each byte as one character.
        headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in request.raw_headers]
        target = request.raw_path.encode(errors="surrogateescape").decode("latin-1")
        event = http_event(request.method, target, headers, await _body_of(request))
        try:
            return _response(request, reply_from(handler(event, Invocation())))
        except Exception as error:
            log_fault(error)
            raise web.HTTPInternalServerError from None

    async def _open_socket(self, request: web.BaseRequest) -> web.StreamResponse:
        connection_id = new_id()
        reply = reply_from(socket_handler.handler(connect_event(request.query, connection_id), Invocation()))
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
