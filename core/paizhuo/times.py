"""Times are whole seconds since 1970 inside, and RFC 3339 in UTC outside."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import Field

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Timestamp = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


@lru_cache(maxsize=64)  # The events of one move share their time.
def timestamp(seconds: int) -> Timestamp:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def is_running(until: float, now: float, longest: int) -> bool:
    """Whether a wait that lasts `longest` at most is still running.

    One that would last longer was begun by a clock that has since been put back, and is over. The minute
    allows for machines whose clocks differ a little.
    """
    return now < until <= now + longest + MINUTE
