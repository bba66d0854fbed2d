import pytest

from paizhuo_api.store.interface import Check, Put
from paizhuo_api.store.sqlite import SqliteStore
from tests.store.contract import A, B, C, StoreContract, item


class TestSqlite(StoreContract):
    @pytest.fixture
    def store(self, tmp_path):
        store = SqliteStore(tmp_path / "items")
        yield store
        store.close()

    def test_expired_items_are_deleted(self, store):
        store.write([Put(item(A, expires_at=10)), Put(item(B, expires_at=11)), Put(item(C))])
        store.delete_expired(10)
        assert [each.key for each in store.get_many([A, B, C])] == [B, C]

    def test_as_in_dynamodb_a_write_may_not_name_an_item_twice(self, store):
        store.write([Put(item(A))])
        with pytest.raises(ValueError, match="twice"):
            store.write([Check(A, 1), Put(item(B)), Check(A, 1)])
