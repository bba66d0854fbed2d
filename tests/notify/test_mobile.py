"""APNs and FCM, against moto's SNS."""

import json

import pytest

from paizhuo_api import wiring
from paizhuo_api.notify.channels import mobile
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.notices.devices import device_id, device_key
from paizhuo_api.store.interface import Delete
from tests.notify.kit import SUBSCRIPTIONS, against_bots, listed, new_app, take_deliveries, user_of

VARIABLES = {"APNS": "APNS", "APNS_SANDBOX": "APNS_SANDBOX", "GCM": "FCM"}
PHONE = {"type": "fcm", "token": "phone"}
PHONES_KEY = device_key(device_id("GCM", "phone"))


@pytest.fixture
def sns(aws, monkeypatch):
    """A client, whose `published` lists what has been sent through it."""
    client = wiring.aws_client("sns")
    client.published, arns = [], []
    client.endpoints = lambda: [
        each
        for arn in arns
        for each in client.list_endpoints_by_platform_application(PlatformApplicationArn=arn)["Endpoints"]
    ]
    client.meta.events.register(
        "provide-client-params.sns.Publish", lambda params, **_: client.published.append(params)
    )
    monkeypatch.setattr(mobile, "_client", lambda: client)
    for platform, variable in VARIABLES.items():
        made = client.create_platform_application(Name="paizhuo", Platform=platform, Attributes={})
        arns.append(made["PlatformApplicationArn"])
        monkeypatch.setenv(f"PAIZHUO_{variable}_APPLICATION", arns[-1])
    yield client
    for endpoint in client.endpoints():
        client.delete_endpoint(EndpointArn=endpoint["EndpointArn"])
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
    assert json.loads(sns.published[-1]["Message"]).keys() == {"default", platform}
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
    assert json.loads(sns.published[-1]["Message"])["default"] == "轮到你了。"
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


def work(ctx):
    """The fate of each job that the writes so far lead to."""
    fates = []
    while jobs := take_deliveries(ctx):
        fates += [attempt(ctx, job).fate for job in jobs]
    return fates


def with_endpoint(ctx, player, **more):
    """The address of a subscription that has been sent a notice."""
    path = f"{SUBSCRIPTIONS}/{player.post(SUBSCRIPTIONS, PHONE | more)['id']}"
    player.post(f"{path}/test")
    assert set(work(ctx)) == {"Delivered"}
    return path


def is_forgotten(ctx, sns):
    work(ctx)
    return (sns.endpoints(), ctx.store.get(PHONES_KEY)) == ([], None)


@pytest.mark.parametrize("from_an_earlier_release", [False, True])
@pytest.mark.parametrize("way", ["unsubscribe", "register again", "dead token", "revoke", "player", "app"])
def test_an_endpoint_goes_with_its_subscription_but_not_in_the_request(
    api, ctx, sns, way, from_an_earlier_release
):
    app = new_app(api)
    player = user_of(app, "1") if way == "app" else api.sign_up()
    token = player.post("/v1/me/tokens") if way == "revoke" else None
    path = with_endpoint(ctx, api.with_token(token["token"]) if token else player)
    if from_an_earlier_release:
        ctx.store.write([Delete(PHONES_KEY)])
    match way:
        case "unsubscribe":
            player.delete(path)
        case "register again":
            player.post(SUBSCRIPTIONS, PHONE)
            assert not is_forgotten(ctx, sns)
            player.delete(path)
        case "dead token":
            [endpoint] = sns.endpoints()
            sns.set_endpoint_attributes(EndpointArn=endpoint["EndpointArn"], Attributes={"Enabled": "false"})
            player.post(f"{path}/test")
        case "revoke":
            player.delete(f"/v1/me/tokens/{token['id']}")
        case "player":
            player.delete("/v1/me")
        case "app":
            app.delete("/v1/apps/me")
    assert len(sns.endpoints()) == 1
    assert is_forgotten(ctx, sns)


def test_an_endpoint_stays_while_any_subscription_of_any_player_names_its_token(api, ctx, sns):
    mei, bo = api.sign_up(), api.sign_up()
    table = against_bots(mei).split("/")[-1]
    first, second = with_endpoint(ctx, mei), with_endpoint(ctx, mei, table=table)
    bo.post(SUBSCRIPTIONS, PHONE)  # Nothing has been sent to this one.
    kept = sns.endpoints()
    for path in first, second:
        mei.delete(path)
        assert (work(ctx), sns.endpoints()) == ([], kept)
    bo.delete("/v1/me")
    assert is_forgotten(ctx, sns)


def test_a_phone_that_was_never_sent_anything_leaves_no_job(api, ctx, sns):
    player = api.sign_up()
    player.delete(f"{SUBSCRIPTIONS}/{player.post(SUBSCRIPTIONS, PHONE)['id']}")
    assert work(ctx) == [] and is_forgotten(ctx, sns)


def test_a_late_job_spares_an_endpoint_that_is_in_use_again(api, ctx, sns):
    player = api.sign_up()
    player.delete(with_endpoint(ctx, player))
    [job] = take_deliveries(ctx)
    with_endpoint(ctx, api.sign_up())
    assert (attempt(ctx, job).fate, len(sns.endpoints())) == ("Dropped", 1)


@pytest.mark.parametrize("as_aws_says_it", [False, True])
def test_an_endpoint_that_was_deleted_under_a_subscription_is_made_again(api, ctx, sns, as_aws_says_it):
    def reword(parsed, **_):
        if as_aws_says_it and "Error" in parsed:
            reason = "Invalid parameter: TargetArn Reason: No endpoint found for the target arn specified"
            parsed["Error"] |= {"Code": "InvalidParameter", "Message": reason}

    player = api.sign_up()
    path = with_endpoint(ctx, player)
    sns.delete_endpoint(EndpointArn=sns.published[-1]["TargetArn"])
    sns.meta.events.register("after-call.sns.Publish", reword)
    player.post(f"{path}/test")
    assert (work(ctx), len(sns.endpoints())) == (["Delivered"], 1)
    player.delete(path)
    assert is_forgotten(ctx, sns)


def test_an_endpoint_that_is_made_as_its_subscription_ends_is_deleted_too(api, ctx, sns):
    player, delivery = turn_for(api, ctx, PHONE)
    sns.meta.events.register("after-call.sns.CreatePlatformEndpoint", lambda **_: player.delete("/v1/me"))
    attempt(ctx, delivery)
    assert len(sns.endpoints()) == 1
    assert is_forgotten(ctx, sns)
