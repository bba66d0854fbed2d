"""The stream, the queues and their Lambdas, and the endpoints that they send to. Each can fail or repeat."""

import json
from base64 import b64encode
from collections import defaultdict, deque
from concurrent.futures import Executor, Future
from functools import partial
from typing import NamedTuple

from greenlet import getcurrent

from paizhuo_api.notify import fan_out, queue_handler, sqs, stream_handler
from paizhuo_api.notify.channels import CHANNELS
from paizhuo_api.notify.channels.contract import Failed
from paizhuo_api.notify.fan_out import WATCHED_SORT_KEYS
from paizhuo_api.notify.jobs import read_job
from paizhuo_api.store.dynamodb import row_from
from paizhuo_api.store.interface import Unavailable
from tests.simulation.cloud.faults import Killed
from tests.simulation.cloud.scheduler import Trigger
from tests.support.template import template

STREAM_SECONDS, QUEUE_SECONDS = 60, 30
RECORDS_A_BATCH = 5
_RESOURCES = template()["Resources"]
STREAM_TRIES = 1 + _RESOURCES["StreamTrigger"]["Properties"]["MaximumRetryAttempts"]
_QUEUE = _RESOURCES["Deliveries"]["Properties"]
QUEUE_TRIES, VISIBILITY = _QUEUE["RedrivePolicy"]["maxReceiveCount"], _QUEUE["VisibilityTimeout"]
TROUBLE = 0.04


class Heard(NamedTuple):
    """What reached an endpoint, and when the Lambda that sent it began."""

    subscription_id: str
    payload: dict
    began: float


class Notices:
    def __init__(self, world):
        self._world = world
        self.heard = []
        self.done = []
        """The fields of each job that has left the queue, with the time at which it did."""
        self.dead_letters = []
        self._records = defaultdict(deque)
        """By item, since the stream keeps only each item's changes in order."""
        self._shards, self._visibility = {}, {}
        world.watchers.append(self._changed)

    def install(self, patch):
        patch.setattr(sqs, "_client", lambda: self)
        patch.setattr(queue_handler, "ThreadPoolExecutor", lambda _: _InTurn())
        # The world has decoded each version already, and the stream only reads them.
        patch.setattr(fan_out, "table_from", lambda item: self._world.decoded[item.body])
        for kind in CHANNELS:
            patch.setitem(CHANNELS, kind, self._endpoint)

    def send_message_batch(self, **request):
        world, entries = self._world, request["Entries"]
        taken = (
            world.rng.randrange(len(entries)) if world.strikes("SQS took part of a batch", TROUBLE) else None
        )
        for entry in entries[:taken]:
            if read_job(entry["MessageBody"]).THINKS:
                if world.strikes("expert's job lost", TROUBLE):
                    continue
                if world.strikes("expert's job late", TROUBLE):
                    world.scheduler.start(self._work, entry["MessageBody"], 40)
                    continue
            for _ in range(1 + world.strikes("job repeated", TROUBLE)):
                world.scheduler.start(self._work, entry["MessageBody"])
        if world.strikes("SQS's reply lost", TROUBLE):
            raise Unavailable("ReadTimeoutError")
        return {} if taken is None else {"Failed": [{"Code": "InternalError"}]}

    def change_message_visibility(self, **request):
        self._visibility[request["ReceiptHandle"]] = request["VisibilityTimeout"]

    def _changed(self, old, new):
        if new and new.key.sort in WATCHED_SORT_KEYS:
            change = {"Keys": row_from(new), "SequenceNumber": new.version, "NewImage": _image(new)}
            change["ApproximateCreationDateTime"] = int(self._world.now)
            self._records[new.key].append({"dynamodb": change | ({"OldImage": _image(old)} if old else {})})
            shard = Trigger(self._world.scheduler, partial(self._read_stream, self._records[new.key]))
            self._shards.setdefault(new.key, shard).pull()

    def _read_stream(self, records):
        world, failures = self._world, 0
        while records:
            world.sleep(world.rng.uniform(0, min(0.1 * 2**failures, 60)))
            batch = list(records)[:RECORDS_A_BATCH]
            failed = self._invoke(stream_handler, batch, STREAM_SECONDS)
            numbers = [record["dynamodb"]["SequenceNumber"] for record in batch]
            done = 0 if failed is None else numbers.index(failed[0]) if failed else len(batch)
            failures = 0 if done else failures + 1
            if failures == STREAM_TRIES:
                self.dead_letters.append(f"a change to {batch[0]['dynamodb']['Keys']['pk']['S']}")
                done, failures = 1, 0
            for _ in range(done):
                records.popleft()

    def _work(self, body, latest=0.05):
        world, handle, wait = self._world, object(), self._world.rng.uniform(0, latest)
        for _ in range(QUEUE_TRIES):
            world.sleep(wait)
            record = {"messageId": "job", "receiptHandle": handle, "body": body}
            if self._invoke(queue_handler, [record], QUEUE_SECONDS) == []:
                self.done.append((json.loads(body), world.now))
                return
            wait = self._visibility.pop(handle, VISIBILITY)
        self.dead_letters.append(body)

    def _invoke(self, module, records, seconds):
        """The ids of the records that failed, or None if the Lambda's answer never came."""
        world = self._world
        try:
            answer = world.run_lambda(module, {"Records": records}, seconds)
        except Killed:
            return None
        if world.strikes("batch sent to its Lambda again", TROUBLE):
            return None
        return [each["itemIdentifier"] for each in answer["batchItemFailures"]]

    def _endpoint(self, _ctx, parcel):
        if self._world.strikes("endpoint down", TROUBLE):
            raise Failed("unreachable")
        self.heard.append(Heard(parcel.subscription.id, dict(parcel.payload), getcurrent().began))
        if self._world.strikes("endpoint's reply lost", TROUBLE):
            raise Failed("timeout", rest=30)


class _InTurn(Executor):
    """Threads would run outside the scheduler."""

    def submit(self, function, *arguments):
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def _image(item):
    return row_from(item) | {"body": {"B": b64encode(item.body)}}
