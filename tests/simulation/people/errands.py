"""What a player may do at any moment, at a table or not. A new write of that sort is a line in ERRANDS."""

import re

from tests.simulation.people import routes
from tests.simulation.people.accounts import WEBHOOK, Player
from tests.simulation.people.clubs import Club


def rename(player):
    player.ask(routes.RENAME, body={"name": f"Player {player.world.rng.randrange(1000)}"})


def add_token(player):
    player.ask(routes.NEW_TOKEN, body={})


def try_a_webhook(player):
    made = player.ask(routes.SUBSCRIBE, body=WEBHOOK | {"url": "http://127.0.0.1/another"})
    if made.succeeded:
        player.ask(routes.TEST_NOTICE, path={"subscription_id": made.answer["id"]})


def open_a_lobby(player):
    if player.app:
        player.say("new wushik", room="hall")
    else:
        player.ask(routes.CREATE, body={"game": "wushik"}, headers=player.world.idempotency_key())


def ask_in_chat(player):
    if player.app:
        player.say("tables")


def subscribe_the_app(player):
    if player.app:
        player.app.ask(routes.SUBSCRIBE_APP, body=WEBHOOK | {"url": "http://127.0.0.1/another"})


def read_the_apps_feed(player):
    if player.app:
        player.app.ask(routes.FEED)


def sign_in_by_link(player):
    if player.app and (link := re.search("#/link/([0-9a-f]+)", player.say("link").text or "")):
        player.ask(routes.OPEN_LINK, body={"code": link[1], "device": player.world.rng.randbytes(16).hex()})


def add_a_device(player):
    if (link := player.ask(routes.NEW_LINK)).succeeded:
        player.ask(
            routes.OPEN_LINK,
            body={"code": link.answer["code"], "device": player.world.rng.randbytes(16).hex()},
        )


def recover(player):
    if (made := player.ask(routes.NEW_RECOVERY_CODE, headers=player.world.idempotency_key())).succeeded:
        player.ask(
            routes.RECOVER, body={"code": made.answer["code"], "device": player.world.rng.randbytes(16).hex()}
        )


def block_or_report_someone(player):
    rng = player.world.rng
    player.ask(
        rng.choice((routes.BLOCK, routes.REPORT)), body={"player": rng.choice([*player.world.players])}
    )


def start_a_club(player):
    Club(player)


def join_a_club(player):
    if player.world.clubs:
        player.world.rng.choice(player.world.clubs).take_in(player)


ERRANDS = (
    rename,
    add_token,
    try_a_webhook,
    open_a_lobby,
    ask_in_chat,
    subscribe_the_app,
    read_the_apps_feed,
    sign_in_by_link,
    add_a_device,
    recover,
    block_or_report_someone,
    start_a_club,
    join_a_club,
    Player.open_a_socket,
)


def run_errand(player):
    player.world.rng.choice(ERRANDS)(player)
