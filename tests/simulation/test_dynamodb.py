import pytest

from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.simulation.cloud.dynamodb import MemoryDynamoDb
from tests.store.contract import StoreContract


class TestMemoryDynamoDb(StoreContract):
    @pytest.fixture
    def store(self):
        return DynamoDbStore(MemoryDynamoDb(), "paizhuo")
