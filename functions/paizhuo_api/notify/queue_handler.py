"""The entry point of the queue Lambda, which does a batch of jobs side by side, and of the experts'."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from paizhuo_api import wiring
from paizhuo_api.notify.jobs import Result, read_job
from paizhuo_api.notify.sqs import put_off
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.context import Context
from paizhuo_api.telemetry import count, flush_metrics, log_fault


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, list[dict[str, str]]]:
    """After a fault of ours a job comes again when its visibility ends, until it is a dead letter."""
    ctx, records = wiring.context(), event["Records"]
    with ThreadPoolExecutor(len(records) or 1) as pool:
        tries = {record["messageId"]: pool.submit(_attempt, ctx, record["body"]) for record in records}
    unfinished = []
    for record in records:
        try:
            result = tries[record["messageId"]].result()
            if result.retry_in is None:
                continue
            put_off(record["receiptHandle"], result.retry_in)
        except Exception as error:
            log_fault(error, job=record["messageId"])
        unfinished.append({"itemIdentifier": record["messageId"]})
    flush_metrics()
    return {"batchItemFailures": unfinished}


def _attempt(ctx: Context, body: str) -> Result:
    job = read_job(body)
    result = attempt(ctx, job)
    if not job.THINKS:
        count(f"Notices{result.fate}")
    return result
