"""What API Gateway and Lambda hand to a function, made without them."""

import time
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from threading import Event
from typing import Any, NamedTuple
from urllib.parse import parse_qs
from uuid import uuid4

from aws_lambda_powertools.utilities.typing import LambdaContext


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Invocation(LambdaContext):
    def __init__(self, seconds: float = 28, cut_short: Event | None = None) -> None:
        self._cut_short = cut_short
        self._aws_request_id = str(uuid4())
        self._ends = time.monotonic() + seconds

    def get_remaining_time_in_millis(self) -> int:  # type: ignore[override]
        if self._cut_short and self._cut_short.is_set():
            return 0
        return int((self._ends - time.monotonic()) * 1000)


def http_event(
    method: str, target: str, headers: Iterable[tuple[str, str]], body: bytes, source_ip: str = "127.0.0.1"
) -> dict[str, Any]:
    """Payload version 2: header names are in lower case, and repeats are joined with commas."""
    path, _, query = target.partition("?")
    joined: dict[str, str] = {}
    for name, value in headers:
        joined[name.lower()] = f"{joined[name.lower()]},{value}" if name.lower() in joined else value
    parameters = parse_qs(query, keep_blank_values=True)
    host = joined.get("x-forwarded-host") or joined.get("host", "127.0.0.1")
    return {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": path,
        "rawQueryString": query,
        "queryStringParameters": {name: ",".join(values) for name, values in parameters.items()},
        "headers": joined,
        "requestContext": {
            "domainName": host.partition(",")[0].strip(),
            "http": {"method": method, "path": path, "protocol": "HTTP/1.1", "sourceIp": source_ip},
            "routeKey": "$default",
            "stage": "$default",
        },
        "body": b64encode(body).decode(),
        "isBase64Encoded": True,
    }


def connect_event(query: Mapping[str, str], connection_id: str) -> dict[str, Any]:
    """A WebSocket's handshake."""
    return {
        "queryStringParameters": dict(query),
        "requestContext": {"routeKey": "$connect", "eventType": "CONNECT", "connectionId": connection_id},
    }


def reply_from(result: dict[str, Any]) -> Reply:
    body = result.get("body") or ""
    data = b64decode(body) if result.get("isBase64Encoded") else body.encode()
    return Reply(result["statusCode"], dict(result.get("headers") or {}), data)
