"""Players' sockets: real ones to a server, and ones in memory."""

import asyncio
import json

from aiohttp import ClientSession, WSMsgType

from paizhuo_api.api import socket_handler
from paizhuo_api.local.gateway import Invocation, connect_event
from tests.openapi.unasked import valid


def ticket_for(player):
    return player.post("/v1/me/live")["url"].partition("?ticket=")[2]


def listening_to(player):
    return Listener(player.post("/v1/me/live")["url"])


class Listener:
    """A real WebSocket, for a test that is not asynchronous."""

    def __init__(self, url):
        self.url, self._loop = url, asyncio.new_event_loop()

    def __enter__(self):
        try:
            self._socket = self._loop.run_until_complete(self._open())
        except Exception:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._loop.run_until_complete(self._session.close())
        self._loop.close()

    def next(self):
        """None once the server has closed it."""
        message = self._loop.run_until_complete(self._socket.receive(timeout=30))
        return valid("Signal", message.json()) if message.type == WSMsgType.TEXT else None

    async def _open(self):
        self._session = ClientSession()
        return await self._session.ws_connect(self.url)


class MemorySockets:
    """`heard` has what each open socket has been sent."""

    def __init__(self):
        self.heard = {}

    def open(self, ticket, name):
        """Gives the status and any problem's code."""
        answer = socket_handler.handler(connect_event({"ticket": ticket}, name), Invocation())
        if answer["statusCode"] != 200:
            return answer["statusCode"], json.loads(answer["body"])["code"]
        self.heard[name] = []
        return 200, None

    def send(self, ids, text):
        for each in self.heard.keys() & ids:
            self.heard[each].append(valid("Signal", json.loads(text)))
        return self.gone(ids)

    def gone(self, ids):
        return set(ids) - self.heard.keys()

    def close(self, ids):
        for each in ids:
            self.heard.pop(each, None)
