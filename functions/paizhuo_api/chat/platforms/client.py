"""One call to a platform's API. It follows no redirect and logs nothing, since a URL may hold a token."""

import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from urllib3 import PoolManager, Timeout
from urllib3.exceptions import HTTPError, ReadTimeoutError

from paizhuo_api.chat.platforms.contract import Body, Unanswered, Unreached

CONNECT_SECONDS = 2.0
ANSWER_SECONDS = 6.0

_LONGEST_ANSWER = 1024 * 1024

logging.getLogger("urllib3").setLevel(logging.ERROR)  # Its warnings quote the URL.
_pools = PoolManager(retries=False)


class Answer(NamedTuple):
    status: int
    body: Body
    """Empty unless the answer was a JSON object."""
    rest: int
    """The seconds in its Retry-After, if any."""


def call(method: str, url: str, body: Any, headers: Mapping[str, str], patience: float = 0) -> Answer:
    """`patience` is how much longer than usual the answer may take."""
    began, longest_wait = time.monotonic(), ANSWER_SECONDS + patience
    try:
        with _pools.request(
            method,
            url,
            body=None if body is None else to_json(body),
            # A connection kept while Lambda is frozen may be dead, and its silence would pass for slowness.
            headers={"Content-Type": "application/json", "Connection": "close", **headers},
            timeout=Timeout(connect=CONNECT_SECONDS, read=longest_wait),
            preload_content=False,
        ) as response:
            rest = response.headers.get("Retry-After", "")
            answer = _object_in(response.read(_LONGEST_ANSWER))
            return Answer(response.status, answer, int(rest) if rest.isdecimal() else 0)
    except HTTPError as error:
        # urllib3 also calls it a read timeout when the TLS handshake stalls, before anything is sent.
        is_slow = isinstance(error, ReadTimeoutError) and time.monotonic() - began >= longest_wait
        failure = Unanswered("no answer in time") if is_slow else Unreached(type(error).__name__)
    raise failure  # Out here, it does not carry the first error, which may quote the URL.


def _object_in(data: bytes) -> Body:
    with suppress(ValueError):
        if isinstance(found := from_json(data), dict):
            return found
    return {}
