import os
from collections import Counter
from contextlib import closing

import pytest

from paizhuo_api import telemetry
from paizhuo_api.local.watched import WatchedSqlite
from tests.chat.platforms.group import MOCKS, Group
from tests.notify.fixtures import loopback_only  # noqa: F401
from tests.support.client import through_handler


@pytest.fixture
def store(tmp_path):
    with closing(WatchedSqlite(tmp_path / "store")) as store:
        store._db.execute("PRAGMA synchronous = OFF")
        yield store


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    prefixes = tuple(f"PAIZHUO_{name.upper()}_" for name in ("chat", *MOCKS))
    for name in [name for name in os.environ if name.startswith(prefixes) and not name.endswith("_SCHEMA")]:
        monkeypatch.delenv(name)


@pytest.fixture(params=MOCKS)
def platform(request):
    """A test for some of the platforms parametrizes this name itself."""
    return request.param


@pytest.fixture
def mock(platform, clock, monkeypatch):
    with MOCKS[platform].running(clock, through_handler) as mock:
        for name, value in mock.environment.items():
            monkeypatch.setenv(name, value)
        yield mock


@pytest.fixture
def group(ctx, mock, seeded):
    """Its shuffles and table ids are the same on every run."""
    return Group(ctx, mock)


@pytest.fixture
def metrics(monkeypatch):
    counted = Counter()
    monkeypatch.setattr(
        telemetry._metrics, "add_metric", lambda name, _, value: counted.update({name: value})
    )
    return counted
