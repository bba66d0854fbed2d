"""The entry point of the stream Lambda, which queues the jobs for each change to a table."""

from base64 import b64decode
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from paizhuo.times import MINUTE
from paizhuo_api import wiring
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.jobs import Job
from paizhuo_api.notify.sqs import enqueue
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TryLater, Unreadable
from paizhuo_api.store.dynamodb import RESTORED, item_from
from paizhuo_api.store.interface import Conflict, Item, Unavailable
from paizhuo_api.telemetry import flush_metrics, log_fault

PATIENCE_WITH_A_FAULT = 2 * MINUTE


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, list[dict[str, str]]]:
    """Stops at a record that fails, since Lambda sends that one again with all that follow it."""
    try:
        for record in event["Records"]:
            change = record["dynamodb"]
            try:
                if "NewImage" in change and RESTORED not in change["NewImage"]:
                    enqueue(_jobs(wiring.context(), change))
            except Exception as error:
                log_fault(error, item=change["Keys"]["pk"]["S"])
                return {"batchItemFailures": [{"itemIdentifier": change["SequenceNumber"]}]}
        return {"batchItemFailures": []}
    finally:
        flush_metrics()


def _jobs(ctx: Context, change: dict[str, Any]) -> list[Job]:
    """An outage is waited out. A fault of one record's own must not hold up its shard for as long."""
    try:
        old = change.get("OldImage")
        return jobs_for(ctx, _item(old) if old else None, _item(change["NewImage"]))
    except Exception as error:
        is_outage = isinstance(error, Unavailable | Conflict | TryLater) and not isinstance(error, Unreadable)
        if is_outage or ctx.now() < change["ApproximateCreationDateTime"] + PATIENCE_WITH_A_FAULT:
            raise
        log_fault(error, item=change["Keys"]["pk"]["S"])
        return []


def _item(image: dict[str, Any]) -> Item:
    return item_from({**image, "body": {"B": b64decode(image["body"]["B"])}})
