"""The one place where the handlers get their store, settings and clock."""

import os
import re
from functools import cache, cached_property, partial
from typing import Any

from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.sockets.interface import Sockets

_context: Context | None = None


class _LateClient:
    """Made at its first call, so that a static file or a refused request loads no client."""

    def __init__(self, service: str) -> None:
        self._service = service

    @cached_property
    def _client(self) -> Any:
        return aws_client(self._service)

    def __getattr__(self, operation: str) -> Any:
        setattr(self, operation, getattr(self._client, operation))
        return getattr(self, operation)


def context() -> Context:
    """The context that was installed, or else one for AWS, made on first use."""
    global _context
    if _context is None:
        from paizhuo_api.store.dynamodb import DynamoDbStore

        settings = Settings.from_environment(os.environ)
        client: Any = _LateClient("dynamodb")
        store = DynamoDbStore(client, settings.table_name)
        _context = Context(
            store, settings, sockets=_sockets_at(settings.live_management_url or settings.live_url)
        )
    return _context


def _sockets_at(address: str) -> Sockets | None:
    from paizhuo_api.sockets.api_gateway import ApiGatewaySockets

    endpoint = re.sub("^ws", "http", address)
    new_client = partial(aws_client, "apigatewaymanagementapi", endpoint_url=endpoint)
    return ApiGatewaySockets(new_client) if address else None


def install(replacement: Context | None) -> None:
    """Makes the handlers run on another store or clock, as the local server does."""
    global _context
    _context = replacement


def aws_client(service: Any, **overrides: Any) -> Any:
    """A client that gives up soon enough to leave time for an answer within API Gateway's 30 seconds."""
    # A laptop that keeps its tables in SQLite never pays for these imports. boto3 would give this very
    # client, but only after importing all that it needs for S3's transfers.
    from botocore.config import Config
    from botocore.session import get_session

    session = get_session()
    session.register_component("data_loader", _service_models())
    config = Config(
        connect_timeout=1,
        read_timeout=2,
        retries={"mode": "standard", "total_max_attempts": 3},
        # The store's requests have a few fixed shapes, and checking each again would cost every move.
        parameter_validation=service != "dynamodb",
        user_agent="paizhuo",  # botocore's own is put together again for every call.
    )
    return session.create_client(service, config=config, **overrides)


@cache
def _service_models() -> Any:
    """Shared by all clients, so that each file is parsed once."""
    from botocore.loaders import create_loader

    return create_loader()
