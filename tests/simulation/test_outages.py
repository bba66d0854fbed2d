import pytest

from tests.simulation.cloud.faults import OUTAGES
from tests.simulation.cloud.network import invoke
from tests.simulation.people.accounts import Player
from tests.simulation.people.routes import ACT, CREATE, EVENTS, HINT, INBOX, JOIN, LEAVE, LOOK, ORDER
from tests.simulation.world import World


def requests_of_a_short_visit(world):
    player = Player(world, "Mei")
    table = player.ask(CREATE, body={"game": "wushik", "bots": 3}).answer
    player.ask(JOIN, body={"code": table["code"]})
    player.ask(ACT, table["id"], player.ask(HINT, table["id"]).answer)
    player.ask(ORDER, table["id"], {"forced": True})
    player.ask(INBOX)
    for route in LOOK, EVENTS, LEAVE:
        player.ask(route, table["id"])
    assert all(exchange.succeeded for exchange in world.exchanges)
    return [exchange.request for exchange in world.exchanges]


@pytest.mark.parametrize("outage", OUTAGES)
def test_a_store_that_is_down_gives_503_before_the_lambda_times_out(outage):
    told = []

    def visit(world):
        requests = requests_of_a_short_visit(world)
        world.take_store_down(outage, 3600)
        told.extend(invoke(world, request) for request in requests)

    with World(0).installed() as world:
        world.faulty = False
        world.scheduler.start(visit, world)
        world.scheduler.run()
    assert {(exchange.status, exchange.answer["code"]) for exchange in told} == {(503, "unavailable")}
    assert all(int(exchange.headers["Retry-After"]) > 0 for exchange in told)
