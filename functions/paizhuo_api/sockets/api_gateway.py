"""Sockets that API Gateway holds, reached through its management API."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from paizhuo_api.telemetry import log_fault

MOST_AT_ONCE = 10
"""The size of a boto3 client's pool."""
REST_SECONDS = 30
"""After a call has timed out, so that an outage of the gateway holds up no notice and no request."""


class ApiGatewaySockets:
    def __init__(self, new_client: Callable[[], Any]) -> None:
        self._new_client = new_client
        self._resting_until = 0.0

    def send(self, ids: Sequence[str], text: str) -> set[str]:
        return self._call_each("post_to_connection", ids, Data=text.encode())

    def gone(self, ids: Sequence[str]) -> set[str]:
        return self._call_each("get_connection", ids)

    def close(self, ids: Sequence[str]) -> None:
        self._call_each("delete_connection", ids)

    @cached_property
    def _client(self) -> Any:
        return self._new_client()

    def _call_each(self, operation: str, ids: Sequence[str], **request: bytes) -> set[str]:
        """Returns those that have gone."""
        if not ids:
            return set()
        call = getattr(self._client, operation)

        def attempt(connection_id: str) -> None:
            if time.monotonic() < self._resting_until:
                return
            try:
                call(ConnectionId=connection_id, **request)
            except BotoCoreError:
                self._resting_until = time.monotonic() + REST_SECONDS
                raise

        with ThreadPoolExecutor(MOST_AT_ONCE) as pool:
            tries = {each: pool.submit(attempt, each) for each in ids}
        errors = {each: error for each, tried in tries.items() if (error := tried.exception())}
        gone = {each for each, error in errors.items() if _says_gone(error)}
        for each in errors.keys() - gone:
            log_fault(errors[each])
        return gone


def _says_gone(error: BaseException) -> bool:
    return isinstance(error, ClientError) and error.response["ResponseMetadata"]["HTTPStatusCode"] == 410
