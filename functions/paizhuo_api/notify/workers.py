"""One attempt at one job, whatever its kind. AWS and the local server both run this."""

from collections.abc import Callable
from typing import Any

from paizhuo.times import HOUR
from paizhuo_api.notify import sending
from paizhuo_api.notify.jobs import AnswerInteraction, Delivery, EmptyMailbox, Job, NewerJob, Result, back_off
from paizhuo_api.service.context import Context
from paizhuo_api.telemetry import logger

LONGEST_WAIT_FOR_NEWER_CODE = HOUR
"""Short enough that SQS makes the job a dead letter, which can be redriven, before it would let it expire."""


def _wait_for_newer_code(ctx: Context, job: NewerJob) -> Result:
    logger.warning("a job of a newer release is waiting")
    return Result("Waiting", min(back_off(ctx.now() - job.queued_at), LONGEST_WAIT_FOR_NEWER_CODE))


WORKERS: dict[type[Job], Callable[[Context, Any], Result]] = {
    Delivery: sending.tell_subscriber,
    EmptyMailbox: sending.empty_mailbox,
    AnswerInteraction: sending.answer_on_discord,
    NewerJob: _wait_for_newer_code,
}
"""A job may be done twice, and out of order."""


def attempt(ctx: Context, job: Job) -> Result:
    return WORKERS[type(job)](ctx, job)
