"""What the three mock platforms share: an API on loopback, and a record of what people were shown."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread
from typing import NamedTuple

HANG = "hang"


class Person(NamedTuple):
    id: int
    name: str


class Update(NamedTuple):
    """A request from the platform to Paizhuo."""

    headers: dict
    body: bytes


class Call(NamedTuple):
    """A request from Paizhuo to the platform."""

    method: str
    path: str
    headers: dict
    body: object


class Shown(NamedTuple):
    reader: int | None
    """None if the whole group sees it."""
    text: str
    """As it is displayed."""
    notified: list
    buttons: dict
    markup: list
    """Whatever the platform would not display as plain text, but for mentions of one person."""
    in_group: bool


class Mock(ThreadingHTTPServer):
    """A subclass makes updates (`typed`, `pressed`), takes calls (`serve`), and asserts its own limits."""

    has_buttons = True
    thinking = frozenset()

    def __init__(self, clock, send):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.clock, self._send, self.ids = clock, send, count(1)
        self.people, self.unreachable = {}, set()
        self.may_post = True
        """Whether the bot is allowed to write in the group."""
        self.updates, self.responses, self.calls, self.shown, self.faults = [], [], [], [], []
        self.troubles = []
        """Answers to give to the next calls, in place of serving them."""
        self.hung, self.closing = Event(), Event()

    @classmethod
    @contextmanager
    def running(cls, clock, send):
        with cls(clock, send) as mock:
            Thread(target=mock.serve_forever, args=[0.002], daemon=True).start()
            try:
                yield mock
            finally:
                mock.closing.set()
                mock.shutdown()
        assert mock.faults == []

    @property
    def environment(self):
        return {f"PAIZHUO_{self.name}_{field}".upper(): value for field, value in self.settings.items()}

    def post(self, update):
        return self._send("POST", f"/v1/chat/{self.name}", update.headers, update.body)

    def deliver(self, update):
        reply = self.post(update)
        assert reply.status == 200, reply
        self.updates.append(json.loads(update.body))
        self.responses.append(json.loads(reply.body))
        self.take_response(self.updates[-1], self.responses[-1])


class _Exchange(BaseHTTPRequestHandler):
    wbufsize = -1

    def _answer(self):
        mock, data = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = Call(self.command, self.path, dict(self.headers), json.loads(data) if data else None)
        mock.calls.append(call)
        trouble = mock.troubles.pop(0) if mock.troubles else None
        try:
            status, body, *headers = trouble if trouble and trouble != HANG else mock.serve(call)
        except Exception as fault:
            mock.faults.append(fault)
            raise
        if trouble == HANG:
            mock.hung.set()
            mock.closing.wait()
            return
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(json.dumps(body).encode())

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _answer  # noqa: N815

    def log_message(self, *_):
        pass


def utf16(text):
    return text.encode("utf-16-le")
