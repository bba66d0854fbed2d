"""What a move uses when an app's user makes it, by the API or by typing, over whole matches of four."""

import secrets
from random import Random
from unittest.mock import patch

from paizhuo.games import GAME_IDS, load_notation
from paizhuo_api.service.tables.table_items import table_from, table_key
from tests.benchmarks.usage import BETWEEN_MOVES, metered
from tests.support.accounts import as_user, new_app
from tests.support.client import next_to_act

MOVES_A_GAME = 200


def by_api(meter, kind, game, rng, *, reads_feed=False, by_app=True):
    app = new_app(meter.api)
    host, *guests = users = [
        as_user(app, str(n)) if by_app else meter.api.sign_up(f"玩家 {n}") for n in range(4)
    ]
    cursor = app.get("/v1/apps/me/messages")["cursor"] if reads_feed else None
    with meter.counting(kind, times=0):
        made = host.post("/v1/tables", {"game": game})
        for guest in guests:
            guest.post("/v1/tables/join", {"code": made["code"]})
    path, enough = f"/v1/tables/{made['id']}", meter.times[kind] + MOVES_A_GAME
    while meter.times[kind] < enough and (user := next_to_act(path, users)):
        move = user.get(f"{path}/hint")
        with meter.counting(kind):
            user.post(f"{path}/actions", move)
            meter.wait(rng.randrange(2 * BETWEEN_MOVES))
            if reads_feed:
                cursor = app.get(f"/v1/apps/me/messages?after={cursor}")["cursor"]


def by_typing(meter, kind, game, rng):
    def say(user, text, room="lounge"):
        sender = {"id": user, "name": f"玩家 {user}"}
        return app.post(
            "/v1/chat/messages",
            {"message_id": rng.random().hex(), "room": room, "user": sender, "text": text},
        )

    app = new_app(meter.api)
    with meter.counting(kind, times=0):
        key = table_key(say(0, f"开桌 {game}")["table"])
        for user in 1, 2, 3:
            say(user, "加入")
    enough = meter.times[kind] + MOVES_A_GAME
    while meter.times[kind] < enough and (table := table_from(meter.ctx.store.get(key))).live:
        seat, question = next(
            (number, each.question) for number, each in table.taken.items() if each.question
        )
        move = as_user(app, str(seat)).get(f"/v1/tables/{table.id}/hint")["action"]
        text = load_notation(game).write_move(move).say("zh")
        with meter.counting(kind):
            say(seat, text, None if question.secret or question.kind == "bury" else "lounge")
            meter.wait(rng.randrange(2 * BETWEEN_MOVES))


WAYS = {
    "move with no webhook": lambda *given: by_api(*given, by_app=False),
    "move by an app's user": by_api,
    "move by an app's user, with a read of the feed": lambda *given: by_api(*given, reads_feed=True),
    "typed move": by_typing,
}


def chat_usage():
    """By way of moving, the mean use of one move."""
    used = {}
    for kind, play in WAYS.items():
        rng = Random(1)
        with metered() as meter, patch.object(secrets, "token_bytes", rng.randbytes):
            for game in GAME_IDS:
                enough = meter.times[kind] + MOVES_A_GAME
                while meter.times[kind] < enough:
                    play(meter, kind, game, rng)
            used |= meter.means()
    return used
