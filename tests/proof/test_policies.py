"""Every AWS call that each function makes, held against its policy in template.yaml both ways."""

import json
import os
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from pkgutil import resolve_name
from unittest.mock import patch

import pytest
from botocore.client import BaseClient

from paizhuo.times import DAY, HOUR
from paizhuo_api import wiring
from paizhuo_api.chat.platforms import configuration
from paizhuo_api.local.gateway import Invocation
from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Unavailable
from tests.challenges.kit import end_by
from tests.notify.kit import against_bots, listening
from tests.openapi.matches import of_deals
from tests.stack import journeys
from tests.stack.cloudformation import arn, deployed, grants, of_type
from tests.stack.gateway import managing
from tests.stack.samples import OPERATOR_KEY
from tests.stack.stack import LOCAL_SETTINGS, Stack
from tests.support.accounts import as_user
from tests.support.client import play_out
from tests.support.experts import quick_experts
from tests.support.fixtures import FakeClock
from tests.support.template import TABLE_NAME

_STEPS = {
    "Put": "PutItem",
    "Delete": "DeleteItem",
    "Update": "UpdateItem",
    "ConditionCheck": "ConditionCheckItem",
}


def needs_of_call(service, operation, request):
    """The (action, resource) pairs on which IAM judges a call."""
    match service, operation:
        case "dynamodb", "TransactWriteItems":
            steps = [step for item in request["TransactItems"] for step in item.items()]
            return {(f"dynamodb:{_STEPS[kind]}", _table_arn(step)) for kind, step in steps}
        case "dynamodb", "BatchGetItem":
            return {
                ("dynamodb:BatchGetItem", _table_arn({"TableName": name})) for name in request["RequestItems"]
            }
        case "dynamodb", _:
            return {(f"dynamodb:{operation}", _table_arn(request))}
        case "sqs", _:
            return {
                (f"sqs:{operation.removesuffix('Batch')}", arn("sqs", request["QueueUrl"].split("/")[-1]))
            }
        case "apigatewaymanagementapi", _:
            method = operation.removesuffix("Connection").removesuffix("To").upper()
            return {
                (
                    "execute-api:ManageConnections",
                    arn("execute-api", f"SocketApi/live/{method}/@connections/*"),
                )
            }
        case "ssm", "GetParametersByPath":
            return {("ssm:GetParametersByPath", arn("ssm", f"parameter{request['Path']}"))}
    return {(f"{service}:{operation}", "*")}


def _table_arn(request):
    index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
    return arn("dynamodb", f"table/{request['TableName']}{index}")


def needs_of_trigger(trigger):
    """What Lambda itself does with the function's role."""
    source = trigger["EventSourceArn"]
    if ":sqs:" in source:
        return {(f"sqs:{name}", source) for name in ("ReceiveMessage", "DeleteMessage", "GetQueueAttributes")}
    return {
        *((f"dynamodb:{name}", source) for name in ("DescribeStream", "GetRecords", "GetShardIterator")),
        ("dynamodb:ListStreams", "*"),
        ("sqs:SendMessage", trigger["DestinationConfig"]["OnFailure"]["Destination"]),
    }


class Recorder:
    """Runs each function in this process, with the variables that the template gives it."""

    def __init__(self, resources, variables):
        self.clock, self.needs = FakeClock(), defaultdict(set)
        self._variables = LOCAL_SETTINGS | variables
        self._functions, self._contexts = of_type(resources, "Lambda::Function"), {}
        for trigger in of_type(resources, "Lambda::EventSourceMapping").values():
            self.needs[trigger["FunctionName"]] |= needs_of_trigger(trigger)

    def invoke(self, name, event):
        function, call = self._functions[name], BaseClient._make_api_call

        def recorded(client, operation, request):
            self.needs[name] |= needs_of_call(client.meta.service_model.service_name, operation, request)
            return call(client, operation, request)

        with (
            patch.dict(os.environ, function["Environment"]["Variables"] | self._variables),
            patch.object(BaseClient, "_make_api_call", recorded),
        ):
            if name not in self._contexts:
                self._contexts[name] = replace(wiring.context(), clock=self.clock)
            wiring.install(self._contexts[name])
            try:
                return resolve_name(function["Handler"])(event, Invocation())
            finally:
                configuration._provider.cache_clear()  # On AWS, no function sees what another has cached.
                wiring.install(None)


def let_an_apps_tables_run_out(stack, endpoint, clock):
    """One is played to its end by the sweep, one never fills, and at last both are removed."""
    app = stack.api.with_token(stack.api.with_token(OPERATOR_KEY).post("/v1/apps", {"name": "Bot"})["key"])
    app.post("/v1/apps/me/subscriptions", {"type": "webhook", "url": endpoint.url, "topic": "messages"})
    app.post("/v1/chat/messages", {"message_id": "1", "room": "r", "user": {"id": "1"}, "text": "new wushik"})
    user = as_user(app, "1")
    path = against_bots(user, "shengji", options=of_deals("shengji", 6), orders={"autoplay": True})
    while stack.sweep()["visits"]:  # It has more moves than one request plays.
        clock.advance(1)
    assert user.get(path)["status"] == "finished"
    stack.deliver()
    assert any("text" in each.json for each in endpoint.all())
    clock.advance(100 * DAY)
    assert stack.sweep()["visits"]


