"""Things to do on a stack, which between them reach every AWS service that the functions use."""

import time
from contextlib import contextmanager
from functools import partial

from paizhuo_api.service.live.connections import MOST_CONNECTIONS
from tests.chat.platforms.group import MEI
from tests.chat.platforms.mocks.discord import MockDiscord
from tests.notify.kit import Browser, against_bots, webhook
from tests.stack.cloudformation import arn
from tests.stack.samples import OPERATOR_KEY, SAMPLES, filled_in
from tests.support.accounts import as_user
from tests.support.client import next_to_act, play_hint, seated
from tests.support.replays import played_deals

EVERYTHING_ON = {
    "OperatorKey": OPERATOR_KEY,
    "FcmApplicationArn": arn("sns", "app/GCM/journeys"),
    "ChatSecretsPath": "/journeys",
    "RateLimits": "false",
}

_NEED_A_PLATFORM = ("post_telegram_update", "post_discord_interaction", "post_qq_event")


def send_every_sample(new_stack, but=(), sleep=time.sleep):
    names = [name for name in SAMPLES if name not in (*_NEED_A_PLATFORM, *but)]
    # moto copies the whole table for each transaction, so a fresh one now and then is quicker.
    for start in range(0, len(names), 5):
        with new_stack() as stack:
            for name in names[start : start + 5]:
                answer = stack.invoke("ApiFunction", filled_in(name, stack.api, stack.think, sleep))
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
    endpoints = partial(
        stack.client("sns").list_endpoints_by_platform_application,
        PlatformApplicationArn=EVERYTHING_ON["FcmApplicationArn"],
    )
    assert len(endpoints()["Endpoints"]) == 1
    player.delete("/v1/me")
    assert stack.deliver() == 0
    assert endpoints()["Endpoints"] == []


def play_against_experts(stack):
    """A whole deal, in which no expert's clock runs out."""
    player = stack.api.sign_up()
    path = against_bots(player, bot_level="expert", orders={"autoplay": True})
    table = player.get(path)
    while table["status"] == "playing":
        assert stack.think() == 0
        before, table = table, player.get(path)
        assert table["cursor"] > before["cursor"]


def ask_the_expert(stack):
    path, [player] = played_deals(stack.api)
    question = f"{path}/deals/1/advice", {"frame": 1}
    assert player.post(*question)["action"] is None
    assert stack.think() == 0
    assert player.post(*question)["action"]


def play_live(stack, gateway):
    """`gateway` stands in for API Gateway's management API."""
    path, players = seated(stack.api, 4)
    mover, stranger = next_to_act(path, players), stack.api.sign_up()
    friend = next(each for each in players if each is not mover)
    stack.deliver()
    names = [f"friend{number}=" for number in range(MOST_CONNECTIONS + 1)]
    for player, name in (stranger, "stranger="), *((friend, name) for name in names):
        assert stack.open_socket(player, name) == 200
        gateway.heard[name] = []
    del gateway.heard[names.pop()]  # Its client has gone away.
    play_hint(mover, path)
    stack.deliver()
    signal = {"type": "changed", "table": path.split("/")[-1]}
    assert gateway.heard == {"stranger=": []} | {name: [signal] for name in names[1:]}
    stranger.delete("/v1/me")
    assert "stranger=" not in gateway.heard

    app = stack.api.with_token(stack.api.with_token(OPERATOR_KEY).post("/v1/apps", {"name": "Bot"})["key"])
    key = app.post("/v1/apps/me/keys")
    assert stack.open_socket(as_user(app.with_token(key["key"]), "1"), "user=") == 200
    gateway.heard["user="] = []
    app.delete(f"/v1/apps/me/keys/{key['id']}")
    against_bots(as_user(app, "1"))
    stack.deliver()
    assert "user=" not in gateway.heard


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
