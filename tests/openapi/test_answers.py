"""Real requests and answers against their own game's schemas, with no open alternative to fall back on."""

import json
import re
from functools import cache

import pytest
from jsonschema import Draft202012Validator, ValidationError

from paizhuo.games import GAME_IDS
from paizhuo.times import DAY
from tests.challenges.kit import Challenge, sweep_all
from tests.games.cases import cases_in
from tests.notify.fixtures import store  # noqa: F401
from tests.openapi.documents import closed, operations, resolved
from tests.openapi.matches import of_deals
from tests.support.client import Client, play_out, seated, through_handler
from tests.support.experts import quick_experts

MATCHES = [
    *((game, of_deals(game, 2)) for game in GAME_IDS),
    ("shengji", {"friends": True, "players": 5, "deals": 1, "start_level": "4"}),
]


@cache
def checker(game):
    document = closed(game)
    validator = Draft202012Validator(document, format_checker=Draft202012Validator.FORMAT_CHECKER)
    by_pattern = {re.sub(r"\{\w+\}", "[^/]+", route): each for route, each in operations(document).items()}

    def check(route, reply):
        operation = next(each for pattern, each in by_pattern.items() if re.fullmatch(pattern, route))
        response = resolved(document, operation["responses"][str(reply.status)])
        assert response.get("headers", {}).keys() <= reply.headers.keys()
        schema = response["content"][reply.headers["Content-Type"]]["schema"]
        validator.evolve(schema=schema).validate(json.loads(reply.body))

    return check


def checking(game):
    """A client that holds every answer against the document."""

    def send(method, target, headers, body):
        reply = through_handler(method, target, headers, body)
        checker(game)(f"{method} {target.partition('?')[0]}", reply)
        return reply

    return Client(send)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), MATCHES)
def test_a_whole_match(ctx, game, options):
    api = checking(game)
    path, (player, leaver) = seated(api, 2, game, options=options, public=True)
    spectator = api.sign_up()
    spectator.get(f"/v1/invites/{player.get(path)['code']}")
    player.post(f"{path}/bots")
    leaver.post(f"{path}/leave")
    spectator.get(path)
    player.get("/v1/me/tables")
    player.get(f"{path}/orders")

    assert play_out(path, [player])["status"] == "finished"

    spectator.get(f"{path}/events")
    record = player.get(f"{path}/record")
    assert {"seat": 1, "action": {"type": "leave"}} in record["deals"][0]["moves"]
    player.get(f"{path}/deals")


@pytest.mark.parametrize(("game", "name"), [*((game, game) for game in GAME_IDS), ("shengji", "friends")])
def test_the_referee(ctx, game, name):
    player = checking(game).sign_up()
    cases = cases_in(name)
    for case in cases[:: len(cases) // 8]:
        player.request("POST", "/v1/referee", case.values[0]["request"])


def test_a_challenge(ctx, clock):
    player = checking("wushik").sign_up()
    club = player.post("/v1/clubs", {"name": "Tea house"})["id"]
    player.post(f"/v1/clubs/{club}/daily", {"game": "wushik", "hour": 0})
    challenge = Challenge(ctx, player, club=club)
    looks = [challenge.path, f"/v1/invites/{challenge.code}/challenge", "/v1/me/challenges"]
    looks += [f"/v1/clubs/{club}/{each}" for each in ("challenges", "daily")]
    with quick_experts():
        for step in (
            lambda: challenge.enter(player),
            lambda: challenge.play(player),
            lambda: clock.advance(DAY),
        ):
            step()
            sweep_all(ctx)
            for path in looks:
                player.get(path)
    assert player.get(f"{challenge.path}/entries/0")["frames"]


def test_one_games_table_does_not_pass_for_anothers(ctx):
    with pytest.raises(ValidationError):
        seated(checking(GAME_IDS[0]), 1, GAME_IDS[1], bots=3)
