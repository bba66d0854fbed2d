"""Each test runs for every release, on what it left in the store, at the time when it left it."""

from contextlib import closing

import pytest

from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.releases.folders import RELEASES
from tests.support.fixtures import FakeClock
from tests.support.template import TABLE_NAME


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(params=["sqlite", pytest.param("dynamodb", marks=pytest.mark.slow)])
def store(request, release, tmp_path):
    if request.param == "dynamodb":
        client = request.getfixturevalue("dynamodb")
        release.fill_dynamodb(client)
        yield DynamoDbStore(client, TABLE_NAME)
    else:
        release.fill_data_folder(tmp_path)
        with closing(open_sqlite(tmp_path)) as store:
            yield store


@pytest.fixture
def clock(release):
    return FakeClock(release.clients["now"])
