"""APNs and FCM, against moto's SNS."""

import json

import pytest

from paizhuo_api import wiring
from paizhuo_api.notify.channels import mobile
from paizhuo_api.notify.workers import attempt
from tests.notify.kit import SUBSCRIPTIONS, against_bots, listed, take_deliveries

VARIABLES = {"APNS": "APNS", "APNS_SANDBOX": "APNS_SANDBOX", "GCM": "FCM"}


@pytest.fixture
def sns(aws, monkeypatch):
    """A client, whose `published` lists what has been sent through it."""
    client = wiring.aws_client("sns")
    client.published, arns = [], []
    client.meta.events.register(
        "provide-client-params.sns.Publish", lambda params, **_: client.published.append(params)
    )
    monkeypatch.setattr(mobile, "_client", lambda: client)
    for platform, variable in VARIABLES.items():
        made = client.create_platform_application(Name="paizhuo", Platform=platform, Attributes={})
        arns.append(made["PlatformApplicationArn"])
        monkeypatch.setenv(f"PAIZHUO_{variable}_APPLICATION", arns[-1])
    yield client
    for arn in arns:
        client.delete_platform_application(PlatformApplicationArn=arn)


def turn_for(api, ctx, device):
    player = api.sign_up()
    player.post(SUBSCRIPTIONS, device)
    against_bots(player, "shengji")
    [delivery] = take_deliveries(ctx)
    return player, delivery


def last_payload(sns, platform):
    assert sns.published[-1]["MessageStructure"] == "json"
    return json.loads(json.loads(sns.published[-1]["Message"])[platform])


@pytest.mark.parametrize(("sandbox", "platform"), [(False, "APNS"), (True, "APNS_SANDBOX")])
def test_apns_gets_an_alert_with_the_notice_beside_it(api, ctx, sns, sandbox, platform):
    _, delivery = turn_for(api, ctx, {"type": "apns", "token": "<0A1B2C3D 4e5f6a7b>", "sandbox": sandbox})
    assert attempt(ctx, delivery).fate == "Delivered"
    aps = {"alert": {"title": "Shengji", "body": "It is your turn."}, "sound": "default"}
    assert last_payload(sns, platform) == {"aps": aps, **delivery.payload}
    endpoint = sns.published[-1]["TargetArn"]
    assert f"/{platform}/" in endpoint
    assert sns.get_endpoint_attributes(EndpointArn=endpoint)["Attributes"]["Token"] == "0a1b2c3d4e5f6a7b"


def test_fcm_gets_an_alert_in_the_players_language_and_only_strings_as_data(api, ctx, sns):
    player, delivery = turn_for(api, ctx, {"type": "fcm", "token": "abc:DEF_1-2"})
    player.patch("/v1/me", {"lang": "zh"})
    attempt(ctx, delivery)
    message = last_payload(sns, "GCM")["fcmV1Message"]["message"]
    assert message["notification"] == {"title": "升级", "body": "轮到你了。"}
    assert message["data"] == delivery.payload | {"cursor": str(delivery.payload["cursor"])}


def test_a_dead_token_ends_its_subscription_and_registering_again_revives_it(api, ctx, sns):
    device = {"type": "fcm", "token": "dead"}
    player, delivery = turn_for(api, ctx, device)
    attempt(ctx, delivery)
    sns.set_endpoint_attributes(EndpointArn=sns.published[-1]["TargetArn"], Attributes={"Enabled": "false"})
    assert attempt(ctx, delivery) == ("Dropped", None)
    assert listed(player) == []
    player.post(SUBSCRIPTIONS, device)
    assert attempt(ctx, delivery).fate == "Delivered"


def test_a_token_that_cannot_be_one_is_refused(api, sns):
    for device in ({"type": "apns", "token": "not hex"}, {"type": "fcm", "token": " "}):
        assert api.sign_up().refusal("POST", SUBSCRIPTIONS, device) == (422, "invalid_device_token")
