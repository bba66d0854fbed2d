"""APNs and FCM, through SNS."""

import json
import re
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from paizhuo_api.notify.channels.alerts import Alert, alert_for
from paizhuo_api.notify.channels.contract import Failed, Gone, Parcel
from paizhuo_api.service.context import Context
from paizhuo_api.service.notices.devices import Device, device_key, note_endpoint
from paizhuo_api.service.notices.notice_settings import notice_settings
from paizhuo_api.service.notices.subscriptions import Subscription, change_subscriptions
from paizhuo_api.store.interface import Conflict
from paizhuo_api.wiring import aws_client

if TYPE_CHECKING:
    from types_boto3_sns import SNSClient

_DELETED = "No endpoint found"
"""SNS says this with the same code as for a malformed message."""


def send_apns(ctx: Context, parcel: Parcel) -> None:
    alert = alert_for(parcel, ctx.now())
    aps = {"alert": {"title": alert.title, "body": alert.body}, "sound": "default"}
    attributes = {
        "AWS.SNS.MOBILE.APNS.PUSH_TYPE": "alert",
        "AWS.SNS.MOBILE.APNS.COLLAPSE_ID": alert.collapse_id,
        f"AWS.SNS.MOBILE.{parcel.subscription.details['platform']}.TTL": str(alert.seconds_to_live),
    }
    _publish(ctx, parcel, alert, {"aps": aps, **parcel.payload}, attributes)


def send_fcm(ctx: Context, parcel: Parcel) -> None:
    alert = alert_for(parcel, ctx.now())
    _publish(ctx, parcel, alert, {"fcmV1Message": {"message": _fcm_message(parcel, alert)}}, {})


def _fcm_message(parcel: Parcel, alert: Alert) -> dict[str, Any]:
    return {
        "notification": {"title": alert.title, "body": alert.body},
        # FCM takes only strings here.
        "data": {name: str(value) for name, value in parcel.payload.items() if value is not None},
        "android": {
            "priority": "high",
            "ttl": f"{alert.seconds_to_live}s",
            "notification": {"tag": alert.collapse_id},
        },
    }


def delete_unused_endpoint(ctx: Context, device_id: str) -> bool:
    """If someone subscribes meanwhile, their next notice finds the endpoint gone and makes another."""
    device = Device.find(ctx, device_key(device_id))
    if device is None or device.users:
        return False
    _client().delete_endpoint(EndpointArn=device.endpoint)
    with suppress(Conflict):
        ctx.store.write([device.delete()])
    return True


def _publish(
    ctx: Context, parcel: Parcel, alert: Alert, payload: dict[str, Any], attributes: dict[str, str]
) -> None:
    """Only a dead token is the subscriber's doing. Other errors, such as expired credentials, are ours."""
    sns, details = _client(), parcel.subscription.details
    publish = partial(
        sns.publish,
        MessageStructure="json",
        Message=json.dumps({"default": alert.body, details["platform"]: json.dumps(payload)}),
        MessageAttributes={
            name: {"DataType": "String", "StringValue": value} for name, value in attributes.items()
        },
    )
    try:
        try:
            publish(TargetArn=details.get("endpoint") or _enabled_endpoint(ctx, sns, parcel))
        except (sns.exceptions.InvalidParameterException, sns.exceptions.NotFoundException) as error:
            if not (isinstance(error, sns.exceptions.NotFoundException) or _DELETED in str(error)):
                raise
            publish(TargetArn=_enabled_endpoint(ctx, sns, parcel))
    except sns.exceptions.EndpointDisabledException:
        raise Gone from None


def _enabled_endpoint(ctx: Context, sns: "SNSClient", parcel: Parcel) -> str:
    device, endpoint = parcel.subscription.device, _endpoint_for(sns, parcel.subscription)
    # SNS gives a token its old endpoint, and leaves that disabled if it was.
    sns.set_endpoint_attributes(EndpointArn=endpoint, Attributes={"Enabled": "true"})

    def remember(held: dict[str, Subscription]) -> bool:
        sharing = [each for each in held.values() if each.device == device]
        for each in sharing:
            each.details["endpoint"] = endpoint
        return bool(sharing)

    if device and not change_subscriptions(ctx, parcel.owner, remember):
        note_endpoint(ctx, device, endpoint)
    return endpoint


def _endpoint_for(sns: "SNSClient", device: Subscription) -> str:
    application = notice_settings().application(device.details["platform"])
    if not application:
        raise Failed("push_not_configured")
    try:
        made = sns.create_platform_endpoint(PlatformApplicationArn=application, Token=device.address)
    except sns.exceptions.InvalidParameterException as error:
        # If the token has an endpoint with other attributes, only the message says which.
        if existing := re.search(r"Endpoint (arn:\S+) already exists", str(error)):
            return existing[1]
        raise Failed("invalid_device_token") from None
    return made["EndpointArn"]


@cache
def _client() -> "SNSClient":
    client: SNSClient = aws_client("sns")
    return client
