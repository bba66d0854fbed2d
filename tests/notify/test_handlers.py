"""The stream, queue and schedule Lambdas, run on the samples in events/, with moto's DynamoDB and SQS."""

import json
from base64 import b64decode, b64encode
from importlib import import_module
from threading import Thread
from unittest.mock import Mock

import pytest
from botocore.exceptions import EndpointConnectionError

from paizhuo.times import DAY
from paizhuo_api import wiring
from paizhuo_api.local.gateway import Invocation
from paizhuo_api.notify import sqs, stream_handler
from paizhuo_api.notify.fan_out import WATCHED_SORT_KEYS
from paizhuo_api.notify.jobs import read_job
from paizhuo_api.service.accounts.players import Player
from paizhuo_api.service.errors import NewerFormat, TryLater
from paizhuo_api.service.notices.subscriptions import Subscription, Subscriptions
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.table_items import table_from
from paizhuo_api.service.tables.thinking import occasion_of
from paizhuo_api.store.dynamodb import DynamoDbStore, item_from, row_from
from paizhuo_api.store.interface import Conflict, Key, Unavailable
from tests.notify.kit import APP_SUBSCRIPTIONS, SUBSCRIPTIONS, Browser, against_bots, new_app, user_of
from tests.support.experts import quick_experts
from tests.support.fixtures import FakeClock
from tests.support.template import ROOT, TABLE_NAME, template

ALL_DONE = {"batchItemFailures": []}


def sample(name):
    return json.loads((ROOT / "events" / f"{name}.json").read_text(encoding="utf-8"))


def sample_delivery():
    return read_job(sample("queue")["Records"][0]["body"])


def stream_record(old, new):
    def image(item):
        return row_from(item) | {"body": {"B": b64encode(item.body).decode()}}

    [record] = sample("stream")["Records"]
    record["dynamodb"] |= {"OldImage": old and image(old), "NewImage": image(new)}
    return record


class Stack:
    """Runs a function as template.yaml names it, and fails it for any call that the template forbids it."""

    def __init__(self, dynamodb, queue_client):
        self.calls = []
        self._queue = queue_client
        self.queue_url = queue_client.create_queue(QueueName="deliveries")["QueueUrl"]
        for client in (dynamodb, queue_client):
            client.meta.events.register("provide-client-params.*.*", self._note)

    def _note(self, model, params, **_):
        steps = [step for each in params.get("TransactItems", []) for step in each]
        for name in [f"{step}Item" for step in steps] or [model.name]:
            self.calls.append((f"{model.service_model.service_name}:{name.removesuffix('Batch')}", params))

    def run(self, function, event):
        properties = template()["Resources"][function]["Properties"]
        module, _, name = properties["Handler"].rpartition(".")
        self.calls.clear()
        answer = getattr(import_module(module), name)(event, Invocation())
        granted = json.dumps(properties["Policies"])
        assert [action for action, _ in self.calls if f'"{action}"' not in granted] == []
        return answer

    def receive(self):
        """The waiting deliveries, as the event that Lambda would make of them."""
        found = self._queue.receive_message(QueueUrl=self.queue_url, MaxNumberOfMessages=10)
        records = [
            {"messageId": each["MessageId"], "receiptHandle": each["ReceiptHandle"], "body": each["Body"]}
            for each in found.get("Messages", [])
        ]
        return {"Records": records}


@pytest.fixture
def store(dynamodb):
    return DynamoDbStore(dynamodb, TABLE_NAME)


@pytest.fixture
def clock():
    return FakeClock(sample_delivery().queued_at)


@pytest.fixture
def stack(ctx, dynamodb, monkeypatch):
    client = wiring.aws_client("sqs")
    stack = Stack(dynamodb, client)
    monkeypatch.setenv("PAIZHUO_QUEUE_URL", stack.queue_url)
    monkeypatch.setattr(sqs, "_client", lambda: client)
    yield stack
    client.delete_queue(QueueUrl=stack.queue_url)


@pytest.fixture
def table(ctx, dynamodb):
    """The table item of the samples, in the store with its player."""
    image = sample("stream")["Records"][0]["dynamodb"]["NewImage"]
    row = image | {"body": {"B": b64decode(image["body"]["B"])}}
    dynamodb.put_item(TableName=TABLE_NAME, Item=row)
    ctx.store.write([Player(id=sample_delivery().player_id, name="Mei", created_at=0).put()])
    return item_from(row)


