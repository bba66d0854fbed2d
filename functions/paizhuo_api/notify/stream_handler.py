"""The entry point of the stream Lambda, which queues the jobs for each change to a table."""

from base64 import b64decode
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from paizhuo_api import wiring
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.sqs import enqueue
from paizhuo_api.store.dynamodb import RESTORED, item_from
from paizhuo_api.store.interface import Item
from paizhuo_api.telemetry import flush_metrics, log_fault


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, list[dict[str, str]]]:
    """Stops at a record that fails, since Lambda sends that one again with all that follow it."""
    try:
        for record in event["Records"]:
            change = record["dynamodb"]
            try:
                if (new := _item(change.get("NewImage"))) and RESTORED not in change["NewImage"]:
                    enqueue(jobs_for(wiring.context(), _item(change.get("OldImage")), new))
            except Exception as error:
                log_fault(error, item=change["Keys"]["pk"]["S"])
                return {"batchItemFailures": [{"itemIdentifier": change["SequenceNumber"]}]}
        return {"batchItemFailures": []}
    finally:
        flush_metrics()


def _item(image: dict[str, Any] | None) -> Item | None:
    return item_from({**image, "body": {"B": b64decode(image["body"]["B"])}}) if image else None
