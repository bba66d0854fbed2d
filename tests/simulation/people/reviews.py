"""Looking back at a deal: sharing it, asking the expert about it, and withdrawing its link."""

from tests.simulation.cloud.network import Request, insist
from tests.simulation.people import routes

MOST_ASKS = 40
"""Enough for a question's job to be lost several times over."""


def review(player, table_id):
    """At times it is of the deal in play, which must be refused."""
    world = player.world
    deal = {
        "table_id": table_id,
        "number": str(world.rng.randint(1, world.tables[table_id].deal.number or 1)),
    }
    if player.app and world.chance(0.3):
        player.say(world.rng.choice(("replay", "withdraw replay")))
    if player.ask(routes.REPLAY, path=deal).succeeded:
        _ask_until_answered(world, lambda body: player.ask(routes.ADVICE, body=body, path=deal))
    if not (link := player.ask(routes.SHARE, path=deal)).succeeded:
        return
    code = {"code": link.answer["code"]}

    def as_a_stranger(route, body=None):
        return insist(world, Request(route, code, {}, {}, body, None))

    as_a_stranger(routes.SHARED)
    _ask_until_answered(world, lambda body: as_a_stranger(routes.SHARED_ADVICE, body))
    if world.chance(0.6):
        player.ask(routes.WITHDRAW, path=code)
    as_a_stranger(routes.SHARED)


def _ask_until_answered(world, ask):
    """Few moves are asked about, so that players often ask the same at once."""
    body = {"frame": world.rng.choice((1, 9, 10))}
    for _ in range(MOST_ASKS):
        if not (asked := ask(body)).succeeded or asked.answer["action"]:
            return
        world.sleep(world.rng.uniform(0, 15))
    world.unanswered.append(asked)
