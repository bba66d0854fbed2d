"""Things to do on a stack, which between them reach every AWS service that the functions use."""

import time
from contextlib import contextmanager

from tests.chat.platforms.group import MEI
from tests.chat.platforms.mocks.discord import MockDiscord
from tests.notify.kit import Browser, against_bots, webhook
from tests.stack.cloudformation import arn
from tests.stack.samples import OPERATOR_KEY, SAMPLES, filled_in

EVERYTHING_ON = {
    "OperatorKey": OPERATOR_KEY,
    "FcmApplicationArn": arn("sns", "app/GCM/journeys"),
    "ChatSecretsPath": "/journeys",
    "RateLimits": "false",
}

_NEED_A_PLATFORM = ("post_telegram_update", "post_discord_interaction", "post_qq_event")


def send_every_sample(new_stack, but=()):
    names = [name for name in SAMPLES if name not in (*_NEED_A_PLATFORM, *but)]
    # moto copies the whole table for each transaction, so a fresh one now and then is quicker.
    for start in range(0, len(names), 5):
        with new_stack() as stack:
            for name in names[start : start + 5]:
                answer = stack.invoke("ApiFunction", filled_in(name, stack.api))
                assert answer["statusCode"] < 300, (name, answer)


def send_on_every_channel(stack, endpoint):
    stack.client("sns").create_platform_application(Name="journeys", Platform="GCM", Attributes={})
    player, browser = stack.api.sign_up(), Browser()
    webhook(player, f"{endpoint.url}/hook")
    player.post("/v1/me/subscriptions", browser.subscription(f"{endpoint.url}/push"))
    player.post("/v1/me/subscriptions", {"type": "fcm", "token": "device"})
    against_bots(player, "shengji")
    assert stack.deliver() == 0
    hook, push = sorted(endpoint.all())
    assert hook.json["id"] == browser.read(push.body)["id"]
    for endpoint.status, put_off in (500, 2), (410, 0):
        against_bots(player, "shengji")
        assert stack.deliver() == put_off


def chat_on_telegram(stack, endpoint, clock=time.time):
    """The endpoint stands in for Telegram, and takes no message."""
    settings = {"token": "1:token", "secret": "secret", "username": "table_bot", "url": endpoint.url}
    _store_settings(stack, "telegram", settings)
    message = {
        "message_id": 1,
        "date": int(clock()),
        "chat": {"id": -5, "type": "group"},
        "from": {"id": 7, "is_bot": False, "first_name": "Mei"},
        "text": "/new wushik",
    }
    stack.api.post("/v1/chat/telegram", {"message": message}, {"X-Telegram-Bot-Api-Secret-Token": "secret"})
    assert stack.deliver() > 0
    assert {each.path for each in endpoint.all()} == {"/bot1:token/sendMessage"}


@contextmanager
def dealt_on_discord(stack, clock=time.time):
    """The queue function acts on the commands."""
    with MockDiscord.running(clock, stack.api.send) as discord:
        _store_settings(stack, "discord", discord.settings)
        for text in "new wushik", "bots":
            discord.deliver(discord.typed(MEI, text, True))
            assert stack.deliver() == stack.deliver() == 0  # The command, and then its news.
        yield discord


def _store_settings(stack, platform, settings):
    for name, value in settings.items():
        stack.client("ssm").put_parameter(
            Name=f"/journeys/{platform}/{name}", Value=value, Type="SecureString", Overwrite=True
        )