def subscribe(ctx, *urls):
    """Gives the player of the samples a webhook for each URL. The first has the sample's id."""
    delivery = sample_delivery()
    ids = [delivery.subscription_id, *map(str, range(1, len(urls)))]
    held = {
        each: Subscription(id=each, type="webhook", address=url, details={"secret": "c2VjcmV0"}, created_at=0)
        for each, url in zip(ids, urls, strict=True)
    }
    ctx.store.write([Subscriptions(owner=delivery.owner, by_id=held).put()])


def test_the_stream_sample_queues_the_queue_sample(ctx, stack, table, endpoint):
    subscribe(ctx, endpoint.url)
    assert stack.run("StreamFunction", sample("stream")) == ALL_DONE
    assert [read_job(each["body"]) for each in stack.receive()["Records"]] == [sample_delivery()]


def test_the_queue_sample_is_delivered(ctx, stack, table, endpoint):
    subscribe(ctx, endpoint.url)
    assert stack.run("QueueFunction", sample("queue")) == ALL_DONE
    assert endpoint.next().json == sample_delivery().payload


def test_the_expert_sample_answers_for_the_experts(ctx, api, stack):
    with quick_experts():
        table_id = against_bots(api.sign_up(), "lanzhou", bot_level="expert").split("/")[-1]
        occasion = occasion_of(load_table(ctx, table_id))
        event = json.dumps(sample("expert")).replace("<table>", table_id).replace("<occasion>", occasion)
        assert stack.run("ExpertFunction", json.loads(event)) == ALL_DONE
        assert not load_table(ctx, table_id).thinking


def test_the_schedule_sample_plays_an_overdue_decision(ctx, clock, stack, table):
    clock.advance(DAY)
    assert stack.run("TimersFunction", sample("schedule")) == {"visits": 1}
    assert table_from(ctx.store.get(table.key)).cursor > table_from(table).cursor


def test_a_record_delivered_twice_gives_the_same_webhook_id(ctx, clock, stack, table, endpoint):
    subscribe(ctx, endpoint.url)
    for _ in range(2):
        stack.run("StreamFunction", sample("stream"))
        clock.advance(60)
    stack.run("QueueFunction", stack.receive())
    first, second = endpoint.all()
    assert first.headers["webhook-id"] == second.headers["webhook-id"] and first.body == second.body


def test_nothing_is_queued_for_a_player_with_no_subscription(stack, table):
    assert stack.run("StreamFunction", sample("stream")) == ALL_DONE
    assert [action for action, _ in stack.calls] == ["dynamodb:BatchGetItem"]


def test_more_deliveries_than_one_sqs_call_takes_are_all_queued(ctx, stack, table, endpoint):
    subscribe(ctx, *[endpoint.url] * 12)
    stack.run("StreamFunction", sample("stream"))
    assert len(stack.receive()["Records"] + stack.receive()["Records"]) == 12


def test_an_item_of_a_newer_format_stops_the_batch_and_is_a_fault(ctx, stack, table, endpoint, capsys):
    subscribe(ctx, endpoint.url)
    before, newer, after = (sample("stream")["Records"][0] for _ in range(3))
    newer["dynamodb"]["NewImage"]["format"] = {"N": "99"}
    newer["dynamodb"]["SequenceNumber"] = "2"
    answer = stack.run("StreamFunction", {"Records": [before, newer, after]})
    assert answer == {"batchItemFailures": [{"itemIdentifier": "2"}]}
    assert len(stack.receive()["Records"]) == 1
    assert '"Faults"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("error", "age", "is_retried"),
    [
        (KeyError(), 119, True),
        (KeyError(), 120, False),
        (NewerFormat(), 120, False),
        (Unavailable("ThrottlingException"), DAY, True),
        (Conflict(), DAY, True),
        (TryLater("busy", "", "", retry_after=1), DAY, True),
    ],
)
def test_an_outage_is_waited_out_but_a_faulty_record_holds_up_the_rest_for_two_minutes(
    ctx, stack, table, endpoint, monkeypatch, capsys, error, age, is_retried
):
    subscribe(ctx, endpoint.url)
    failing, after = (sample("stream")["Records"][0] for _ in range(2))
    failing["dynamodb"] |= {"SequenceNumber": "2", "ApproximateCreationDateTime": ctx.now() - age}
    monkeypatch.setattr(stream_handler, "jobs_for", Mock(side_effect=[error, [sample_delivery()]]))
    answer = stack.run("StreamFunction", {"Records": [failing, after]})
    assert answer == ({"batchItemFailures": [{"itemIdentifier": "2"}]} if is_retried else ALL_DONE)
    assert len(stack.receive()["Records"]) == (0 if is_retried else 1)
    assert '"Faults"' in capsys.readouterr().out


