"""The phone page. Its files lie under an address that names their version, so they are cached for good."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from aws_lambda_powertools.event_handler import Response

from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.live.tickets import socket_address

if TYPE_CHECKING:
    from paizhuo_api.api.linker import Linker

router = Router("service")

WEB = Path(__file__).parents[2] / "web"

_STYLES = "styles/all.css"
_FIRST_STYLES = ("styles/page.css", "styles/table.css", "styles/cards.css", "styles/tiles.css")
"""The other sheets follow these, and so may override them."""
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src {connect}; "
    "media-src blob:; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@router.route("GET", "/", needs_token=False, in_openapi=False)
def get_page(call: Call) -> Response[bytes]:
    return _entry_point(call, "index.html")


@router.route("GET", "/sw.js", needs_token=False, in_openapi=False)
def get_service_worker(call: Call) -> Response[bytes]:
    return _entry_point(call, "sw.js")


@router.route("GET", "/manifest.webmanifest", needs_token=False, in_openapi=False)
def get_manifest(call: Call) -> Response[bytes]:
    return _entry_point(call, "manifest.webmanifest")


@router.route("GET", "/page/{version}/{folder}/{name}", needs_token=False, in_openapi=False)
def get_page_file(call: Call, version: str, folder: str, name: str) -> Response[bytes]:
    """Another version's file is refused, so that a page left open over an upgrade never mixes the two."""
    path = f"{folder}/{name}"
    if version != _version() or path not in _files():
        raise NotFound(
            "unknown_file", "There is no such file. Reload the page.", "没有这个文件，请刷新页面。"
        )
    return _send(call, path, {"Cache-Control": "public, max-age=31536000, immutable"})


def _entry_point(call: Call, path: str) -> Response[bytes]:
    """A file with a fixed address. It names the present version, so browsers must ask again each time."""
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{_version()}"'}
    if _version() in call.header("if-none-match"):
        return Response(304, headers=headers)
    return _send(call, path, headers)


def _send(call: Call, path: str, caching: dict[str, str]) -> Response[bytes]:
    """API Gateway compresses nothing itself."""
    suffix, headers = Path(path).suffix, {**caching, **_safety(call), "Vary": "Accept-Encoding"}
    if packed := suffix != ".png" and "gzip" in call.header("accept-encoding"):
        headers["Content-Encoding"] = "gzip"
    return Response(200, _CONTENT_TYPES[suffix], _body(path, packed), headers)


def _safety(call: Call) -> dict[str, str]:
    """On AWS the sockets have a host of their own."""
    connect = f"'self' {socket_address(call.ctx.settings)}".strip()
    return {
        "Content-Security-Policy": _POLICY.format(connect=connect),
        "Permissions-Policy": "microphone=(self), camera=(), geolocation=()",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


@cache
def _body(path: str, packed: bool) -> bytes:
    if packed:
        return gzip.compress(_body(path, False), mtime=0)
    if "/" not in path:
        return _files()[path].replace(b"__VERSION__", _version().encode())
    return _linker().link(path).encode() if _is_module(path) else _files()[path]


@cache
def _linker() -> "Linker":
    """Every route's cold start imports this module, and only a script needs the parser."""
    from paizhuo_api.api.linker import Linker

    return Linker({path: source for path, source in _files().items() if _is_module(path)})


def _is_module(path: str) -> bool:
    return "/" in path and path.endswith(".js")


@cache
def _files() -> dict[str, bytes]:
    served = sorted(path for path in WEB.rglob("*") if path.suffix in _CONTENT_TYPES)
    files = {path.relative_to(WEB).as_posix(): path.read_bytes() for path in served}
    sheets = dict.fromkeys([*_FIRST_STYLES, *(path for path in files if path.endswith(".css"))])
    return files | {_STYLES: b"\n".join(files[sheet] for sheet in sheets)}


@cache
def _version() -> str:
    """A changed linker changes what is served too."""
    linker = (Path(__file__).parents[1] / "linker.py").read_bytes()
    contents = b"".join(path.encode() + sha256(body).digest() for path, body in _files().items())
    return sha256(linker + contents).hexdigest()[:12]
