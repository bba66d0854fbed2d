"""The handler imports most routes only when one of them is first wanted."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from paizhuo_api import wiring
from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.store.sqlite import SqliteStore
from tests.support.client import Client

wiring.install(Context(SqliteStore(":memory:"), Settings()))
status = Client().request(*sys.argv[1:]).status
assert "openskill" not in sys.modules
assert "paizhuo_api.api.routes.catalogue" in sys.modules or "paizhuo.table.seating" not in sys.modules
print(status, "paizhuo_api.api.routes.catalogue" in sys.modules)
"""


@pytest.mark.parametrize(
    ("method", "path", "outcome"),
    [
        ("POST", "/v1/tables/1/actions", "401 False"),
        ("GET", "/v1/health", "200 True"),
        ("POST", "/v1/tables/join", "401 True"),
        ("DELETE", "/v1/tables/1", "405 True"),
    ],
)
def test_any_request_can_be_the_first_and_a_move_imports_only_its_own_routes(method, path, outcome):
    done = subprocess.run([sys.executable, "-c", SCRIPT, method, path], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1:] == [outcome], done.stderr