def test_an_old_record_waits_for_a_queue_that_is_down(ctx, stack, table, endpoint, monkeypatch):
    subscribe(ctx, endpoint.url)
    [record] = sample("stream")["Records"]
    record["dynamodb"] |= {"SequenceNumber": "2", "ApproximateCreationDateTime": ctx.now() - DAY}
    monkeypatch.setattr(sqs, "_client", Mock(side_effect=EndpointConnectionError(endpoint_url="")))
    assert stack.run("StreamFunction", {"Records": [record]})["batchItemFailures"] == [
        {"itemIdentifier": "2"}
    ]


def test_a_delivery_that_cannot_be_read_is_left_for_the_dead_letter_queue(ctx, stack, table, endpoint):
    subscribe(ctx, endpoint.url)
    [good] = sample("queue")["Records"]
    newer = good | {"messageId": "newer", "body": json.dumps(json.loads(good["body"]) | {"format": 99})}
    answer = stack.run("QueueFunction", {"Records": [newer, good | {"messageId": "torn", "body": "{"}, good]})
    assert answer == {"batchItemFailures": [{"itemIdentifier": "newer"}, {"itemIdentifier": "torn"}]}
    assert len(endpoint.all()) == 1


def test_a_failed_delivery_backs_off_by_its_visibility(ctx, stack, table, endpoint):
    subscribe(ctx, endpoint.url)
    endpoint.status, endpoint.headers = 503, {"Retry-After": "900"}
    stack.run("StreamFunction", sample("stream"))
    [record] = stack.receive()["Records"]
    answer = stack.run("QueueFunction", {"Records": [record]})
    assert answer == {"batchItemFailures": [{"itemIdentifier": record["messageId"]}]}
    action, params = stack.calls[-1]
    assert (action, params["VisibilityTimeout"]) == ("sqs:ChangeMessageVisibility", 900)


def test_hanging_endpoints_delay_nobody_else_in_their_batch(ctx, stack, table, endpoint):
    subscribe(ctx, *[f"{endpoint.url}/hang"] * 9, f"{endpoint.url}/quick")
    stack.run("StreamFunction", sample("stream"))
    invocation = Thread(target=stack.run, args=["QueueFunction", stack.receive()])
    invocation.start()
    # Had any of them waited for another's deadline, the table would show a timeout by now.
    paths = sorted(endpoint.next().path for _ in range(10))
    held = Subscriptions.find(ctx, Key(sample_delivery().owner, "subscriptions")).by_id.values()
    endpoint.closing.set()
    invocation.join()
    assert paths == ["/hang"] * 9 + ["/quick"] and not any(each.trouble for each in held)


def test_chat_messages_and_pushes_need_no_more_than_the_template_grants(api, ctx, stack, endpoint):
    app = new_app(api)
    app.post(APP_SUBSCRIPTIONS, {"type": "webhook", "url": endpoint.url, "topic": "messages"})
    said = {"message_id": "1", "room": "hall", "user": {"id": "mei", "name": "Mei"}, "text": "new wushik"}
    table_id, mei = app.post("/v1/chat/messages", said)["table"], user_of(app, "mei")
    mei.post(SUBSCRIPTIONS, Browser().subscription(f"{endpoint.url}/push"))
    lobby = ctx.store.get(Key(f"table#{table_id}", "table"))
    mei.post(f"/v1/tables/{table_id}/bots")
    assert (
        stack.run("StreamFunction", {"Records": [stream_record(lobby, ctx.store.get(lobby.key))]}) == ALL_DONE
    )
    assert stack.run("QueueFunction", stack.receive()) == ALL_DONE
    assert {each.path for each in endpoint.all()} == {"/", "/push"}


def test_the_template_filters_the_stream_to_what_is_watched():
    [only] = template()["Resources"]["StreamTrigger"]["Properties"]["FilterCriteria"]["Filters"]
    assert json.loads(only["Pattern"])["dynamodb"] == {"Keys": {"sk": {"S": list(WATCHED_SORT_KEYS)}}}
