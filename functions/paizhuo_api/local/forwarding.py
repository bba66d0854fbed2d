"""Who sent a request, and to what address. A proxy's word for it counts only if that proxy is trusted."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from aiohttp import web

from paizhuo_api.telemetry import logger

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_UNKNOWN = IPv4Address(0)
"""For a connection that closed before it was asked."""


class Forwarding:
    """`nearest` is where the proxy in front may be. Proxies in `further` may be there, or in front of it."""

    def __init__(self, *, is_exposed: bool = False, nearest: Networks = (), further: Networks = ()) -> None:
        self.is_exposed = is_exposed
        self._trusted, self._further = [*nearest, *further], further
        self._warnings: set[str] = set()

    def client_of(self, request: web.BaseRequest) -> str:
        """Each proxy adds its own client at the end of X-Forwarded-For. What comes before may be made up."""
        client, hops = _peer_of(request), ",".join(request.headers.getall("X-Forwarded-For", ()))
        if not _is_in(client, self._trusted):
            if hops:
                self._warn_once(
                    "X-Forwarded-For is ignored. If it is your proxy's, add "
                    + ("--trust-proxy with its address." if self._trusted else "--behind-proxy.")
                )
            return str(client)
        if not hops and "X-Forwarded-Proto" in request.headers:
            self._warn_once("The proxy sets no X-Forwarded-For, so all its clients share one allowance.")
        for hop in map(_address, reversed(hops.split(","))):
            client = hop or client
            if not (hop and _is_in(hop, self._further)):
                break
        return str(client)

    def headers_of(self, request: web.BaseRequest) -> list[tuple[str, str]]:
        """The handler expects each byte as one character."""
        headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in request.raw_headers]
        if self.is_exposed and not _is_in(_peer_of(request), self._trusted):
            return [(name, value) for name, value in headers if not name.lower().startswith("x-forwarded-")]
        return headers

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.add(warning)
            logger.warning(warning)


def _peer_of(request: web.BaseRequest) -> Address:
    return _address(request.remote or "") or _UNKNOWN


def _is_in(address: Address, networks: Networks) -> bool:
    return any(address in network for network in networks)


def _address(text: str) -> Address | None:
    text = text.strip()
    if with_port := _WITH_PORT.fullmatch(text):
        text = with_port[1] or with_port[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
