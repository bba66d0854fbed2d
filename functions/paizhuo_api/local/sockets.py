"""Holds players' WebSockets, as API Gateway does on AWS."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from operator import methodcaller
from typing import NamedTuple

from aiohttp import WSCloseCode, web

from paizhuo_api.sockets.interface import SOCKET_LIFE

PING_SECONDS = 50
"""Finds a peer that has vanished, and is under the minute after which proxies drop a quiet connection."""
PATIENCE_SECONDS = 10
LARGEST_MESSAGE = 1024

_Action = Callable[[web.WebSocketResponse], Awaitable[object]]


class _Held(NamedTuple):
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    loop: asyncio.AbstractEventLoop


class LocalSockets:
    """Any thread may call what the service calls. It does not wait."""

    def __init__(self) -> None:
        self._held: dict[str, _Held] = {}

    def send(self, ids: Sequence[str], text: str) -> set[str]:
        self._start_for_each(ids, lambda socket: socket.send_str(text))
        return self.gone(ids)

    def gone(self, ids: Sequence[str]) -> set[str]:
        return {each for each in ids if each not in self._held}

    def close(self, ids: Sequence[str]) -> None:
        self._start_for_each(ids, lambda socket: socket.close())

    async def hold(self, request: web.BaseRequest, connection_id: str) -> web.StreamResponse:
        """Ends the handshake, and returns when the socket has closed. What it sends is dropped."""
        socket = web.WebSocketResponse(heartbeat=PING_SECONDS, max_msg_size=LARGEST_MESSAGE, compress=False)
        await socket.prepare(request)
        assert request.transport
        self._held[connection_id] = _Held(socket, request.transport, loop := asyncio.get_running_loop())
        expiry = loop.call_later(SOCKET_LIFE, self.close, [connection_id])
        try:
            async for _ in socket:
                pass
        finally:
            expiry.cancel()
            del self._held[connection_id]
        return socket

    async def close_all(self) -> None:
        leave = methodcaller("close", code=WSCloseCode.GOING_AWAY)
        await asyncio.gather(*(_do(held, leave, seconds=1) for held in self._held.values()))

    def _start_for_each(self, ids: Sequence[str], action: _Action) -> None:
        for held in filter(None, map(self._held.get, ids)):
            asyncio.run_coroutine_threadsafe(_do(held, action, PATIENCE_SECONDS), held.loop)


async def _do(held: _Held, action: _Action, seconds: float) -> None:
    """A peer that has stopped reading is dropped, so nothing piles up for it."""
    try:
        async with asyncio.timeout(seconds):
            await action(held.socket)
    except (TimeoutError, ConnectionError):
        held.transport.abort()
