import pytest

from tests.talk.kit import Streamed


@pytest.fixture
def store(sqlite_store):
    return Streamed(sqlite_store)
