"""An endpoint on loopback, a browser's side of Web Push, and the way from a change to its deliveries."""

import json
import os
from base64 import urlsafe_b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Event, Thread
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.jobs import Delivery
from paizhuo_api.notify.notices import notices_for
from paizhuo_api.service.tables.table_items import table_from
from tests.openapi.unasked import valid

SUBSCRIPTIONS = "/v1/me/subscriptions"
APP_SUBSCRIPTIONS = "/v1/apps/me/subscriptions"


def as_documented(payload):
    return valid("Notice" if "type" in payload else "Message", payload)


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return as_documented(json.loads(self.body))


class Endpoint(ThreadingHTTPServer):
    """Answers with `status` and `headers`. /slow does so late, /hang never, and /drip never finishes."""

    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Receive)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers = 204, {}
        self.received, self.closing = Queue(), Event()

    def next(self):
        return self.received.get(timeout=30)

    def all(self):
        return [self.received.get() for _ in range(self.received.qsize())]


class _Receive(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        status, headers = endpoint.status, endpoint.headers
        endpoint.received.put(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        with suppress(OSError):
            if self.path.startswith("/hang"):
                endpoint.closing.wait()
            elif self.path == "/drip":
                self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
                while not endpoint.closing.wait(0.02):
                    self.wfile.write(b"z")
            else:
                endpoint.closing.wait(1 if self.path == "/slow" else 0)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def listening(tls=None):
    with Endpoint() as endpoint:
        if tls:
            endpoint.socket = tls.wrap_socket(endpoint.socket, server_side=True)
        Thread(target=endpoint.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield endpoint
        finally:
            endpoint.closing.set()
            endpoint.shutdown()


class Browser:
    """Decrypts by RFC 8291 itself, so that the library that encrypts is not its own judge."""

    def __init__(self):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def subscription(self, endpoint):
        keys = {"p256dh": base64url(self._public), "auth": base64url(self._auth)}
        return {"type": "webpush", "endpoint": endpoint, "expirationTime": None, "keys": keys}

    def read(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), public_key_from(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return valid("PushedNotice", json.loads(plain[:-1]))


def public_key_from(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def base64url(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def webhook(client, url, **more):
    return client.post(SUBSCRIPTIONS, {"type": "webhook", "url": url, **more})


def listed(client, path=SUBSCRIPTIONS):
    return client.get(path)["subscriptions"]


def new_app(api):
    return api.with_token(api.post("/v1/apps", {"name": "Bot"})["key"])


def user_of(app, user_id):
    return type(app)(app.send, app.headers | {"Paizhuo-User": user_id})


def against_bots(player, game="wushik", **table):
    """The path of a new table, at which the player owes a decision."""
    return "/v1/tables/" + player.post("/v1/tables", {"game": game, "bots": 3, **table})["id"]


def take_changes(ctx):
    changes = []
    while page := ctx.store.outbox.due_changes(ctx.now()):
        ctx.store.outbox.exchange(page, [])
        changes += page
    return changes


def take_deliveries(ctx):
    """Those that the writes since the last call give rise to."""
    jobs = [each for change in take_changes(ctx) for each in jobs_for(ctx, change.old, change.new)]
    for payload in (job.payload for job in jobs if isinstance(job, Delivery)):
        as_documented(payload)
    return jobs


def told(ctx):
    """Every notice since the last call, with or without a subscription, as (player, notice)."""
    return [
        (person.id, valid("Notice", notice))
        for change in take_changes(ctx)
        for person, notice in notices_for(change.old and table_from(change.old), table_from(change.new))
    ]
