"""Runs each minute, so that a table moves on even when nobody is looking at it."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from paizhuo_api import wiring
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.store.interface import ALL_SHARDS
from paizhuo_api.telemetry import flush_metrics, logger

MARGIN_MS = 5000
"""Time enough to finish the table in hand."""
VISITS_AT_ONCE = 8
"""A visit mostly waits for the store."""


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, int]:
    """The event says which of the stack's sweepers this is. Each has shards of its own."""
    shards = ALL_SHARDS[event.get("sweeper", 0) :: event.get("sweepers", 1)]

    def has_time() -> bool:
        return context.get_remaining_time_in_millis() > MARGIN_MS

    try:
        with ThreadPoolExecutor(VISITS_AT_ONCE) as pool:
            visits = sweep(wiring.context(), has_time, shards, pool.map)
        logger.info("swept", extra={"visits": visits})
        return {"visits": visits}
    finally:
        flush_metrics()
