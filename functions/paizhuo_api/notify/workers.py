"""One attempt at one job, whatever its kind. AWS and the local server both run this."""

from collections.abc import Callable
from typing import Any

from paizhuo.table.timers import EXPERTS_SECONDS
from paizhuo.times import HOUR
from paizhuo_api.notify import sending
from paizhuo_api.notify.channels.mobile import delete_unused_endpoint
from paizhuo_api.notify.jobs import (
    Advise,
    AnswerInteraction,
    DeleteEndpoint,
    Delivery,
    EmptyMailbox,
    ExpertsTurn,
    Job,
    NewerJob,
    Result,
    back_off,
)
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound, TryLater
from paizhuo_api.service.replays.advice import TAKEN_AS_LOST, think_over
from paizhuo_api.service.tables.thinking import answer_for_experts
from paizhuo_api.store.interface import Unavailable
from paizhuo_api.telemetry import log_fault, logger

LONGEST_WAIT_FOR_NEWER_CODE = HOUR
"""Short enough that SQS makes the job a dead letter, which can be redriven, before it would let it expire."""


def _wait_for_newer_code(ctx: Context, job: NewerJob) -> Result:
    logger.warning("a job of a newer release is waiting")
    return Result("Waiting", min(back_off(job.age(ctx.now())), LONGEST_WAIT_FOR_NEWER_CODE))


def _delete_endpoint(ctx: Context, job: DeleteEndpoint) -> Result:
    return Result("Delivered" if delete_unused_endpoint(ctx, job.device) else "Dropped")


def _answer_for_experts(ctx: Context, job: ExpertsTurn) -> Result:
    """Once the experts' clock has run out, there is nothing to try again for."""
    retry_in = 1 if job.age(ctx.now()) < EXPERTS_SECONDS else None
    try:
        is_done = answer_for_experts(ctx, job.table_id, job.occasion)
    except NotFound:
        return Result("Dropped")
    except (TryLater, Unavailable) as error:
        log_fault(error, item=job.table_id)
        return Result("Failed", retry_in)
    return Result("Delivered") if is_done else Result("Waiting", retry_in)


def _advise(ctx: Context, job: Advise) -> Result:
    """Whoever is still waiting asks again, which queues another job, so this one soon gives up."""
    try:
        return Result("Delivered" if think_over(ctx, job.table_id, job.deal, job.frame) else "Dropped")
    except NotFound:
        return Result("Dropped")
    except Exception as error:
        log_fault(error, item=job.table_id)
        may_pass = isinstance(error, TryLater | Unavailable) and job.age(ctx.now()) < TAKEN_AS_LOST
        return Result("Failed", 1 if may_pass else None)


WORKERS: dict[type[Job], Callable[[Context, Any], Result]] = {
    Delivery: sending.tell_subscriber,
    EmptyMailbox: sending.empty_mailbox,
    AnswerInteraction: sending.answer_on_discord,
    DeleteEndpoint: _delete_endpoint,
    ExpertsTurn: _answer_for_experts,
    Advise: _advise,
    NewerJob: _wait_for_newer_code,
}
"""A job may be done twice, and out of order."""


def attempt(ctx: Context, job: Job) -> Result:
    return WORKERS[type(job)](ctx, job)
