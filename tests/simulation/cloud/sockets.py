"""API Gateway's WebSockets, and the Lambda that lets one in."""

from dataclasses import dataclass, field
from math import inf
from urllib.parse import parse_qsl, urlsplit

from greenlet import getcurrent

from paizhuo_api.api import socket_handler
from tests.simulation.cloud.faults import Killed

LAMBDA_SECONDS = 10


@dataclass
class Socket:
    player_id: str
    url: str
    opened_at: float
    closed_at: float = inf
    heard: list = field(default_factory=list)
    """Each text, with the time at which the Lambda that sent it began."""


class Gateway:
    def __init__(self, world):
        self._world = world
        self.sockets = {}
        """By id, all that were ever let in."""

    def open(self, player_id, url):
        world, socket_id = self._world, self._world.rng.randbytes(8).hex()
        event = {
            "queryStringParameters": dict(parse_qsl(urlsplit(url).query)),
            "requestContext": {"connectionId": socket_id},
        }
        try:
            status = world.run_lambda(socket_handler, event, LAMBDA_SECONDS)["statusCode"]
        except Killed:
            return
        if status == 200:
            self.sockets[socket_id] = Socket(player_id, url, world.now)

    def send(self, ids, text):
        gone = self.gone(ids)
        for socket_id in ids:
            if socket_id not in gone:
                self.sockets[socket_id].heard.append((text, getcurrent().began))
        return gone

    def gone(self, ids):
        return {each for each in ids if each not in self.sockets or self.sockets[each].closed_at < inf}

    def close(self, ids):
        for socket_id in sorted(set(ids) - self.gone(ids)):
            if not self._world.strikes("socket left open", 0.5):
                self.sockets[socket_id].closed_at = self._world.now
