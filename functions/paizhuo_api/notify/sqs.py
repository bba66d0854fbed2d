"""The queues of jobs, on SQS."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from paizhuo_api.notify.jobs import Job
from paizhuo_api.service.notices.notice_settings import notice_settings
from paizhuo_api.store.interface import Unavailable
from paizhuo_api.wiring import aws_client

if TYPE_CHECKING:
    from types_boto3_sqs import SQSClient

_BATCH_SIZE = 10


def enqueue(jobs: Sequence[Job]) -> None:
    settings = notice_settings()
    _send(settings.expert_queue_url, [job for job in jobs if job.THINKS])
    _send(settings.queue_url, [job for job in jobs if not job.THINKS])


def _send(url: str, jobs: Sequence[Job]) -> None:
    entries: list[Any] = [{"Id": str(number), "MessageBody": job.body} for number, job in enumerate(jobs)]
    for start in range(0, len(entries), _BATCH_SIZE):
        answer = _client().send_message_batch(QueueUrl=url, Entries=entries[start : start + _BATCH_SIZE])
        if failed := answer.get("Failed"):
            raise Unavailable(failed[0]["Code"])


def put_off(receipt_handle: str, seconds: int) -> None:
    """Queueing it again instead would look to Lambda like a loop, which it breaks."""
    _client().change_message_visibility(
        QueueUrl=notice_settings().queue_url, ReceiptHandle=receipt_handle, VisibilityTimeout=seconds
    )


@cache
def _client() -> "SQSClient":
    client: SQSClient = aws_client("sqs")
    return client
