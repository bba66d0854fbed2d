"""Structured logs and metrics. Neither ever holds a hand, a seed or a token."""

import os
from threading import Lock
from traceback import walk_tb

from aws_lambda_powertools import Logger, Metrics
from aws_lambda_powertools.metrics import MetricUnit
from pydantic_core import to_json

from paizhuo_api.store.interface import Unavailable

_SERVICE = os.environ.get("POWERTOOLS_SERVICE_NAME", "paizhuo")
"""On AWS the stack's name, so that two stacks in one account do not share their metrics."""

# Every request writes a line, and this serializer is quicker than the standard library's.
logger = Logger(service=_SERVICE, json_serializer=lambda line: to_json(line, fallback=str).decode())
_metrics = Metrics(namespace="Paizhuo", service=_SERVICE)
_counting = Lock()
"""Jobs run side by side, and Powertools would lose a count."""


def count(metric: str, value: int = 1) -> None:
    with _counting:
        _metrics.add_metric(metric, MetricUnit.Count, value)


def flush_metrics() -> None:
    if _metrics.metric_set:
        _metrics.flush_metrics()


def log_fault(error: BaseException, **facts: str) -> None:
    """Logs what was raised, where and with what code, but not its message, which could quote a table."""
    count("Faults")
    frames = walk_tb(error.__traceback__)
    stack = [f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}" for frame, line in frames]
    logger.error(
        "fault", extra={"error": type(error).__name__, "codes": _codes(error), "stack": stack, **facts}
    )


def _codes(error: BaseException) -> list[str]:
    """What AWS or the store called it, however it has been wrapped since."""
    codes: list[str | None] = []
    for each in _causes(error):
        if isinstance(each, Unavailable):
            codes += map(str, each.args)
        # botocore's ClientError, known by its shape so that a server on SQLite need not import botocore.
        if isinstance(answer := getattr(each, "response", None), dict):
            codes.append(answer.get("Error", {}).get("Code"))
            codes += (reason.get("Code") for reason in answer.get("CancellationReasons", []))
    return [code for code in dict.fromkeys(codes) if code and code != "None"]


def _causes(error: BaseException) -> list[BaseException]:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return chain
