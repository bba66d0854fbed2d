"""What `sam build` makes: what it holds, and that it plays under Lambda's emulator with moto on loopback."""

import shutil
import struct
import subprocess
import time
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from itertools import product
from pathlib import Path

import boto3
import pytest
from moto.server import ThreadedMotoServer
from standardwebhooks import Webhook

from paizhuo.games import GAME_IDS, load_bot
from paizhuo_api.api.routes import web
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.notify.kit import against_bots, listening, webhook
from tests.openapi.matches import of_deals
from tests.proof.emulator import ARCHITECTURE, LAMBDA_PYTHON, emulated, environment
from tests.proof.sam import Build, sam
from tests.simulation.audits.moves import plain
from tests.stack import journeys
from tests.stack.cloudformation import deployed, of_type
from tests.stack.gateway import managing
from tests.stack.stack import LOCAL_SETTINGS, Stack
from tests.support.client import play_hint, seated
from tests.support.template import TABLE_NAME, template

ARCHITECTURES = template()["Parameters"]["Architecture"]["AllowedValues"]
RESOURCES = deployed(Architecture=ARCHITECTURE, **journeys.EVERYTHING_ON)
FUNCTIONS = of_type(RESOURCES, "Lambda::Function")

ELF_MACHINES = {"x86_64": 62, "arm64": 183}
MOST_ZIPPED, MOST_UNZIPPED = 50 * 2**20, 250 * 2**20
UNCHECKED_HASH = 1


@pytest.fixture(scope="module")
def built_for(tmp_path_factory):
    return cache(lambda architecture: Build.made(tmp_path_factory.mktemp(architecture), architecture))


@pytest.fixture(scope="module")
def build(built_for):
    return built_for(ARCHITECTURE)


@pytest.fixture(scope="module")
def gateway():
    with managing() as gateway:
        yield gateway


@contextmanager
def running_functions(build, gateway):
    moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    moto.start()
    url = f"http://127.0.0.1:{moto.get_host_and_port()[1]}"
    with ExitStack() as running:
        running.callback(moto.stop)
        variables = LOCAL_SETTINGS | gateway.variables | {"AWS_ENDPOINT_URL": url}
        invokers = {
            name: running.enter_context(emulated(build, name, function, variables))
            for name, function in FUNCTIONS.items()
        }
        client = cache(partial(boto3.client, endpoint_url=url))
        yield partial(Stack, RESOURCES, lambda name, event: invokers[name](event), client)


@pytest.fixture(scope="module")
def new_stack(build, gateway):
    with running_functions(build, gateway) as new_stack:
        yield new_stack


@pytest.fixture
def cold_stack(build, gateway):
    """A warm function keeps the chat settings that an earlier test gave it."""
    with running_functions(build, gateway) as new_stack, new_stack() as stack:
        yield stack


@pytest.fixture
def stack(new_stack):
    with new_stack() as stack:
        yield stack


@pytest.fixture
def endpoint():
    with listening() as endpoint:
        yield endpoint


def files_in(*folders):
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]


def elf_machine(path):
    with path.open("rb") as file:
        header = file.read(20)
    return struct.unpack("<18xH", header)[0] if header.startswith(b"\x7fELF") else None


@pytest.mark.parametrize("region", ["us-east-1", "cn-northwest-1"])
def test_the_template_is_valid(region):
    assert "is a valid SAM Template" in sam("validate", "--lint", "--region", region)


@pytest.mark.parametrize(("at_build", "at_deploy"), list(product(ARCHITECTURES, repeat=2)))
def test_binaries_suit_the_architecture_that_is_deployed(built_for, at_build, at_deploy):
    build = built_for(at_build)
    for name, function in of_type(deployed(Architecture=at_deploy), "Lambda::Function").items():
        assert function["Architectures"] == [at_deploy]
        machines = {
            elf_machine(path) for path in files_in(build.code(name), build.layer(name, at_deploy))
        } - {None}
        assert machines == {ELF_MACHINES[at_deploy]}


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_build_fits_lambdas_limits(built_for, architecture, tmp_path):
    build = built_for(architecture)
    folders = [(build.code(name), build.layer(name, architecture)) for name in FUNCTIONS]
    for both in folders:
        assert sum(path.stat().st_size for path in files_in(*both)) < MOST_UNZIPPED
    for folder in {folder for both in folders for folder in both}:
        assert Path(shutil.make_archive(tmp_path / folder.name, "zip", folder)).stat().st_size < MOST_ZIPPED


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_every_module_has_bytecode_that_lambdas_python_will_use(built_for, architecture):
    [runtime] = {function["Runtime"] for function in FUNCTIONS.values()}
    tag = runtime.replace("python", "cpython-").replace(".", "")
    sources = list(built_for(architecture).folder.rglob("*.py"))
    assert sources
    for source in sources:
        bytecode = (source.parent / "__pycache__" / f"{source.stem}.{tag}.pyc").read_bytes()
        assert bytecode[4] == UNCHECKED_HASH, source


