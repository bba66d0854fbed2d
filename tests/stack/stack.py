"""The template's table and queues on moto, with what AWS does between them and the functions."""

import json
from base64 import b64encode
from datetime import datetime

from paizhuo_api.local.gateway import http_event, reply_from
from tests.stack.cloudformation import ACCOUNT, of_type
from tests.support.client import Client
from tests.support.sockets import ticket_for
from tests.support.template import ROOT, TABLE_NAME, table_shape

# An endpoint on loopback is the only one that a test may send to.
LOCAL_SETTINGS = {"PAIZHUO_ALLOW_PRIVATE_WEBHOOKS": "true"}


class Stack:
    """`invoke(function, event)` runs a function by its logical id. `client(service)` makes a boto3 client."""

    def __init__(self, resources, invoke, client):
        self.api = Client(self._send)
        self.invoke, self.client = invoke, client
        self._triggers = of_type(resources, "Lambda::EventSourceMapping")
        self._dynamodb, self._streams, self._sqs = map(client, ("dynamodb", "dynamodbstreams", "sqs"))
        self._queue_names = list(of_type(resources, "SQS::Queue"))
        self._position = {"ShardIteratorType": "TRIM_HORIZON"}

    def __enter__(self):
        table = self._dynamodb.create_table(TableName=TABLE_NAME, **table_shape())
        self._stream_arn = table["TableDescription"]["LatestStreamArn"]
        for name in self._queue_names:
            self._sqs.create_queue(QueueName=name)
        return self

    def __exit__(self, *_):
        self._dynamodb.delete_table(TableName=TABLE_NAME)
        for name in self._queue_names:
            self._sqs.delete_queue(QueueUrl=_queue_url(name))

    def sweep(self):
        return self.invoke("TimersFunction", json.loads((ROOT / "events/schedule.json").read_bytes()))

    def open_socket(self, player, connection_id):
        """Says how the handshake was answered."""
        sample = (ROOT / "events/socket.json").read_text(encoding="utf-8")
        event = json.loads(sample.replace("<ticket>", ticket_for(player)))
        event["requestContext"]["connectionId"] = connection_id
        return self.invoke("SocketFunction", event)["statusCode"]

    def deliver(self):
        """Takes all that has been written through the stream and the queue. Says how much must wait."""
        self._drain_stream(self._triggers["StreamTrigger"])
        return self._drain_queue(self._triggers["QueueTrigger"])

    def think(self):
        """Runs the experts' function on all that has been written. Says how much must wait."""
        self._drain_stream(self._triggers["StreamTrigger"])
        return self._drain_queue(self._triggers["ExpertTrigger"])

    def _send(self, method, target, headers, body):
        return reply_from(self.invoke("ApiFunction", http_event(method, target, headers.items(), body)))

    def _drain_stream(self, trigger):
        patterns = [json.loads(each["Pattern"]) for each in trigger["FilterCriteria"]["Filters"]]
        while records := self._next_records(trigger["BatchSize"]):
            if wanted := [each for each in records if any(_matches(one, each) for one in patterns)]:
                event = json.loads(json.dumps({"Records": wanted}, default=_as_lambda_writes_it))
                assert self.invoke(trigger["FunctionName"], event) == {"batchItemFailures": []}

    def _next_records(self, most):
        """With a new iterator each time, since moto's go wrong after a cancelled transaction."""
        [shard] = self._streams.describe_stream(StreamArn=self._stream_arn)["StreamDescription"]["Shards"]
        iterator = self._streams.get_shard_iterator(
            StreamArn=self._stream_arn, ShardId=shard["ShardId"], **self._position
        )
        records = self._streams.get_records(ShardIterator=iterator["ShardIterator"], Limit=most)["Records"]
        if records:
            last = records[-1]["dynamodb"]["SequenceNumber"]
            self._position = {"ShardIteratorType": "AFTER_SEQUENCE_NUMBER", "SequenceNumber": last}
        return records

    def _drain_queue(self, trigger):
        url, waiting = _queue_url(trigger["EventSourceArn"].split(":")[-1]), 0
        request = {"QueueUrl": url, "MaxNumberOfMessages": trigger["BatchSize"]}
        while messages := self._sqs.receive_message(**request).get("Messages"):
            records = [
                {"messageId": each["MessageId"], "receiptHandle": each["ReceiptHandle"], "body": each["Body"]}
                for each in messages
            ]
            failures = self.invoke(trigger["FunctionName"], {"Records": records})["batchItemFailures"]
            waiting += len(failures)
            for record in records:
                if {"itemIdentifier": record["messageId"]} not in failures:
                    self._sqs.delete_message(QueueUrl=url, ReceiptHandle=record["receiptHandle"])
        return waiting


def _queue_url(name):
    return f"http://127.0.0.1/{ACCOUNT}/{name}"


def _matches(pattern, value):
    if isinstance(pattern, list):
        return value in pattern
    return all(name in value and _matches(part, value[name]) for name, part in pattern.items())


def _as_lambda_writes_it(value):
    return value.timestamp() if isinstance(value, datetime) else b64encode(value).decode()
