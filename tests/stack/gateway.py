"""API Gateway's management API on loopback. moto's never says that a socket has gone."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote


class Gateway(ThreadingHTTPServer):
    """`heard` has what each open socket has been sent. Any `status` is the answer to everything."""

    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.heard, self.status = {}, None
        self.variables = {"PAIZHUO_LIVE_URL": f"ws://127.0.0.1:{self.server_port}/live"}


class _Call(BaseHTTPRequestHandler):
    def _answer(self):
        heard, body = self.server.heard, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        name = unquote(self.path).removeprefix("/live/@connections/")
        status = self.server.status or (200 if name in heard else 410)
        if (status, self.command) == (200, "POST"):
            heard[name].append(json.loads(body))
        if (status, self.command) == (200, "DELETE"):
            del heard[name]
        self.send_response(status)
        if status == 410:
            self.send_header("x-amzn-ErrorType", "GoneException")
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")

    do_GET = do_POST = do_DELETE = _answer  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def managing():
    with Gateway() as gateway:
        Thread(target=gateway.serve_forever, args=[0.01], daemon=True).start()
        yield gateway
        gateway.shutdown()
