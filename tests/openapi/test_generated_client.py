"""A client that openapi-python-client makes from the served document, against the local server."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from paizhuo.games import GAME_IDS
from paizhuo_api.api.openapi.components import pascal_case
from tests.openapi.documents import current, operations
from tests.openapi.matches import of_deals
from tests.support.client import over_http
from tests.support.processes import serving

pytestmark = pytest.mark.slow

PACKAGE = "paizhuo_client"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server") / "data") as server:
        yield server.url


@pytest.fixture(scope="module")
def package(url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    (folder / "openapi.json").write_bytes(over_http(url)("GET", "/openapi.json", {}, b"").body)
    (folder / "config.yaml").write_text("post_hooks: []")  # Tidying the code would need ruff on the PATH.
    arguments = f"--path openapi.json --config config.yaml --meta none --output-path {PACKAGE}".split()
    generator = Path(sys.executable).with_name("openapi-python-client")
    subprocess.run(
        [generator, "generate", "--fail-on-warning", *arguments], cwd=folder, check=True, timeout=120
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module(PACKAGE)
    for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
        del sys.modules[name]


@pytest.fixture(scope="module")
def models(package):
    return import_module(f"{PACKAGE}.models")


@pytest.fixture(scope="module")
def calls(package):
    """Every operation's module, by its id. One that the generator dropped fails here."""
    return SimpleNamespace(
        **{
            each["operationId"]: import_module(f"{PACKAGE}.api.{each['tags'][0]}.{each['operationId']}")
            for each in operations(current()).values()
        }
    )


@pytest.fixture
def client(url, package, models, calls):
    with package.Client(url, httpx_args={"trust_env": False}) as stranger:
        player = calls.create_player.sync(client=stranger, body=models.NewPlayer(name="梅"))
    with package.AuthenticatedClient(url, player.token, httpx_args={"trust_env": False}) as client:
        yield client


@pytest.fixture
def table(client, models, calls):
    return calls.create_table.sync(client=client, body=models.NewTable(game="wushik", bots=3))


def class_of(value):
    return type(value).__name__


def test_no_model_is_dropped(models):
    schemas = current()["components"]["schemas"]
    assert {name for name, schema in schemas.items() if "properties" in schema} <= set(models.__all__)


def test_no_value_of_an_enum_is_lost(models):
    assert {models.ShengjiOptionsGoal("A").name, models.ShengjiOptionsGoal("A+").name} == {"A", "A_PLUS_SIGN"}


@pytest.mark.parametrize("game", GAME_IDS)
def test_it_plays_a_deal_with_typed_objects(client, models, calls, game):
    name = pascal_case(game)
    options = getattr(models, f"{name}Options")(**of_deals(game, 1))
    table = calls.create_table.sync(client=client, body=models.NewTable(game=game, options=options, bots=3))
    assert class_of(table.options) == f"{name}OptionsInFull"
    while table.status == "playing":
        assert class_of(table.state) == f"{name}View"
        if table.decision is None:  # The bots are still at it.
            table = calls.get_table.sync(table.id, client=client)
            continue
        assert re.fullmatch(rf"{name}\w*Decision", class_of(table.decision))
        hint = calls.get_hint.sync(table.id, client=client)
        assert hint.decision == table.decision.id
        assert class_of(hint.action) != "OtherGameAction"
        table = calls.post_action.sync(table.id, client=client, body=hint)

    assert (table.status, class_of(table.last_result)) == ("finished", f"{name}Result")
    first, *between, ended, last = calls.list_events.sync(table.id, client=client).events
    assert (class_of(first), class_of(last)) == ("DealStartedEvent", "TableEndedEvent")
    assert all(re.fullmatch(rf"{name}\w+Event", class_of(event)) for event in between)
    assert calls.get_record.sync(table.id, client=client).deals[0].result == table.last_result == ended.result


def test_an_action_is_built_from_the_typed_decision(client, models, calls, table):
    offers = table.decision.plays
    action = models.WushikPlay("play", offers[0].cards) if offers else models.WushikPass("pass")
    played = calls.post_action.sync(table.id, client=client, body=models.Answer(table.decision.id, action))
    assert class_of(played.events[0]) == ("WushikPlayedEvent" if offers else "WushikPassedEvent")
    assert played.events[0].seat == table.seat


def test_a_refusal_is_a_problem(client, models, calls, table):
    late = models.Answer("999", models.WushikPass("pass"))
    problem = calls.post_action.sync(table.id, client=client, body=late, accept_language="zh")
    assert (class_of(problem), problem.status) == ("Problem", 409)
    assert not problem.detail.isascii()


def test_it_polls_with_an_etag(client, calls, table):
    etag = calls.get_table.sync_detailed(table.id, client=client).headers["ETag"]
    assert calls.get_table.sync_detailed(table.id, client=client, if_none_match=etag).status_code == 304


def test_changing_one_order_keeps_the_others(client, models, calls, table):
    calls.change_orders.sync(table.id, client=client, body=models.Orders(win=False))
    orders = calls.change_orders.sync(table.id, client=client, body=models.Orders(keep_stakes=True))
    assert (orders.win, orders.keep_stakes) == (False, True)


def test_what_a_later_release_adds_is_read_and_kept(models, table):
    head = {"seq": 9, "at": "2027-01-01T00:00:00+00:00", "deal": 1}
    later = table.to_dict() | {
        "game": "go",
        "options": {"komi": 7},
        "state": {"stones": []},
        "decision": {"id": "1", "kind": "play", "deadline": None, "points": ["d4"]},
        "events": [head | {"type": "captured", "stones": 2}, head | {"type": "deal_started", "mood": "calm"}],
        "weather": "fine",
    }
    read = models.Played.from_dict(later)
    assert list(map(class_of, (read.options, read.state, read.decision, *read.events))) == [
        "OtherGameOptionsInFull",
        "OtherGameView",
        "OtherTableDecision",
        "OtherTableEvent",
        "DealStartedEvent",
    ]
    assert read.to_dict() == later