def count_a_clubs_results(stack, _endpoint, clock):
    """One by the stream, and one by the sweep, as when the stream has stopped."""
    player = stack.api.sign_up()
    club = player.post("/v1/clubs", {"name": "Tea house"})["id"]
    for tables, count in enumerate([stack.deliver, stack.sweep], 1):
        path = against_bots(player, "wushik", club=club, orders={"autoplay": True})
        assert play_out(path, [player])["status"] == "finished"
        clock.advance(HOUR)
        count()
        assert player.get(f"/v1/clubs/{club}/standings?game=wushik")["standings"][0]["tables"] == tables


def be_reminded_on_discord(stack, _endpoint, clock):
    """The reminder is the player's first direct message, so the stream makes their mailbox."""
    with journeys.dealt_on_discord(stack, clock):
        clock.advance(DAY - 1)
        assert stack.sweep()["visits"] and stack.deliver() == 0


def run_a_rooms_daily_challenge(stack, clock):
    """The sweep opens and closes it, and the stream tells the room. In the samples, experts end par."""
    app = stack.api.with_token(stack.api.with_token(OPERATOR_KEY).post("/v1/apps", {"name": "Bot"})["key"])

    def say(user, text):
        message = {"message_id": f"{user} {text}", "room": "r", "user": {"id": user}, "text": text}
        return app.post("/v1/chat/messages", message)

    say("mei", "daily challenge wushik 8pm London")
    clock.advance(DAY)
    stack.sweep()
    entry, _ = (say(user, "take the challenge")["table"] for user in ("mei", "bo"))
    end_by(Context(DynamoDbStore(stack.client("dynamodb"), TABLE_NAME), Settings(), clock), entry, 10)
    clock.advance(DAY)
    stack.sweep()
    assert stack.deliver() == 0
    assert any("final ranking" in each["text"] for each in _feed(app))
    assert "2 challenge points" in say("mei", "challenge standings")["messages"][0]["text"]


def _feed(app):
    page = {"cursor": 0, "more": True}
    while page["more"]:
        page = app.get(f"/v1/apps/me/messages?after={page['cursor']}")
        yield from page["messages"]


def put_off_an_experts_job(stack):
    against_bots(stack.api.sign_up(), "lanzhou", bot_level="expert")
    with patch("paizhuo_api.service.tables.thinking.change_table", side_effect=Unavailable("Throttled")):
        assert stack.think() == 1


@pytest.fixture
def gateway():
    with managing() as gateway:
        yield gateway


def test_each_function_may_make_the_calls_that_it_makes_and_no_others(aws, gateway):
    resources = deployed(**journeys.EVERYTHING_ON)
    recorder = Recorder(resources, gateway.variables)
    new_stack = partial(Stack, resources, recorder.invoke, cache(wiring.aws_client))
    with quick_experts():  # The document is slow, and reads only the code.
        journeys.send_every_sample(new_stack, but=["get_document"], sleep=recorder.clock.advance)
    for journey in (
        journeys.send_on_every_channel,
        partial(journeys.chat_on_telegram, clock=recorder.clock),
        partial(be_reminded_on_discord, clock=recorder.clock),
        partial(count_a_clubs_results, clock=recorder.clock),
        partial(let_an_apps_tables_run_out, clock=recorder.clock),
    ):
        with new_stack() as stack, listening() as endpoint:
            journey(stack, endpoint)
    with new_stack() as stack:
        journeys.play_live(stack, gateway)
    with new_stack() as stack, quick_experts():
        journeys.play_against_experts(stack)
        journeys.ask_the_expert(stack)
        put_off_an_experts_job(stack)
    with new_stack() as stack:
        run_a_rooms_daily_challenge(stack, recorder.clock)
    for name in of_type(resources, "Lambda::Function"):
        assert recorder.needs[name] == grants(resources, name), name


def test_by_default_no_function_may_read_secrets_or_publish():
    resources = deployed()
    for name in of_type(resources, "Lambda::Function"):
        services = {action.split(":")[0] for action, _ in grants(resources, name)}
        assert services <= {"dynamodb", "execute-api", "sqs"}


def test_sockets_open_at_the_stage_that_the_policies_name():
    resources = deployed("cn-north-1")
    stage = resources["SocketStage"]["Properties"]
    variables = resources["ApiFunction"]["Properties"]["Environment"]["Variables"]
    host = f"{stage['ApiId']}.execute-api.cn-north-1.amazonaws.com.cn"
    assert Settings.from_environment(variables).live_url == f"wss://{host}/{stage['StageName']}"
    assert (stage["ApiId"], stage["StageName"]) == ("SocketApi", "live")


def test_a_role_has_no_managed_policy_but_the_one_for_logs():
    for role in of_type(deployed(), "IAM::Role").values():
        assert [each.split("/")[-1] for each in role["ManagedPolicyArns"]] == ["AWSLambdaBasicExecutionRole"]


def test_in_china_every_arn_names_its_partition():
    resources = json.dumps(deployed("cn-northwest-1", ChatSecretsPath="/paizhuo"))
    assert set(re.findall(r"arn:([\w-]+):", resources)) == {"aws-cn"}
