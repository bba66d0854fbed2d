"""Posting to an address that a stranger chose: only to a public one, with no redirect, and not for long."""

import errno
import socket
import ssl
import time
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from threading import Timer

from paizhuo.refusal import Refusal
from paizhuo_api.notify.channels.contract import Failed, Gone
from paizhuo_api.service.context import Context
from paizhuo_api.service.notices.addresses import Url, checked_url, is_public

DEADLINE_SECONDS = 10.0
"""For everything, from looking up the name to the last header of the answer."""
REST_AFTER_TIMEOUT = 30
"""So that an endpoint that hangs cannot keep every sender waiting on it."""

_OUR_SHORTAGES = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM}


def post(
    ctx: Context,
    url: Url,
    headers: Mapping[str, str],
    body: bytes,
    gone: Collection[int] = (HTTPStatus.GONE,),
) -> None:
    deadline = time.monotonic() + DEADLINE_SECONDS
    try:
        with _connected(url, _checked_addresses(ctx, url), deadline) as connection:
            sent = {"Host": url.authority, "User-Agent": "Paizhuo", "Connection": "close", **headers}
            connection.request("POST", url.target, body, sent)
            with connection.getresponse() as answer:
                status, retry_after = answer.status, answer.getheader("Retry-After", "")
    except (OSError, HTTPException) as error:
        if _is_our_shortage(error):
            tls.cache_clear()  # It may have been made when no certificate could be read.
            raise
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            raise Failed("timeout", REST_AFTER_TIMEOUT) from None
        raise Failed(_reason(error)) from None
    if status in gone:
        raise Gone
    if not HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        raise Failed(f"http_{status}", _seconds_from(retry_after.strip(), ctx.now()))


def url_to_post(ctx: Context, address: str) -> Url:
    """Checked again, since the operator's settings may have changed since it was registered."""
    try:
        return checked_url(address, allow_loopback=ctx.settings.allow_private_webhooks)
    except Refusal as refusal:
        raise Failed(refusal.code) from None


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def dial(address: str, port: int, seconds: float) -> socket.socket:
    return socket.create_connection((address, port), seconds)


@cache
def tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _checked_addresses(ctx: Context, url: Url) -> list[str]:
    """The name is looked up this once. IPv4 comes first, since a Lambda outside a VPC has nothing else."""
    lookup = ThreadPoolExecutor(1)  # A lookup takes no timeout, so a slow one is left behind.
    try:
        found = lookup.submit(resolve, url.host, url.port).result(DEADLINE_SECONDS / 2)
    finally:
        lookup.shutdown(wait=False)
    addresses = sorted(map(ip_address, found), key=lambda address: address.version)
    is_allowed_loopback = ctx.settings.allow_private_webhooks and all(each.is_loopback for each in addresses)
    if not is_allowed_loopback and not (url.scheme == "https" and all(map(is_public, addresses))):
        raise Failed("address_not_public")
    return [str(address) for address in addresses]


@contextmanager
def _connected(url: Url, addresses: list[str], deadline: float) -> Iterator[HTTPConnection]:
    """A socket's own timeout starts again with each byte, so a timer cuts the line at the deadline."""
    with _dial_any(addresses, url.port, deadline) as line, line.dup() as same_line:
        line.settimeout(None)
        cutter = Timer(deadline - time.monotonic(), _cut, [same_line])
        cutter.daemon = True
        cutter.start()
        connection = HTTPConnection(url.host, url.port)
        try:
            connection.sock = (
                tls().wrap_socket(line, server_hostname=url.host) if url.scheme == "https" else line
            )
            yield connection
            if time.monotonic() >= deadline:  # To http.client, headers that were cut short look complete.
                raise TimeoutError
        finally:
            cutter.cancel()
            connection.close()


def _dial_any(addresses: list[str], port: int, deadline: float) -> socket.socket:
    errors: list[OSError] = []
    for address in addresses:
        if (seconds := min(deadline - time.monotonic(), DEADLINE_SECONDS / 2)) > 0:
            try:
                return dial(address, port, seconds)
            except OSError as error:
                errors.append(error)
    raise errors[0] if errors else TimeoutError


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _is_our_shortage(error: Exception) -> bool:
    """With no descriptor to be had, a lookup or a handshake fails as if the endpoint were to blame."""
    try:
        socket.socket().close()
    except OSError:
        return True
    return isinstance(error, OSError) and error.errno in _OUR_SHORTAGES


def _reason(error: Exception) -> str:
    if isinstance(error, socket.gaierror):
        return "name_not_found"
    return "tls_failed" if isinstance(error, ssl.SSLError) else "connection_failed"


def _seconds_from(retry_after: str, now: int) -> int:
    """Retry-After is a number of seconds or a date. Anything else is taken to ask for no wait."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(retry_after)
        return max(mktime_tz(date) - now if date else int(retry_after), 0)
    return 0
