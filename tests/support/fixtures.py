"""The fixtures that most tests stand on: a store, a clock that the test moves, and a client."""

from dataclasses import replace
from random import Random
from threading import RLock

import pytest
from moto import mock_aws
from moto.core.botocore_stubber import BotocoreStubber

from paizhuo_api import wiring
from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.sqlite import SqliteStore
from tests.support.client import Client
from tests.support.template import TABLE_NAME, table_shape

NEW_YEAR = 1_798_761_600  # 2027-01-01T00:00:00Z


class FakeClock:
    def __init__(self, now=NEW_YEAR):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds


@pytest.fixture(scope="session")
def aws():
    """moto, one call at a time, since it loses writes under threads. Loopback servers stay reachable."""
    lock, unlocked = RLock(), BotocoreStubber.process_request

    def locked(*arguments):
        with lock:
            return unlocked(*arguments)

    with pytest.MonkeyPatch.context() as patch, mock_aws(config={"core": {"reset_boto3_session": False}}):
        patch.setattr(BotocoreStubber, "process_request", locked)
        yield


@pytest.fixture
def dynamodb(aws):
    """A client, and an empty table made from template.yaml."""
    client = wiring.aws_client("dynamodb")
    client.create_table(TableName=TABLE_NAME, **table_shape())
    yield client
    wiring.aws_client("dynamodb").delete_table(TableName=TABLE_NAME)


@pytest.fixture
def sqlite_store():
    store = SqliteStore(":memory:")
    yield store
    store.close()


@pytest.fixture
def store(dynamodb):
    """A module that plays many moves may override this with `sqlite_store`, which is far quicker."""
    return DynamoDbStore(dynamodb, TABLE_NAME)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(autouse=True)
def _seeded_by_name(request, monkeypatch):
    """The same shuffles, ids and tokens on every run, so that no test fails by the luck of the cards."""
    monkeypatch.setattr("secrets.token_bytes", Random(request.node.nodeid).randbytes)


@pytest.fixture
def seeded(monkeypatch):
    """For a test that needs its very cards, whatever it is named."""
    monkeypatch.setattr("secrets.token_bytes", Random(7).randbytes)


@pytest.fixture
def settings():
    return Settings(open_apps=True, rate_limits=False)


@pytest.fixture
def ctx(store, settings, clock):
    context = Context(store, settings, clock)
    wiring.install(context)
    yield context
    wiring.install(None)


@pytest.fixture
def configure(ctx):
    """Changes the operator's settings for the rest of the test."""

    def change(**settings):
        now = wiring.context()
        wiring.install(replace(now, settings=now.settings.model_copy(update=settings)))
        return wiring.context()

    return change


@pytest.fixture
def api(ctx):
    return Client()
