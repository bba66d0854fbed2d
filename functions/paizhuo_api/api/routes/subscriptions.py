"""Where notices are sent."""

from typing import Any

from typing_extensions import TypedDict

from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.accounts.apps import app_partition
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.notices import subscribing
from paizhuo_api.service.notices.destinations import NewAppWebhook, NewSubscription
from paizhuo_api.service.notices.push_keys import push_key
from paizhuo_api.service.notices.subscribing import NoticeOnItsWay, SubscriptionList, SubscriptionView

router = Router("notices")

_MINE = "/v1/me/subscriptions"
_APPS = "/v1/apps/me/subscriptions"
_FOR_AN_APP: dict[str, Any] = {"needs_token": False, "needs_app": True}


class PublicPushKey(TypedDict):
    """In base64url."""

    key: str


@router.route("GET", "/v1/push-key", needs_token=False)
def get_push_key(call: Call) -> PublicPushKey:
    """Get the `applicationServerKey` with which a browser subscribes to Web Push."""
    return {"key": push_key(call.ctx).public}


@router.route("POST", _MINE, status=201, refusals=(403, 404, 409, 429))
def subscribe(call: Call, body: NewSubscription) -> SubscriptionView:
    """Have your notices sent somewhere. The same again makes no second one, and switches it on."""
    return subscribing.subscribe_player(call.ctx, call.caller, body)


@router.route("GET", _MINE)
def list_subscriptions(call: Call) -> SubscriptionList:
    """List your subscriptions, and see which are failing."""
    return subscribing.list_subscriptions(call.ctx, player_partition(call.caller.player_id))


@router.route("POST", _MINE + "/{subscription_id}/test", status=202, refusals=(409, 429))
def send_test_notice(call: Call, subscription_id: str) -> NoticeOnItsWay:
    """Send a notice of type `test`. The list of subscriptions then shows what came of it."""
    player_id = call.caller.player_id
    return subscribing.request_test(call.ctx, player_partition(player_id), subscription_id, player_id)


@router.route("DELETE", _MINE + "/{subscription_id}", status=204)
def unsubscribe(call: Call, subscription_id: str) -> None:
    """Remove a subscription."""
    subscribing.unsubscribe(call.ctx, player_partition(call.caller.player_id), subscription_id)


@router.route("POST", _APPS, status=201, refusals=(429,), **_FOR_AN_APP)
def subscribe_app(call: Call, body: NewAppWebhook) -> SubscriptionView:
    """As an app, take all your users' notices, or your ready-made chat messages, at one webhook."""
    return subscribing.subscribe_app(call.ctx, call.app_id, body)


@router.route("GET", _APPS, **_FOR_AN_APP)
def list_app_subscriptions(call: Call) -> SubscriptionList:
    """List the app's subscriptions, and see which are failing."""
    return subscribing.list_subscriptions(call.ctx, app_partition(call.app_id))


@router.route("POST", _APPS + "/{subscription_id}/test", status=202, refusals=(429,), **_FOR_AN_APP)
def send_app_test_notice(call: Call, subscription_id: str) -> NoticeOnItsWay:
    """Send a notice of type `test` to one of the app's webhooks."""
    return subscribing.request_test(call.ctx, app_partition(call.app_id), subscription_id)


@router.route("DELETE", _APPS + "/{subscription_id}", status=204, **_FOR_AN_APP)
def unsubscribe_app(call: Call, subscription_id: str) -> None:
    """Remove one of the app's subscriptions."""
    subscribing.unsubscribe(call.ctx, app_partition(call.app_id), subscription_id)