def test_every_module_imports_from_the_build(build):
    """Many are imported only when first used, so a library that is missing could otherwise hide."""
    code = build.code("ApiFunction")
    parts = [path.relative_to(code).with_suffix("").parts for path in code.rglob("*.py")]
    modules = sorted({".".join(each).removesuffix(".__init__") for each in parts})
    command = [LAMBDA_PYTHON, "-c", f"import {', '.join(modules)}"]
    subprocess.run(command, cwd=code, env=environment(build, "ApiFunction"), check=True, timeout=120)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_deal_goes_from_each_move_to_a_signed_webhook(stack, endpoint, game):
    player = stack.api.sign_up()
    hook = Webhook(webhook(player, endpoint.url)["secret"])

    def notices():
        assert stack.deliver() == 0
        return [hook.verify(each.body, each.headers) for each in endpoint.all()]

    path = against_bots(player, game, options=of_deals(game, 1))
    table = player.get(path)
    while table["status"] == "playing":
        assert [(each["type"], each["decision"]) for each in notices()] == [("turn", table["decision"]["id"])]
        table = play_hint(player, path)
    assert table["status"] == "finished"
    assert sorted(each["type"] for each in notices()) == ["deal_ended", "table_ended"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_experts_function_answers_as_the_games_expert_does(stack, game):
    player = stack.api.sign_up()
    path = against_bots(player, game, bot_level="expert", orders={"autoplay": True})
    key = table_key(path.split("/")[-1])
    store = DynamoDbStore(stack.client("dynamodb"), TABLE_NAME)
    before = table_from(store.get(key))
    assert stack.think() == 0
    seat, log = next(iter(before.thinking)), table_from(store.get(key)).deal.log.entries()
    played = log[len(before.deal.log.entries())]
    assert (played.seat, plain(played.action)) == (seat, plain(load_bot(game, "expert")(before.sight(seat))))


def test_the_timers_move_on_a_table_that_nobody_looks_at(stack, endpoint):
    path, players = seated(stack.api, 4, clock={"turn_seconds": 5})
    for player in players:
        webhook(player, endpoint.url)
    cursor, give_up = players[0].get(path)["cursor"], time.monotonic() + 120
    while not any(each.json["cursor"] > cursor for each in endpoint.all()):
        assert time.monotonic() < give_up
        time.sleep(0.5)
        stack.sweep()
        stack.deliver()


def test_the_phone_page_is_served_whole(stack):
    page = stack.api.request("GET", "/").body.decode()
    version = page.split("/page/")[1].split("/")[0]
    assert version == web._version()
    files = [path for path in web._files() if "/" in path]
    assert files
    for path in files:
        assert stack.api.request("GET", f"/page/{version}/{path}").body == web._body(path, False)


def test_every_sample_request_succeeds(new_stack):
    journeys.send_every_sample(new_stack)


def test_notices_go_out_on_every_channel(stack, endpoint):
    journeys.send_on_every_channel(stack, endpoint)


def test_a_move_goes_to_a_signal(stack, gateway):
    journeys.play_live(stack, gateway)


def test_the_layer_lacks_the_local_servers_library(build):
    installed = {path.name for path in (build.layer("ApiFunction", ARCHITECTURE) / "python").iterdir()}
    assert "boto3" in installed and not installed & {"aiohttp", "multidict", "yarl", "tqdm"}


def test_a_chat_adapter_finds_its_secrets(cold_stack, endpoint):
    journeys.chat_on_telegram(cold_stack, endpoint)


def test_the_queue_function_answers_a_discord_command(cold_stack):
    with journeys.dealt_on_discord(cold_stack) as discord:
        assert any("Deal 1 begins" in each.text for each in discord.shown) and not discord.thinking
