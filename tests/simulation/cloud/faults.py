"""All that goes wrong between a Lambda and DynamoDB. It lies beneath the real store, where boto3 would."""

from contextlib import suppress
from functools import cache, partial

from botocore.exceptions import BotoCoreError, ClientError, EndpointConnectionError, ReadTimeoutError

from tests.simulation.cloud.dynamodb import client_error, key_of

SDK_ATTEMPTS = 3
READ_TIMEOUT = 2
LATEST_LANDING = 10
"""How many seconds after it was sent a write that timed out may still land."""

READ_FAULTS = ("throttled", "timed out", "server error")
WRITE_FAULTS = (*READ_FAULTS, "reply lost after a write", "error after a write", "write delayed")
OUTAGES = ("throttled", "timed out", "unreachable")

READ_FAULT = 0.02
WRITE_FAULT = 0.12
FAULT_AFTER_A_FAULT = 0.55
"""Faults come in runs, or the SDK's retries would hide nearly all of them from the store."""
TRANSACTION_CONFLICT = 0.02
PARTIAL_ANSWER = 0.4
CRASH = 0.001
OUTAGE = 0.0002
SLOW_TRIP = 0.03

_NOT_RETRIED = {
    "ConditionalCheckFailedException",
    "TransactionCanceledException",
    "TransactionConflictException",
    "ValidationException",
}


class Killed(BaseException):
    """The Lambda stops where it stands: no `except Exception` sees this."""


class FaultyClient:
    """One invocation's client, with the SDK's own retries. It is killed once `seconds` have passed."""

    def __init__(self, world, seconds, request=None):
        self._world, self._dynamodb, self.request = world, world.dynamodb, request
        self.ends_at = world.now + seconds
        self.lost_a_reply = False
        """Whether a write may have been kept without the store's knowing."""
        self.was_cut_off = False
        """Whether it was killed, or the SDK gave up on a call."""

    def get_item(self, **request):
        return self._call(partial(self._dynamodb.get_item, **request), READ_FAULTS)

    def query(self, **request):
        if self._world.strikes("short page", PARTIAL_ANSWER):
            request["Limit"] = self._world.rng.randint(1, min(3, request["Limit"]))
        return self._call(partial(self._dynamodb.query, **request), READ_FAULTS)

    def batch_get_item(self, **request):
        ((name, wanted),) = request["RequestItems"].items()
        # They may come in a set's order, which no seed fixes.
        keys, left = sorted(wanted["Keys"], key=key_of), {}
        if len(keys) > 1 and self._world.strikes("partial batch", PARTIAL_ANSWER):
            done = self._world.rng.randrange(1, len(keys))
            keys, left = keys[:done], {name: wanted | {"Keys": keys[done:]}}
        fetch = partial(self._dynamodb.batch_get_item, RequestItems={name: wanted | {"Keys": keys}})
        return self._call(fetch, READ_FAULTS) | {"UnprocessedKeys": left}

    def put_item(self, **request):
        clash = client_error("TransactionConflictException")
        self._write(partial(self._dynamodb.put_item, **request), clash)

    def delete_item(self, **request):
        clash = client_error("TransactionConflictException")
        self._write(partial(self._dynamodb.delete_item, **request), clash)

    def transact_write_items(self, **request):
        # boto3 gives a transaction a token, by which DynamoDB knows a repeat of one that has succeeded.
        once = cache(partial(self._dynamodb.transact_write_items, **request))
        self._write(once, client_error("TransactionCanceledException", ["TransactionConflict"]))

    def _write(self, write, clash):
        if self._world.strikes("transaction conflict", TRANSACTION_CONFLICT):
            self._travel()
            raise clash
        self._call(partial(self._signed, write), WRITE_FAULTS)

    def _signed(self, write):
        self._world.writer = self
        write()

    def _call(self, operation, faults, attempt=1):
        self._travel()
        try:
            return self._attempt(operation, self._fault(faults, attempt))
        except (BotoCoreError, ClientError) as error:
            if isinstance(error, ClientError) and error.response["Error"]["Code"] in _NOT_RETRIED:
                raise
            if attempt == SDK_ATTEMPTS:
                self._world.faults["SDK gave up"] += 1
                self.was_cut_off = True
                raise
        finally:
            self._travel()
        if self.lost_a_reply and faults is WRITE_FAULTS:
            self._world.faults["SDK retried a write that may have landed"] += 1
        self._wait(self._world.rng.uniform(0, 2 ** (attempt - 1)))
        return self._call(operation, faults, attempt + 1)

    def _fault(self, faults, attempt):
        world = self._world
        if not world.outage and world.strikes("outage", OUTAGE):
            world.take_store_down(world.rng.choice(OUTAGES), world.rng.uniform(5, 60))
        if world.outage:
            return world.outage
        odds = WRITE_FAULT if faults is WRITE_FAULTS else READ_FAULT
        if not world.faulty or not world.chance(odds if attempt == 1 else FAULT_AFTER_A_FAULT):
            return None
        fault = world.rng.choice(faults)
        world.faults[fault] += 1
        return fault

    def _attempt(self, operation, fault):
        match fault:
            case None:
                return operation()
            case "throttled":
                raise client_error("ThrottlingException")
            case "unreachable":
                raise EndpointConnectionError(endpoint_url="")
            case "reply lost after a write" | "error after a write":
                self.lost_a_reply = True
                _unheard(operation)
            case "write delayed":
                self.lost_a_reply = True
                latest = self._world.rng.choice((READ_TIMEOUT + 1, LATEST_LANDING))
                delay = self._world.rng.uniform(READ_TIMEOUT, latest)
                self._world.scheduler.after(delay, lambda: self._land_late(operation))
        if fault in ("server error", "error after a write"):
            raise client_error("InternalServerError")
        self._wait(READ_TIMEOUT)
        raise ReadTimeoutError(endpoint_url="")

    def _land_late(self, operation):
        writes = self._world.writes
        _unheard(operation)
        self._world.faults["write landed late"] += self._world.writes > writes

    def _travel(self):
        rng = self._world.rng
        self._wait(rng.uniform(0, 1 if rng.random() < SLOW_TRIP else 0.02))
        if self._world.strikes("Lambda crashed", CRASH):
            self.was_cut_off = True
            raise Killed

    def _wait(self, seconds):
        self._world.sleep(min(seconds, max(0, self.ends_at - self._world.now)))
        if self._world.now >= self.ends_at:
            self._world.faults["Lambda timed out"] += 1
            self.was_cut_off = True
            raise Killed


def _unheard(write):
    with suppress(ClientError):
        write()
