"""What the adapters send, and what the mocks and samples send them, before judges that others wrote."""

import json
import os
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from paizhuo_api.local.cli import main
from tests.chat.platforms.group import private, public, text_of
from tests.chat.platforms.mocks.base import Person
from tests.stack.samples import SAMPLES

pytestmark = pytest.mark.slow

PEOPLE = [Person(2**51 + number, name * 32) for number, name in enumerate("😀*@_")]


@pytest.fixture
def traffic(group):
    """A mock that has had every kind of call, and the largest hand. It asserts the limits itself."""
    assert main(["register", group.mock.name, "https://paizhuo.invalid"]) == 0
    first, *_, last = PEOPLE
    group.mock.unreachable.add(last.id)
    shown = group.say(first, "new shengji decks=4")
    shown += group.say(first, "help shengji") + group.whisper(first, "rules lanzhou")
    for person in PEOPLE[1:]:
        group.press(person, public(shown)[0], "join") if group.mock.has_buttons else group.say(person, "join")
    group.mock.unreachable.clear()
    person, _ = group.asked()
    hand = group.hand(group.table, person)
    assert sum(map(hand.en.count, [*"♠♥♦♣", "Joker", "joker"])) >= 54
    assert hand.zh in text_of(private(group.say(person, "手牌"), person))
    group.say(person, "hint")
    return group.mock


def sample(name):
    return json.loads(json.loads(SAMPLES[name].read_bytes())["body"])


@pytest.mark.parametrize("platform", ["telegram"])
def test_aiogram_knows_every_field_to_and_from_telegram(traffic):
    from aiogram import methods, types  # It takes seconds, so only the process that runs this test pays.
    from pydantic import BaseModel

    def unknown_fields(value):
        if isinstance(value, list):
            return [name for each in value for name in unknown_fields(each)]
        if not isinstance(value, BaseModel):
            return []
        return [*(value.model_extra or ()), *unknown_fields(list(vars(value).values()))]

    sent = [{"method": call.path.split("/")[-1], **call.body} for call in traffic.calls]
    sent += filter(None, traffic.responses)
    assert len({each["method"] for each in sent}) == 5
    for fields in map(dict, sent):
        name = fields.pop("method")
        assert unknown_fields(getattr(methods, name[0].upper() + name[1:]).model_validate(fields)) == []
    for update in [*traffic.updates, sample("post_telegram_update")]:
        assert unknown_fields(types.Update.model_validate(update)) == []


@pytest.mark.skipif(
    not os.environ.get("PAIZHUO_DISCORD_SCHEMA"),
    reason="PAIZHUO_DISCORD_SCHEMA does not name a copy of openapi.json from discord/discord-api-spec",
)
@pytest.mark.parametrize("platform", ["discord"])
def test_discords_schema_admits_every_call_and_response(traffic):
    document = json.loads(Path(os.environ["PAIZHUO_DISCORD_SCHEMA"]).read_bytes())
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema.setdefault("additionalProperties", False)  # Or a misspelt field would pass.
    routes = {
        "messages": "/channels/{channel_id}/messages",
        "channels": "/users/@me/channels",
        "commands": "/applications/{application_id}/commands",
        "@me": "/applications/@me",
        "@original": "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
        "callback": "/interactions/{interaction_id}/{interaction_token}/callback",
    }
    sent = [(call.method, call.path.split("/")[-1], call.body) for call in traffic.calls if call.body]
    sent += [("POST", "callback", response) for response in traffic.responses]
    assert {route for _, route, _ in sent} == set(routes)
    for method, route, body in sent:
        content = document["paths"][routes[route]][method.lower()]["requestBody"]["content"]
        schema = content["application/json"]["schema"] | {"components": document["components"]}
        Draft202012Validator(schema).validate(body)


@pytest.mark.parametrize("platform", ["discord"])
def test_the_largest_hand_fits_discord_without_an_embed(traffic):
    hand, hint = [call.body for call in traffic.calls if call.path.endswith("@original")][-2:]
    assert "54" in hand["content"] and "embeds" not in hand | hint


@pytest.mark.parametrize("platform", ["qq"])
def test_nonebot_would_build_the_same_segments_and_reads_the_events(traffic):
    from nonebot.adapters.onebot.v11 import GroupMessageEvent, Message, MessageSegment, PrivateMessageEvent

    build = {"text": lambda text: MessageSegment.text(text), "at": lambda qq: MessageSegment.at(qq)}
    kinds = set()
    for segments in [call.body["message"] for call in traffic.calls if call.body]:
        built = Message(build[each["type"]](**each["data"]) for each in segments)
        assert [{"type": each.type, "data": each.data} for each in built] == segments
        assert Message(str(built)) == built
        kinds |= {each.type for each in built}
    assert kinds == set(build)
    for event in [*traffic.updates, sample("post_qq_event")]:
        (GroupMessageEvent if "group_id" in event else PrivateMessageEvent).model_validate(event)
